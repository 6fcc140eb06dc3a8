package dev.lockstep.io;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Decompresses gzip, and refuses a decompression bomb: data whose output is out of all proportion to its input. */
final class GzipInput extends GZIPInputStream {
    private static final long FREE_BYTES = 32 << 20;

    /**
     * The maximum ratio of output to input. Text compresses 3 to 50 times, and a bomb comes near deflate's maximum of
     * 1032 times. {@link OutputFile} compresses at the fastest level, which takes at least 9 bits for 258 bytes, so its
     * files stay under 230 times and can always be read back.
     */
    private static final int MAX_RATIO = 256;

    /** Thrown when the output has passed its limit. */
    static final class BombException extends ZipException {
        private static final long serialVersionUID = 1L;

        BombException() {
            super("the gzip data unpacks to more than " + (FREE_BYTES >> 20) + " MiB plus " + MAX_RATIO
                    + " times its size; if you trust the file, unpack it with gunzip first");
        }
    }

    private static final class CountingInput extends FilterInputStream {
        long bytes;

        CountingInput(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            bytes += Math.max(count, 0);
            return count;
        }
    }

    private final CountingInput packed;
    private long unpacked;

    GzipInput(InputStream in) throws IOException {
        this(new CountingInput(in));
    }

    private GzipInput(CountingInput packed) throws IOException {
        super(packed, 1 << 14);
        this.packed = packed;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = super.read(into, offset, length);
        unpacked += Math.max(count, 0);
        if (unpacked > FREE_BYTES + MAX_RATIO * packed.bytes) {
            throw new BombException();
        }
        return count;
    }
}

package dev.lockstep.random;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.lockstep.random.distribution.Transform;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.GpuBuffer;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Workers;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Exports the values of a random stream, or of Sobol points, as text or raw bytes, for another program to read. It makes them a block at a time,
 * so it needs little memory however many are written. Each call continues where the last one stopped. It is for one thread
 * at a time.
 *
 * {@snippet :
 * var options = SampleOptions.DEFAULT.withDistribution(Distribution.NORMAL);
 * try (var samples = SampleStream.of(Generator.DEFAULT, 42, 0, options)) {
 *     samples.write(System.out, SampleFormat.TEXT, 1000);
 * }
 * }
 */
public final class SampleStream implements AutoCloseable {
    private static final int CPU_BLOCK_VALUES = 1 << 14;
    private static final int GPU_BLOCK_VALUES = 1 << 20;

    /** Printing a number takes a hundred times as long as drawing it, so threads share the printing in pieces of this size. */
    private static final int TEXT_PIECE_VALUES = 4096;

    private final SampleSource source;
    private final Transform transform;
    private final int bytes;
    private final Profile profile;
    private final Workers workers;
    private final @Nullable LongSupplier reference;
    private final @Nullable GpuBuffer gpuBlock;

    /** The values that have been made and not yet handed out. */
    private MemorySegment unread = MemorySegment.NULL;

    private final MemorySegment block;
    private long count;

    SampleStream(SampleSource source, SampleOptions options) {
        this.source = source;
        transform = options.distribution.transform;
        bytes = options.distribution.bytes();
        profile = options.execution.profile();
        workers = new Workers(options.execution.threads());
        reference = options.execution.verification() ? source.reference() : null;
        gpuBlock = options.execution.device() instanceof Device.Gpu gpu
                ? profile.get(Phase.STARTUP, () -> GpuBuffer.allocate(gpu, (long) GPU_BLOCK_VALUES * bytes))
                : null;
        block = MemorySegment.ofArray(new byte[(gpuBlock == null ? CPU_BLOCK_VALUES : GPU_BLOCK_VALUES) * bytes]);
    }

    /**
     * Opens the values of {@link Generator#stream generator.stream(seed, stream)}.
     *
     * @throws IllegalArgumentException if the stream's number is negative
     * @throws UnavailableException if the options ask for a GPU that cannot be used
     */
    public static SampleStream of(Generator generator, long seed, long stream, SampleOptions options) {
        return new SampleStream(new SampleSource.OfStream(generator, seed, stream, options), options);
    }

    /**
     * Opens the coordinates of Sobol points, one after another, from point 0.
     *
     * @throws IllegalArgumentException for a gamma distribution, or a skip past the last point
     * @throws UnavailableException if the options ask for a GPU that cannot be used
     */
    public static SampleStream of(Sobol points, SampleOptions options) {
        return new SampleStream(new SampleSource.OfSobol(points, options), options);
    }

    /** The device that makes the values. It is never {@link Device#AUTO}. */
    public Device device() {
        return gpuBlock == null ? Device.CPU : gpuBlock.device();
    }

    /** The number of values that have been written or returned so far. */
    public long count() {
        return count;
    }

    /** The number of values that are left. For a generator's stream, which does not end, it starts at 2^63 - 1. */
    public long remaining() {
        return source.size() - count;
    }

    /**
     * Returns a number of values, if so many are left.
     *
     * @throws IllegalArgumentException if the number is negative, or if the Sobol points would run out
     */
    public long require(long values) {
        if (values < 0) {
            throw new IllegalArgumentException("the number of values cannot be negative: " + values);
        }
        source.check(count + Math.min(values, Long.MAX_VALUE - count));
        return values;
    }

    /** Writes the next values. It neither flushes nor closes {@code out}. */
    public void write(OutputStream out, SampleFormat format, long values) throws IOException {
        write(out, format, values, Monitor.NONE);
    }

    /**
     * Writes the next values, and reports progress. If the monitor cancels, it stops after a whole value, and {@link #count}
     * tells how far it got.
     *
     * @throws IllegalArgumentException as {@link #require} does
     */
    public void write(OutputStream out, SampleFormat format, long values, Monitor monitor) throws IOException {
        require(values);
        for (long done = 0; done < values && !monitor.cancelled(); ) {
            MemorySegment piece = next(values - done);
            try {
                profile.run(Phase.WRITE, () -> encode(piece, format).forEach(encoded -> writeUnchecked(out, encoded)));
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
            done += piece.byteSize() / bytes;
            monitor.progress((double) done / values);
        }
    }

    /**
     * Returns the next values as numbers, for a format of your own: at least one, and at most {@code limit} or the rest of a
     * block. A word is a {@code Long} without a sign. Any other value is a {@code Float}, a {@code Double} or a {@code Long}.
     *
     * @throws IllegalArgumentException if the limit is below 1, or no value is left
     */
    public List<Number> nextBlock(long limit) {
        if (limit < 1) {
            throw new IllegalArgumentException("a block has at least one value, not " + limit);
        }
        require(1);
        MemorySegment piece = next(Math.min(limit, remaining()));
        return LongStream.range(0, piece.byteSize() / bytes)
                .mapToObj(i -> number(piece, i))
                .toList();
    }

    /** Returns the next values, which may be overwritten by the next call. */
    private MemorySegment next(long limit) {
        if (unread.byteSize() == 0) {
            refill();
        }
        long length = Math.min(limit, unread.byteSize() / bytes);
        MemorySegment piece = unread.asSlice(0, length * bytes);
        LongSupplier expected = reference;
        if (expected != null) {
            profile.run(Phase.VERIFY, () -> verify(piece, expected));
        }
        unread = unread.asSlice(piece.byteSize());
        count += length;
        return piece;
    }

    private void verify(MemorySegment piece, LongSupplier expected) {
        for (long i = 0; i < piece.byteSize() / bytes; i++) {
            if (transform.load(piece, i) != expected.getAsLong()) {
                throw new MismatchException("value " + (count + i) + " from the " + device()
                        + " differs from the reference's: please report it");
            }
        }
    }

    private void refill() {
        GpuBuffer buffer = gpuBlock;
        if (buffer == null) {
            profile.run(Phase.KERNELS, () -> source.fill(block));
        } else {
            profile.run(Phase.KERNELS, () -> source.fill(buffer));
            profile.run(Phase.DOWNLOAD, () -> buffer.read(0, block));
        }
        unread = block;
    }

    /** Turns values into bytes, in pieces that must be written in order. */
    private List<byte[]> encode(MemorySegment values, SampleFormat format) {
        int length = (int) (values.byteSize() / bytes);
        if (format == SampleFormat.RAW) {
            ValueLayout layout =
                    bytes == Integer.BYTES ? ValueLayout.JAVA_INT_UNALIGNED : ValueLayout.JAVA_LONG_UNALIGNED;
            byte[] raw = new byte[length * bytes];
            MemorySegment.copy(
                    values,
                    layout,
                    0,
                    MemorySegment.ofArray(raw),
                    layout.withOrder(ByteOrder.LITTLE_ENDIAN),
                    0,
                    length);
            return List.of(raw);
        }
        byte[][] pieces = new byte[Math.ceilDiv(length, TEXT_PIECE_VALUES)][];
        workers.forEach(pieces.length, (_, piece) -> {
            var lines = new StringBuilder();
            for (int i = piece * TEXT_PIECE_VALUES; i < Math.min(length, (piece + 1) * TEXT_PIECE_VALUES); i++) {
                lines.append(number(values, i)).append('\n');
            }
            pieces[piece] = lines.toString().getBytes(US_ASCII);
        });
        return Arrays.asList(pieces);
    }

    private Number number(MemorySegment values, long index) {
        return transform.kind().number(transform.load(values, index));
    }

    private static void writeUnchecked(OutputStream out, byte[] bytes) {
        try {
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Frees the GPU's memory, if any is in use. */
    @Override
    public void close() {
        if (gpuBlock != null) {
            gpuBlock.close();
        }
    }
}

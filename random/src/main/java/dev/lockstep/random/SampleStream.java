package dev.lockstep.random;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.lockstep.random.source.StreamVerifier;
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
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Exports the values of a random stream as text or raw bytes, for another program to read. It makes them a block at a time,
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

    private final RandomStream random;
    private final Distribution distribution;
    private final Profile profile;
    private final Workers workers;
    private final @Nullable StreamVerifier verifier;
    private final @Nullable GpuBuffer gpuBlock;
    private final int[] block;

    /** The index in {@link #block} of the first value that has not been handed out. */
    private int position;

    private long count;

    private SampleStream(Generator generator, long seed, long stream, SampleOptions options) {
        random = generator.stream(seed, stream);
        random.skip(options.skip);
        distribution = options.distribution;
        profile = options.execution.profile();
        workers = new Workers(options.execution.threads());
        verifier = options.execution.verification()
                ? new StreamVerifier(generator.algorithm, seed, stream, options.skip)
                : null;
        gpuBlock = options.execution.device() instanceof Device.Gpu gpu
                ? profile.get(Phase.STARTUP, () -> GpuBuffer.allocate(gpu, (long) GPU_BLOCK_VALUES * Integer.BYTES))
                : null;
        block = new int[gpuBlock == null ? CPU_BLOCK_VALUES : GPU_BLOCK_VALUES];
        position = block.length;
    }

    /**
     * Opens the values of {@link Generator#stream generator.stream(seed, stream)}.
     *
     * @throws IllegalArgumentException if the stream's number is negative
     * @throws UnavailableException if the options ask for a GPU that cannot be used
     */
    public static SampleStream of(Generator generator, long seed, long stream, SampleOptions options) {
        return new SampleStream(generator, seed, stream, options);
    }

    /** The device that makes the values. It is never {@link Device#AUTO}. */
    public Device device() {
        return gpuBlock == null ? Device.CPU : gpuBlock.device();
    }

    /** The number of values that have been written or returned so far. */
    public long count() {
        return count;
    }

    /** Writes the next values. It neither flushes nor closes {@code out}. */
    public void write(OutputStream out, SampleFormat format, long values) throws IOException {
        write(out, format, values, Monitor.NONE);
    }

    /**
     * Writes the next values, and reports progress. If the monitor cancels, it stops after a whole value, and {@link #count}
     * tells how far it got.
     *
     * @throws IllegalArgumentException if the number of values is negative
     */
    public void write(OutputStream out, SampleFormat format, long values, Monitor monitor) throws IOException {
        if (values < 0) {
            throw new IllegalArgumentException("the number of values cannot be negative: " + values);
        }
        for (long done = 0; done < values && !monitor.cancelled(); ) {
            int[] bits = nextBits(values - done);
            try {
                profile.run(Phase.WRITE, () -> encode(bits, format).forEach(bytes -> writeUnchecked(out, bytes)));
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
            done += bits.length;
            monitor.progress((double) done / values);
        }
    }

    /**
     * Returns the next values as numbers, for a format of your own: at least one, and at most {@code limit} or the rest of a
     * block. A word is a {@code Long} without a sign, and any other value is a {@code Float}.
     *
     * @throws IllegalArgumentException if the limit is below 1
     */
    public List<Number> nextBlock(long limit) {
        if (limit < 1) {
            throw new IllegalArgumentException("a block has at least one value, not " + limit);
        }
        return Arrays.stream(nextBits(limit)).mapToObj(this::number).toList();
    }

    /** Returns the bits of the next values. The array may be overwritten by the next call. */
    private int[] nextBits(long limit) {
        if (position == block.length) {
            refill();
        }
        int length = (int) Math.min(limit, block.length - position);
        int[] bits = length == block.length ? block : Arrays.copyOfRange(block, position, position + length);
        StreamVerifier reference = verifier;
        if (reference != null) {
            profile.get(Phase.VERIFY, () -> reference.firstDifference(distribution, MemorySegment.ofArray(bits)))
                    .ifPresent(index -> {
                        throw new MismatchException("value " + (count + index) + " from the " + device()
                                + " differs from the reference's: please report it");
                    });
        }
        position += length;
        count += length;
        return bits;
    }

    private void refill() {
        MemorySegment all = MemorySegment.ofArray(block);
        GpuBuffer buffer = gpuBlock;
        if (buffer == null) {
            profile.run(Phase.KERNELS, () -> random.fill(distribution, all));
        } else {
            profile.run(Phase.KERNELS, () -> random.fill(distribution, buffer));
            profile.run(Phase.DOWNLOAD, () -> buffer.read(0, all));
        }
        position = 0;
    }

    /** Turns values into bytes, in pieces that must be written in order. */
    private List<byte[]> encode(int[] bits, SampleFormat format) {
        if (format == SampleFormat.RAW) {
            ByteBuffer bytes = ByteBuffer.allocate(bits.length * Integer.BYTES);
            bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(bits);
            return List.of(bytes.array());
        }
        byte[][] pieces = new byte[Math.ceilDiv(bits.length, TEXT_PIECE_VALUES)][];
        workers.forEach(pieces.length, (_, piece) -> {
            var lines = new StringBuilder();
            for (int i = piece * TEXT_PIECE_VALUES; i < Math.min(bits.length, (piece + 1) * TEXT_PIECE_VALUES); i++) {
                lines.append(number(bits[i])).append('\n');
            }
            pieces[piece] = lines.toString().getBytes(US_ASCII);
        });
        return Arrays.asList(pieces);
    }

    private Number number(int bits) {
        // A conditional expression would turn the long into a float.
        if (distribution == Distribution.BITS) {
            return Integer.toUnsignedLong(bits);
        }
        return Float.intBitsToFloat(bits);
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

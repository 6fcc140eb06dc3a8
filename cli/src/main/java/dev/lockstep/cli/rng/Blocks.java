package dev.lockstep.cli.rng;

import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.random.Distribution;
import dev.lockstep.random.Generator;
import dev.lockstep.random.RandomStream;
import dev.lockstep.random.source.Verifier;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.GpuBuffer;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.Profile.Phase;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A stream's values, a block at a time. {@code auto} is the CPU, which makes them faster than they can be written. */
final class Blocks implements AutoCloseable {
    /** {@code --verify} found a difference. */
    static final class DifferenceException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        DifferenceException(String message) {
            super(message);
        }
    }

    private static final int CPU_VALUES = 1 << 14;
    private static final int GPU_VALUES = 1 << 20;

    private final RandomStream random;
    private final Distribution distribution;
    private final Profile profile;
    private final @Nullable GpuBuffer onGpu;
    private final @Nullable Verifier verifier;
    private final int[] block;
    private long done;

    Blocks(Generator generator, long stream, long skip, Kind kind, RunOptions options, Profile profile) {
        this.random = generator.stream(options.seed(), stream);
        this.distribution = kind.distribution;
        this.profile = profile;
        this.verifier = options.verify() ? new Verifier(generator, options.seed(), stream, skip) : null;
        this.onGpu = options.device() instanceof Device.Gpu gpu
                ? profile.get(Phase.STARTUP, () -> GpuBuffer.allocate(gpu, (long) GPU_VALUES * Integer.BYTES))
                : null;
        this.block = new int[onGpu == null ? CPU_VALUES : GPU_VALUES];
        random.skip(skip);
    }

    Device device() {
        return onGpu == null ? Device.CPU : onGpu.device();
    }

    /** The values handed out so far. */
    long done() {
        return done;
    }

    /** The next block, which lasts until the next call. One that {@code limit} cuts short must be the last. */
    int[] next(long limit) {
        MemorySegment all = MemorySegment.ofArray(block);
        GpuBuffer buffer = onGpu;
        if (buffer == null) {
            profile.run(Phase.KERNELS, () -> random.fill(distribution, all));
        } else {
            profile.run(Phase.KERNELS, () -> random.fill(distribution, buffer));
            profile.run(Phase.DOWNLOAD, () -> buffer.read(0, all));
        }
        int[] values = limit < block.length ? Arrays.copyOf(block, (int) limit) : block;
        if (verifier != null) {
            profile.run(Phase.VERIFY, () -> verify(values));
        }
        done += values.length;
        return values;
    }

    private void verify(int[] values) {
        if (verifier != null) {
            verifier.firstDifference(distribution, MemorySegment.ofArray(values))
                    .ifPresent(index -> {
                        throw new DifferenceException("value " + (done + index) + " from the " + device()
                                + " differs from the reference's: please report it");
                    });
        }
    }

    @Override
    public void close() {
        if (onGpu != null) {
            onGpu.close();
        }
    }
}

package dev.lockstep.bench.transfer;

import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;

/** Launches {@code scramble.cu}, which stands for a job's work on the transferred data. */
final class ScrambleKernel {
    static final KernelSource SOURCE =
            KernelSource.of("scramble.cu", KernelSource.read(ScrambleKernel.class.getResourceAsStream("scramble.cu")));

    private static final int THREADS = 256;

    private final Kernel kernel;

    ScrambleKernel(Gpu gpu) {
        this.kernel = gpu.kernel(SOURCE, "scramble");
    }

    void launch(Stream stream, long address, long bytes, int rounds) {
        int words = Math.toIntExact(bytes / Integer.BYTES);
        kernel.launch(stream, Math.ceilDiv(words, THREADS), THREADS, address, words, rounds);
    }
}

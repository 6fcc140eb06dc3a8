package dev.lockstep.bench.measure;

import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.host.HostMemory;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * Measures the hardware's ceilings: the best rates that any code could reach. The copies are far larger than any cache.
 */
public final class Ceilings {
    public static final BenchmarkSection HOST = new BenchmarkSection("host", "Host ceiling", Ceilings::hostRows);
    public static final BenchmarkSection GPU = new BenchmarkSection("card", "GPU ceilings", Ceilings::gpuRows);

    static final int WORDS = 8;

    /**
     * The gates in one round of the kernel. With this many, the loop's own instructions are under 1% of all that are
     * issued.
     */
    static final int GATES = 512;

    static final KernelSource LOP3 = KernelSource.of(
                    "lop3.cu", KernelSource.read(Ceilings.class.getResourceAsStream("lop3.cu")))
            .with("WORDS", WORDS)
            .with("GATES", GATES);

    private static final int THREADS = 256;
    private static final int ROUNDS = 512;
    private static final long DEVICE_COPY_BYTES = 1L << 30;
    private static final long HOST_COPY_BYTES = 512L << 20;
    private static final int HOST_PIECE_BYTES = 4 << 20;
    private static final String BOTH_WAYS = "bytes read plus bytes written";

    private Ceilings() {}

    private static List<RateRow> hostRows(Machine machine) {
        return List.of(RateRow.of("memory copy", machine.hostBandwidth(), RateRow.BYTES)
                .withNote(BOTH_WAYS + ", all threads"));
    }

    private static List<RateRow> gpuRows(Machine machine) {
        return List.of(
                RateRow.of("LOP3", machine.lop3Rate(), "gates/s").withNote("three-input gates on 32-bit words"),
                RateRow.of("memory copy", machine.deviceBandwidth(), RateRow.BYTES)
                        .withNote(BOTH_WAYS));
    }

    static double lop3(Gpu gpu) {
        Kernel kernel = gpu.kernel(LOP3, "lop3");
        int blocks = gpu.multiprocessors() * kernel.residentBlocks(THREADS);
        try (var stream = gpu.newStream();
                var words = gpu.allocate((long) blocks * THREADS * WORDS * Integer.BYTES)) {
            RandomData.fill(gpu, stream, words, RandomData.ALL_BITS);
            double seconds =
                    Stopwatch.onGpu(gpu, stream, () -> kernel.launch(stream, blocks, THREADS, words.address(), ROUNDS));
            return (double) blocks * THREADS * ROUNDS * GATES / seconds;
        }
    }

    static double deviceCopy(Gpu gpu) {
        long bytes = Math.min(DEVICE_COPY_BYTES, Long.highestOneBit(gpu.freeMemory() / 3));
        try (var stream = gpu.newStream();
                var from = gpu.allocate(bytes);
                var to = gpu.allocate(bytes)) {
            RandomData.fill(gpu, stream, from, RandomData.ALL_BITS);
            return 2.0 * bytes / Stopwatch.onGpu(gpu, stream, () -> stream.copy(from, to));
        }
    }

    static double hostCopy(int threads) {
        HostMemory.require("the copy benchmark", 2 * HOST_COPY_BYTES, Long.MAX_VALUE);
        var workers = new Workers(threads);
        try (var arena = Arena.ofShared()) {
            MemorySegment from = RandomData.fill(arena.allocate(HOST_COPY_BYTES, Long.BYTES));
            MemorySegment to = arena.allocate(HOST_COPY_BYTES, Long.BYTES);
            Workers.Task copy = (_, piece) -> {
                long offset = (long) piece * HOST_PIECE_BYTES;
                MemorySegment.copy(from, offset, to, offset, HOST_PIECE_BYTES);
            };
            int pieces = (int) (HOST_COPY_BYTES / HOST_PIECE_BYTES);
            return 2.0 * HOST_COPY_BYTES / Stopwatch.onCpu(() -> workers.forEach(pieces, copy));
        }
    }
}

package dev.lockstep.bench.transfer;

import dev.lockstep.bench.measure.BenchmarkSection;
import dev.lockstep.bench.measure.Ceilings;
import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RandomData;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.bench.measure.Stopwatch;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.host.HostMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/** The benchmark of transfers between the host and the GPU: plain copies, managed memory, and overlapping streams. */
public final class TransferBenchmark {
    private static final long BYTES = 256L << 20;

    /**
     * Managed memory is measured on less data, because page faults are slow and more would only make the run longer.
     */
    private static final long MANAGED_BYTES = 64L << 20;

    private static final int PAGE_BYTES = 4096;
    private static final int TRIAL_ROUNDS = 256;
    private static final int MAX_ROUNDS = 1 << 14;
    private static final List<Integer> STREAM_COUNTS = List.of(1, 2, 4, 8);

    private TransferBenchmark() {}

    public static List<BenchmarkSection> sections() {
        return List.of(
                Ceilings.HOST,
                new BenchmarkSection("copies", "Copies of " + HostMemory.describe(BYTES), TransferBenchmark::copies),
                new BenchmarkSection(
                        "managed", "Managed memory, " + HostMemory.describe(MANAGED_BYTES), TransferBenchmark::managed),
                new BenchmarkSection(
                        "streams",
                        "Upload, kernel and download of " + HostMemory.describe(BYTES) + " in " + ChunkPipeline.CHUNKS
                                + " chunks",
                        TransferBenchmark::streams));
    }

    private static List<RateRow> copies(Machine machine) {
        Gpu gpu = machine.gpu();
        HostMemory.require("the transfer benchmark", 2 * BYTES, Long.MAX_VALUE);
        try (var arena = Arena.ofConfined();
                var pinned = gpu.allocatePinned(BYTES)) {
            Copies slow = Copies.of(gpu, "pageable", arena.allocate(BYTES, PAGE_BYTES));
            Copies fast = Copies.of(gpu, "pinned", pinned.segment());
            return List.of(
                    slow.up(),
                    fast.up().withBaseline(slow.up()),
                    slow.down(),
                    fast.down().withBaseline(slow.down()));
        }
    }

    /** The rates of plain copies to and from some host memory, which they leave full of random data. */
    private record Copies(RateRow up, RateRow down) {
        static Copies of(Gpu gpu, String kind, MemorySegment host) {
            RandomData.fill(host);
            try (var stream = gpu.newStream();
                    var buffer = gpu.allocate(host.byteSize())) {
                double up = Stopwatch.onGpu(gpu, stream, () -> stream.upload(host, buffer, 0));
                double down = Stopwatch.onGpu(gpu, stream, () -> stream.download(buffer, 0, host));
                return new Copies(
                        RateRow.of(kind + " to GPU", host.byteSize() / up, RateRow.BYTES),
                        RateRow.of(kind + " to host", host.byteSize() / down, RateRow.BYTES));
            }
        }
    }

    private static List<RateRow> managed(Machine machine) {
        Gpu gpu = machine.gpu();
        if (!gpu.pagesOnDemand()) {
            throw new UnavailableException("this GPU and system do not move managed memory page by page");
        }
        var scramble = new ScrambleKernel(gpu);
        try (var stream = gpu.newStream();
                var pinned = gpu.allocatePinned(MANAGED_BYTES);
                var managed = gpu.allocateManaged(MANAGED_BYTES)) {
            Copies copies = Copies.of(gpu, "pinned", pinned.segment());
            MemorySegment memory = managed.segment().copyFrom(pinned.segment());
            Runnable touchOnGpu = () -> scramble.launch(stream, managed.address(), MANAGED_BYTES, 1);
            Runnable toGpu = () -> managed.prefetchToGpu(stream);
            Runnable toHost = () -> managed.prefetchToHost(stream);
            Runnable settleOnGpu = () -> {
                toGpu.run();
                touchOnGpu.run();
                stream.synchronize();
            };
            return List.of(
                    moved("to GPU by page faults", Stopwatch.onGpu(gpu, stream, toHost, touchOnGpu), copies.up())
                            .withNote("a kernel rewrites every word"),
                    moved("to GPU by prefetch", Stopwatch.onGpu(gpu, stream, toHost, toGpu), copies.up()),
                    moved("to host by page faults", Stopwatch.onCpu(settleOnGpu, () -> touch(memory)), copies.down())
                            .withNote("one thread writes to every page; wall clock"),
                    moved("to host by prefetch", Stopwatch.onGpu(gpu, stream, settleOnGpu, toHost), copies.down()));
        }
    }

    private static RateRow moved(String name, double seconds, RateRow pinned) {
        return RateRow.of(name, MANAGED_BYTES / seconds, RateRow.BYTES).withCeiling(pinned.name(), pinned.rate());
    }

    private static void touch(MemorySegment memory) {
        for (long offset = 0; offset < memory.byteSize(); offset += PAGE_BYTES) {
            memory.set(ValueLayout.JAVA_BYTE, offset, (byte) 1);
        }
    }

    private static List<RateRow> streams(Machine machine) {
        Gpu gpu = machine.gpu();
        var scramble = new ScrambleKernel(gpu);
        try (var stream = gpu.newStream();
                var pinned = gpu.allocatePinned(BYTES);
                var buffer = gpu.allocate(BYTES)) {
            Copies copies = Copies.of(gpu, "pinned", pinned.segment());
            RandomData.fill(gpu, stream, buffer, RandomData.ALL_BITS);

            // Overlap gains most when the three stages are equally long, so the kernel is sized to match a copy.
            double trial =
                    Stopwatch.onGpu(gpu, stream, () -> scramble.launch(stream, buffer.address(), BYTES, TRIAL_ROUNDS));
            int rounds = Math.clamp(
                    Math.round(TRIAL_ROUNDS * (BYTES / trial) / copies.up().rate()), 1, MAX_ROUNDS);
            double kernel =
                    Stopwatch.onGpu(gpu, stream, () -> scramble.launch(stream, buffer.address(), BYTES, rounds));
            double slowest = Math.min(
                    BYTES / kernel, Math.min(copies.up().rate(), copies.down().rate()));

            var rows = new ArrayList<RateRow>();
            for (int count : STREAM_COUNTS) {
                try (var pipeline = new ChunkPipeline(gpu, count)) {
                    double seconds =
                            Stopwatch.onGpu(gpu, stream, () -> pipeline.run(stream, pinned.segment(), buffer, rounds));
                    RateRow row = RateRow.of(
                                    count == 1 ? "1 stream" : count + " streams", BYTES / seconds, RateRow.BYTES)
                            .withCeiling("slowest stage", slowest);
                    rows.add(rows.isEmpty() ? row : row.withBaseline(rows.getFirst()));
                }
            }
            rows.add(RateRow.of("kernel alone", BYTES / kernel, RateRow.BYTES)
                    .withNote("sized to take as long as an upload"));
            return rows;
        }
    }
}

package dev.lockstep.pricing.engine;

import dev.lockstep.runtime.host.Workers;
import java.util.ArrayList;
import java.util.List;

/** The base of the engines that run on the CPU. It divides the blocks of each range among threads. */
public abstract class ThreadedPathEngine implements PathEngine {
    /** Each thread should get several parts of a call, so that all threads finish at about the same time. */
    private static final int PARTS_PER_THREAD = 2;

    private final Workers workers;
    private final int partBlocks;
    private final double sliceCostPerThread;

    protected ThreadedPathEngine(int threads, int partBlocks, double sliceCostPerThread) {
        this.workers = new Workers(threads);
        this.partBlocks = partBlocks;
        this.sliceCostPerThread = sliceCostPerThread;
    }

    /** Simulates a few blocks and returns their sums. No two threads have the same worker number at once. */
    protected abstract ExactSums simulate(int worker, long seed, SampleRange part);

    @Override
    public List<ExactSums> run(long seed, List<SampleRange> ranges) {
        record Part(int index, SampleRange range) {}
        var parts = new ArrayList<Part>();
        for (int i = 0; i < ranges.size(); i++) {
            for (long skipped = 0; skipped < ranges.get(i).blocks(); skipped += partBlocks) {
                parts.add(new Part(i, ranges.get(i).part(skipped, partBlocks)));
            }
        }
        ExactSums[] totals = ranges.stream()
                .map(range -> ExactSums.empty(range.bound().program()))
                .toArray(ExactSums[]::new);
        workers.forEach(parts.size(), (worker, index) -> {
            Part part = parts.get(index);
            ExactSums sums = simulate(worker, seed, part.range());
            synchronized (totals) {
                totals[part.index()] = totals[part.index()].plus(sums);
            }
        });
        return List.of(totals);
    }

    @Override
    public double sliceCost() {
        return sliceCostPerThread * workers.threads();
    }

    @Override
    public int sliceBlocks() {
        return PARTS_PER_THREAD * partBlocks * workers.threads();
    }
}

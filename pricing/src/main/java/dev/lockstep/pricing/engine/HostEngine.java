package dev.lockstep.pricing.engine;

import dev.lockstep.runtime.host.Workers;
import java.util.ArrayList;
import java.util.List;

/** An engine that shares a job's blocks out among threads. */
public abstract class HostEngine implements Engine {
    /** A thread should get several parts of a call, so that all end at about the same time. */
    private static final int PARTS_PER_THREAD = 2;

    private final Workers workers;
    private final int partBlocks;
    private final double threadAppetite;

    protected HostEngine(int threads, int partBlocks, double threadAppetite) {
        this.workers = new Workers(threads);
        this.partBlocks = partBlocks;
        this.threadAppetite = threadAppetite;
    }

    /** The sums of a few blocks. No two threads have the same worker number at once. */
    protected abstract Sums simulate(int worker, long seed, Job part);

    @Override
    public List<Sums> run(long seed, List<Job> jobs) {
        record Part(int job, Job range) {}
        var parts = new ArrayList<Part>();
        for (int job = 0; job < jobs.size(); job++) {
            for (long skipped = 0; skipped < jobs.get(job).blocks(); skipped += partBlocks) {
                parts.add(new Part(job, jobs.get(job).part(skipped, partBlocks)));
            }
        }
        Sums[] totals =
                jobs.stream().map(job -> Sums.empty(job.routine().program())).toArray(Sums[]::new);
        workers.forEach(parts.size(), (worker, index) -> {
            Part part = parts.get(index);
            Sums sums = simulate(worker, seed, part.range());
            synchronized (totals) {
                totals[part.job()] = totals[part.job()].plus(sums);
            }
        });
        return List.of(totals);
    }

    @Override
    public double appetite() {
        return threadAppetite * workers.threads();
    }

    @Override
    public int width() {
        return PARTS_PER_THREAD * partBlocks * workers.threads();
    }
}

package dev.lockstep.life.census.gpu;

import dev.lockstep.life.census.BatchRange;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.SoupCounter;
import dev.lockstep.life.census.SoupResults;
import dev.lockstep.life.census.cpu.CpuCounter;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Resources;
import dev.lockstep.runtime.host.Workers;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts soups on a GPU. Two launches are under way at once, so that the card starts on one while the longest soups of the
 * other finish, and while the host makes soups and reads results.
 */
public final class GpuCounter implements SoupCounter {
    private static final int LAUNCHERS = 2;

    /** The first launches report every cluster, so they are small. */
    private static final int FIRST_BATCH = 1024;

    /** Under some rules a soup takes a warp a tenth of a second, so a card with few warps starts with fewer soups. */
    private static final int FIRST_SOUPS_FOR_A_WARP = 2;

    /** A launch that takes longer makes the next ones smaller, for the sake of Ctrl-C and of a display on the card. */
    private static final double MOST_SECONDS = 0.4;

    /** Under a rule with many hard soups, batches are kept to what the CPU finishes in this time, for the sake of checkpoints. */
    private static final double SECONDS_FOR_HARD_SOUPS = 2;

    /** What a launcher needs on the card beside its boards. */
    private static final long BUFFER_BYTES = 64L << 20;

    private final CpuCounter cpu;

    private final Resources resources = new Resources();
    private final Deque<SoupLaunch> idle = new ConcurrentLinkedDeque<>();
    private final Semaphore free = new Semaphore(LAUNCHERS);
    private final AtomicLong soups = new AtomicLong();
    private final AtomicLong hardSoups = new AtomicLong();
    private final CensusContext culture;
    private final int firstBatch;
    private CommonClusterTable commons;
    private volatile int batchSize;

    /** Hard soups go to {@code cpu}. */
    public GpuCounter(Gpu gpu, CensusContext culture, CpuCounter cpu) {
        this(gpu, SoupKernel.source(culture.transition()), culture, cpu);
    }

    GpuCounter(Gpu gpu, KernelSource source, CensusContext culture, CpuCounter cpu) {
        this.cpu = cpu;
        this.culture = culture;
        commons = new CommonClusterTable(culture.table());
        var workers = new Workers(cpu.threads());
        Kernel kernel = gpu.kernel(source, "soups");
        long least = gpu.multiprocessors() * SoupKernel.BYTES_FOR_A_WARP;
        gpu.requireMemory("a census", LAUNCHERS * (BUFFER_BYTES + least), Long.MAX_VALUE);
        long room = (gpu.freeMemory() / LAUNCHERS - BUFFER_BYTES) / least;
        int warps = gpu.multiprocessors() * Math.clamp(room / 2, 1, kernel.residentBlocks(SoupKernel.THREADS));
        firstBatch = Math.min(FIRST_BATCH, FIRST_SOUPS_FOR_A_WARP * warps);
        batchSize = firstBatch;
        try {
            for (int i = 0; i < LAUNCHERS; i++) {
                idle.add(new SoupLaunch(gpu, kernel, warps, culture, workers, resources));
            }
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    @Override
    public void restart() {
        commons = new CommonClusterTable(culture.table());
        batchSize = firstBatch;
    }

    @Override
    public int batchSize(long remaining) {
        double finishable = SECONDS_FOR_HARD_SOUPS * cpu.threads() * cpu.rate() / Math.max(shareLeftToTheCpu(), 1e-6);
        return Math.clamp((long) finishable, firstBatch, batchSize);
    }

    /** A few seconds' worth, which the slowest soup on the CPU may take. */
    @Override
    public int depth() {
        return 64;
    }

    @Override
    public CompletableFuture<SoupResults> start(BatchRange batch, Order order) {
        free.acquireUninterruptibly();
        SoupLaunch launcher = idle.pop();
        CommonClusterTable table = commons;
        CommonClusterTable.Edition edition = table.edition();
        return CompletableFuture.supplyAsync(
                        () -> {
                            try {
                                long start = System.nanoTime();
                                launcher.run(batch, edition);
                                double growth = Math.min(4, MOST_SECONDS * 1e9 / (double) (System.nanoTime() - start));
                                SoupLaunch.Yield counted =
                                        launcher.harvest(batch, edition, table, order.leastLifespan());
                                hardSoups.addAndGet(counted.hard().length);
                                soups.addAndGet(batch.size());
                                batchSize =
                                        Math.clamp((long) (growth * batch.size()), firstBatch, SoupLaunch.MOST_SOUPS);
                                return counted;
                            } finally {
                                idle.add(launcher);
                                free.release();
                            }
                        },
                        Workers::inBackground)
                .thenCompose(counted -> cpu.start(batch, counted.hard(), order).thenApply(counted.finds()::addAll));
    }

    /** Of all soups so far. */
    public double shareLeftToTheCpu() {
        return hardSoups.doubleValue() / Math.max(1, soups.doubleValue());
    }

    @Override
    public void close() {
        resources.close();
    }
}

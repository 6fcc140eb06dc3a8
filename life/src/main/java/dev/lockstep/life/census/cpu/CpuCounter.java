package dev.lockstep.life.census.cpu;

import dev.lockstep.life.census.BatchRange;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.GeneralSoupRunner;
import dev.lockstep.life.census.SoupCounter;
import dev.lockstep.life.census.SoupResults;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Counts soups on a pool of threads, each with a {@link SoupBatch}. It also takes the soups that a GPU passes on. */
public final class CpuCounter implements SoupCounter {
    private static final int LEAST_BATCH = 8;
    private static final int MOST_BATCH = 1024;

    /** Checkpoints come only between batches, and a cancelled batch is lost. */
    private static final double SECONDS_FOR_A_BATCH = 0.25;

    private final int threads;
    private final ExecutorService pool;
    private final Deque<SoupBatch> idle = new ArrayDeque<>();
    private final CensusContext culture;

    // The recent work of one thread. It starts as that of a slow rule.
    private double recentSeconds = 0.02;
    private double recentSoups = 1;

    public CpuCounter(CensusContext culture, int threads) {
        this.culture = culture;
        this.threads = threads;
        pool = Executors.newFixedThreadPool(
                threads,
                Thread.ofPlatform().daemon().name("lockstep-census-", 0).factory());
    }

    public int threads() {
        return threads;
    }

    /** Counts on a thread of the pool, with a rack that nobody else has meanwhile. */
    private CompletableFuture<SoupResults> count(BatchRange batch, long[] soups, Order order) {
        return CompletableFuture.supplyAsync(
                () -> {
                    SoupBatch rack = take();
                    try {
                        long start = System.nanoTime();
                        SoupResults finds = rack.count(batch, soups, order);
                        note(soups.length, (double) (System.nanoTime() - start) / 1e9);
                        return finds;
                    } finally {
                        giveBack(rack);
                    }
                },
                pool);
    }

    private synchronized void note(int soups, double seconds) {
        recentSoups = 0.9 * recentSoups + soups;
        recentSeconds = 0.9 * recentSeconds + seconds;
    }

    /** How many soups a thread has lately counted in a second. */
    public synchronized double rate() {
        return recentSoups / recentSeconds;
    }

    private synchronized SoupBatch take() {
        return idle.isEmpty() ? new SoupBatch(culture) : idle.pop();
    }

    private synchronized void giveBack(SoupBatch rack) {
        idle.push(rack);
    }

    @Override
    public int batchSize(long remaining) {
        return Math.clamp(
                Math.min(remaining / (2L * threads), (long) (SECONDS_FOR_A_BATCH * rate())), LEAST_BATCH, MOST_BATCH);
    }

    /** Enough that a slow soup in one batch leaves no thread idle. */
    @Override
    public int depth() {
        return 16 * threads;
    }

    @Override
    public CompletableFuture<SoupResults> start(BatchRange batch, Order order) {
        return count(batch, batch.numbers(), order);
    }

    /** Counts some soups of a batch. They are the slow ones, so they are shared out in small lots. */
    public CompletableFuture<SoupResults> start(BatchRange batch, long[] soups, Order order) {
        CompletableFuture<SoupResults> sum = CompletableFuture.completedFuture(new SoupResults());
        int lot = batchSize(soups.length);
        for (int from = 0; from < soups.length; from += lot) {
            long[] some = Arrays.copyOfRange(soups, from, Math.min(from + lot, soups.length));
            sum = sum.thenCombine(count(batch, some, order), SoupResults::addAll);
        }
        return sum;
    }

    /** As {@link #start(Batch, Order)}, but on the general engines. */
    public CompletableFuture<SoupResults> startPlain(BatchRange batch, Order order) {
        return CompletableFuture.supplyAsync(
                () -> new GeneralSoupRunner(culture).count(batch, batch.numbers(), order), pool);
    }

    @Override
    public void close() {
        pool.close();
    }
}

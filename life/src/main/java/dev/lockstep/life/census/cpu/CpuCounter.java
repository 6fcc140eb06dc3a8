package dev.lockstep.life.census.cpu;

import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.SoupCounter;
import dev.lockstep.life.census.SoupResults;
import dev.lockstep.life.census.soup.SoupBatch;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Counts soups on a pool of threads, each with a {@link SoupRunner}. It also finishes the soups that a GPU defers.
 */
public final class CpuCounter implements SoupCounter {
    private static final int MIN_BATCH = 1;
    private static final int MAX_BATCH = 1024;
    private static final int MAX_CHUNK = 32;

    /**
     * The target length of a batch. It is short because checkpoints come only between batches, and a cancelled batch is
     * lost.
     */
    private static final double SECONDS_PER_BATCH = 0.25;

    private final int threads;
    private final ExecutorService pool;
    private final Deque<SoupRunner> idle = new ArrayDeque<>();
    private final CensusContext context;

    // Decaying sums from which the rate of one thread is estimated. They start with the rate of a slow rule.
    private double recentSeconds = 0.02;
    private double recentSoups = 1;

    public CpuCounter(CensusContext context, int threads) {
        this.context = context;
        this.threads = threads;
        pool = Executors.newFixedThreadPool(
                threads,
                Thread.ofPlatform().daemon().name("lockstep-census-", 0).factory());
    }

    public int threads() {
        return threads;
    }

    /** Counts some soups on a thread of the pool, which borrows an idle runner for that time. */
    private CompletableFuture<SoupResults> count(SoupBatch batch, long[] soups, Request request) {
        return CompletableFuture.supplyAsync(
                () -> {
                    SoupRunner runner = take();
                    try {
                        long start = System.nanoTime();
                        SoupResults results = runner.count(batch, soups, request);
                        recordTime(soups.length, (double) (System.nanoTime() - start) / 1e9);
                        return results;
                    } finally {
                        giveBack(runner);
                    }
                },
                pool);
    }

    private synchronized void recordTime(int soups, double seconds) {
        recentSoups = 0.9 * recentSoups + soups;
        recentSeconds = 0.9 * recentSeconds + seconds;
    }

    /** How many soups a thread has lately counted in a second. */
    public synchronized double rate() {
        return recentSoups / recentSeconds;
    }

    private synchronized SoupRunner take() {
        return idle.isEmpty() ? new SoupRunner(context, false) : idle.pop();
    }

    private synchronized void giveBack(SoupRunner runner) {
        idle.push(runner);
    }

    @Override
    public int batchSize(long remaining) {
        return Math.clamp(
                Math.min(remaining / (2L * threads), (long) (SECONDS_PER_BATCH * rate())), MIN_BATCH, MAX_BATCH);
    }

    /** Keeps enough batches under way that a slow soup in the oldest leaves no thread idle. */
    @Override
    public int depth() {
        return 16 * threads;
    }

    @Override
    public CompletableFuture<SoupResults> start(SoupBatch batch, Request request) {
        return count(batch, batch.numbers(), request);
    }

    /**
     * Counts selected soups of a batch, such as those that a GPU has deferred. These are slow, so the threads share
     * them in small chunks.
     */
    public CompletableFuture<SoupResults> start(SoupBatch batch, long[] soups, Request request) {
        CompletableFuture<SoupResults> sum = CompletableFuture.completedFuture(new SoupResults());
        int chunk = Math.min(batchSize(soups.length), MAX_CHUNK);
        for (int from = 0; from < soups.length; from += chunk) {
            long[] some = Arrays.copyOfRange(soups, from, Math.min(from + chunk, soups.length));
            sum = sum.thenCombine(count(batch, some, request), SoupResults::addAll);
        }
        return sum;
    }

    /** Counts a batch on the general engines, for verification. */
    public CompletableFuture<SoupResults> startOnGeneralEngines(SoupBatch batch, Request request) {
        return CompletableFuture.supplyAsync(
                () -> new SoupRunner(context, true).count(batch, batch.numbers(), request), pool);
    }

    @Override
    public void close() {
        pool.close();
    }
}

package dev.lockstep.life.census.cpu;

import dev.lockstep.life.census.Batch;
import dev.lockstep.life.census.Counter;
import dev.lockstep.life.census.Culture;
import dev.lockstep.life.census.Finds;
import dev.lockstep.life.census.PlainSoups;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Counts soups on a pool of threads, each with a {@link Rack}. It also takes the soups that a GPU passes on. */
public final class CpuCounter implements Counter {
    private static final int LEAST_BATCH = 8;
    private static final int MOST_BATCH = 1024;

    /** Checkpoints come only between batches, and a cancelled batch is lost. */
    private static final double SECONDS_FOR_A_BATCH = 0.25;

    private final int threads;
    private final ExecutorService pool;
    private final Deque<Rack> idle = new ArrayDeque<>();
    private final Culture culture;

    // The recent work of one thread. It starts as that of a slow rule.
    private double recentSeconds = 0.02;
    private double recentSoups = 1;

    public CpuCounter(Culture culture, int threads) {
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
    private CompletableFuture<Finds> count(Batch batch, long[] soups, Order order) {
        return CompletableFuture.supplyAsync(
                () -> {
                    Rack rack = take();
                    try {
                        long start = System.nanoTime();
                        Finds finds = rack.count(batch, soups, order);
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

    private synchronized Rack take() {
        return idle.isEmpty() ? new Rack(culture) : idle.pop();
    }

    private synchronized void giveBack(Rack rack) {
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
    public CompletableFuture<Finds> start(Batch batch, Order order) {
        return count(batch, batch.numbers(), order);
    }

    /** Counts some soups of a batch. They are the slow ones, so they are shared out in small lots. */
    public CompletableFuture<Finds> start(Batch batch, long[] soups, Order order) {
        CompletableFuture<Finds> sum = CompletableFuture.completedFuture(new Finds());
        int lot = batchSize(soups.length);
        for (int from = 0; from < soups.length; from += lot) {
            long[] some = Arrays.copyOfRange(soups, from, Math.min(from + lot, soups.length));
            sum = sum.thenCombine(count(batch, some, order), Finds::addAll);
        }
        return sum;
    }

    /** As {@link #start(Batch, Order)}, but on the general engines. */
    public CompletableFuture<Finds> startPlain(Batch batch, Order order) {
        return CompletableFuture.supplyAsync(() -> new PlainSoups(culture).count(batch, batch.numbers(), order), pool);
    }

    @Override
    public void close() {
        pool.close();
    }
}

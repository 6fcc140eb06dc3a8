package dev.lockstep.life.engine.hashlife.cpu;

import java.util.ArrayDeque;

/**
 * Keeps the tables of one HashLife universe within a memory limit. It hands out chunks of one size, which are reused
 * between the tables and are never left to Java's garbage collector.
 */
final class ChunkAllocator {
    private static final int MIN_SHIFT = 8;
    private static final int MAX_SHIFT = 18;

    /** The limit is divided into at least this many chunks, so that little memory is lost in partly filled ones. */
    private static final int CHUNKS = 32;

    private final ArrayDeque<int[]> spare = new ArrayDeque<>();
    private final long limit;
    private final int shift;
    private final int threads;
    private long taken;

    /** The chunks that threads are allocating ahead at this moment. */
    private int underWay;

    /** Whether a chunk has been taken since a thread that had no work last added to the spare ones. */
    private volatile boolean drawnOn;

    ChunkAllocator(long limit, int threads) {
        this.limit = limit;
        this.threads = threads;
        long branches = limit / CHUNKS / (BranchTable.INTS * Integer.BYTES);
        shift = Math.clamp(Long.SIZE - 1 - Long.numberOfLeadingZeros(branches), MIN_SHIFT, MAX_SHIFT);
    }

    long limit() {
        return limit;
    }

    /** The base-2 logarithm of the number of branches in a chunk. */
    int shift() {
        return shift;
    }

    int chunkInts() {
        return BranchTable.INTS << shift;
    }

    long chunkBytes() {
        return (long) chunkInts() * Integer.BYTES;
    }

    /** The bytes within the limit that are not in use. */
    synchronized long available() {
        return limit - taken + spare.size() * chunkBytes();
    }

    /** The bytes that have been allocated, whether they are in use or not. */
    synchronized long held() {
        return taken;
    }

    /** Returns a chunk with undefined contents. Throws {@link StepAborted} if the limit leaves no room for it. */
    synchronized int[] takeChunk() {
        drawnOn = true;
        if (!spare.isEmpty()) {
            return spare.pop();
        }
        take(chunkBytes());
        return new int[chunkInts()];
    }

    /**
     * Adds spare chunks if there are few. Call it after {@link #takeChunk}, while holding no lock. The system takes
     * milliseconds to supply a chunk, and this way the other threads go on working meanwhile.
     */
    void allocateAhead() {
        allocateAhead(0);
    }

    /**
     * Lets a thread that has no work keep one more spare chunk than {@link #allocateAhead()} asks for, so that the busy
     * threads never have to allocate.
     */
    void allocateWhileIdle() {
        if (drawnOn) {
            drawnOn = false;
            allocateAhead(1);
        }
    }

    private void allocateAhead(int extra) {
        while (reserveAhead(extra)) {
            int[] chunk = new int[chunkInts()];
            synchronized (this) {
                underWay--;
                spare.push(chunk);
            }
        }
    }

    private synchronized boolean reserveAhead(int extra) {
        long wanted = Math.min(threads / 2, taken / chunkBytes() / 8) + extra;
        if (spare.size() + underWay >= wanted || taken + chunkBytes() > limit) {
            return false;
        }
        underWay++;
        taken += chunkBytes();
        return true;
    }

    synchronized void giveBack(int[] chunk) {
        spare.push(chunk);
    }

    /**
     * Accounts for memory that is not in chunks, such as an index. Throws {@link StepAborted} if the limit leaves no
     * room for it.
     */
    synchronized void take(long bytes) {
        if (bytes > available()) {
            throw StepAborted.INSTANCE;
        }
        while (taken + bytes > limit) {
            spare.pop();
            taken -= chunkBytes();
        }
        taken += bytes;
    }
}

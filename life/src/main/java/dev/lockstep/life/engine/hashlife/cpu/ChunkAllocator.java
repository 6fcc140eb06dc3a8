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
    private long taken;

    ChunkAllocator(long limit) {
        this.limit = limit;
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
        if (!spare.isEmpty()) {
            return spare.pop();
        }
        take(chunkBytes());
        return new int[chunkInts()];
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

package dev.lockstep.life.engine.hashlife.cpu;

import java.util.ArrayDeque;

/** The memory of one tree. It is handed out in chunks of one size, which pass between tables and are never garbage. */
final class ChunkAllocator {
    private static final int LEAST_SHIFT = 8;
    private static final int MOST_SHIFT = 18;

    /** A tree that fills its allowance has at least this many chunks, so that little is lost in the last ones. */
    private static final int CHUNKS = 32;

    private final ArrayDeque<int[]> spare = new ArrayDeque<>();
    private final long limit;
    private final int shift;
    private long taken;

    ChunkAllocator(long limit) {
        this.limit = limit;
        long branches = limit / CHUNKS / (BranchTable.INTS * Integer.BYTES);
        shift = Math.clamp(Long.SIZE - 1 - Long.numberOfLeadingZeros(branches), LEAST_SHIFT, MOST_SHIFT);
    }

    long limit() {
        return limit;
    }

    /** The base-2 logarithm of the branches in a chunk. */
    int shift() {
        return shift;
    }

    int chunkInts() {
        return BranchTable.INTS << shift;
    }

    long chunkBytes() {
        return (long) chunkInts() * Integer.BYTES;
    }

    /** The bytes that are not in use. */
    synchronized long room() {
        return limit - taken + spare.size() * chunkBytes();
    }

    /** The bytes that are held, in use or not. */
    synchronized long held() {
        return taken;
    }

    /** A chunk with any contents. Throws {@link StepAborted} if there is no room for it. */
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

    /** Counts memory that is not in chunks. Throws {@link StepAborted} if there is no room for it. */
    synchronized void take(long bytes) {
        if (bytes > room()) {
            throw StepAborted.INSTANCE;
        }
        while (taken + bytes > limit) {
            spare.pop();
            taken -= chunkBytes();
        }
        taken += bytes;
    }
}

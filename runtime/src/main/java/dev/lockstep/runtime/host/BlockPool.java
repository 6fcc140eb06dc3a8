package dev.lockstep.runtime.host;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.util.Arrays;

/**
 * Blocks of native memory, all of one size, that a {@link NativeFunction} reaches by their addresses. Any thread may
 * allocate them. They are freed when the pool is closed, or is no longer reachable.
 */
public final class BlockPool implements AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final int CACHE_LINE = 64;

    /** Memory is taken from the system in pieces of about this size. */
    private static final int CHUNK_BYTES = 96 << 10;

    private record Closer(Arena arena) implements Runnable {
        @Override
        public void run() {
            arena.close();
        }
    }

    private final int blockWords;
    private final long blockBytes;
    private final Arena arena;

    /** All of memory, with addresses as offsets. It can be used until the arena is closed. */
    private final MemorySegment memory;

    private final Cleaner.Cleanable cleanable;
    private long[] freeBlocks = new long[16];
    private int freeCount;
    private long chunkNext;
    private long chunkEnd;
    private long inUse;

    /** Makes a pool of blocks of this many {@code long}s, each of which starts a cache line. */
    @SuppressWarnings({"restricted", "MustBeClosedChecker"}) // The arena is closed with this object.
    public BlockPool(int blockWords) {
        this.blockWords = blockWords;
        blockBytes = (long) Math.ceilDiv(blockWords * Long.BYTES, CACHE_LINE) * CACHE_LINE;
        arena = Arena.ofShared();
        memory = MemorySegment.NULL.reinterpret(Long.MAX_VALUE, arena, null);
        cleanable = CLEANER.register(this, new Closer(arena));
    }

    /** Returns the address of a block, which may hold anything. */
    public synchronized long allocate() {
        if (freeCount == 0 && chunkNext == chunkEnd) {
            MemorySegment chunk = arena.allocate(Math.ceilDiv(CHUNK_BYTES, blockBytes) * blockBytes, CACHE_LINE);
            chunkNext = chunk.address();
            chunkEnd = chunkNext + chunk.byteSize();
        }
        inUse++;
        if (freeCount > 0) {
            return freeBlocks[--freeCount];
        }
        chunkNext += blockBytes;
        return chunkNext - blockBytes;
    }

    /** Allocates a block with the contents of another. */
    public long copyOf(long block) {
        long copy = allocate();
        MemorySegment.copy(memory, block, memory, copy, blockBytes);
        return copy;
    }

    /** Takes a block back, to be allocated again. */
    public synchronized void free(long block) {
        if (freeCount == freeBlocks.length) {
            freeBlocks = Arrays.copyOf(freeBlocks, 2 * freeCount);
        }
        freeBlocks[freeCount++] = block;
        inUse--;
    }

    public synchronized long blocksInUse() {
        return inUse;
    }

    public void read(long block, long[] words) {
        MemorySegment.copy(memory, JAVA_LONG, block, words, 0, blockWords);
    }

    public void write(long[] words, long block) {
        MemorySegment.copy(words, 0, memory, JAVA_LONG, block, blockWords);
    }

    /** Throws if the pool is closed, and its addresses are therefore invalid. */
    public void requireOpen() {
        if (!arena.scope().isAlive()) {
            throw new IllegalStateException("the memory has been freed");
        }
    }

    @Override
    public void close() {
        cleanable.clean();
    }
}

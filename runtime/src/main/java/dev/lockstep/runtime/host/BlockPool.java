package dev.lockstep.runtime.host;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;

/**
 * Blocks of native memory, all of one size, that a {@link NativeFunction} reaches by their addresses. Any thread may
 * allocate them. They are freed when the pool is closed, or is no longer reachable.
 */
public final class BlockPool implements AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final int CACHE_LINE = 64;

    /** Memory is taken from the system in pieces of about this size. */
    private static final int CHUNK_BYTES = 96 << 10;

    private static final int CHUNKS = 32;

    /** Memory that has not been handed out yet. */
    private final class Chunk {
        private long next;
        private long end;

        synchronized long take() {
            if (next == end) {
                MemorySegment more = arena.allocate(Math.ceilDiv(CHUNK_BYTES, blockBytes) * blockBytes, CACHE_LINE);
                next = more.address();
                end = next + more.byteSize();
            }
            next += blockBytes;
            return next - blockBytes;
        }
    }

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
    private volatile int freeCount;
    private final LongAdder inUse = new LongAdder();

    /** Threads take new blocks from different chunks, so that they do not wait for each other's page faults. */
    private final Chunk[] chunks = new Chunk[CHUNKS];

    /** Makes a pool of blocks of this many {@code long}s, each of which starts a cache line. */
    @SuppressWarnings({"restricted", "MustBeClosedChecker"}) // The arena is closed with this object.
    public BlockPool(int blockWords) {
        this.blockWords = blockWords;
        blockBytes = (long) Math.ceilDiv(blockWords * Long.BYTES, CACHE_LINE) * CACHE_LINE;
        arena = Arena.ofShared();
        memory = MemorySegment.NULL.reinterpret(Long.MAX_VALUE, arena, null);
        for (int i = 0; i < chunks.length; i++) {
            chunks[i] = new Chunk();
        }
        cleanable = CLEANER.register(this, new Closer(arena));
    }

    /** Returns the address of a block, which may hold anything. */
    public long allocate() {
        inUse.increment();
        long reused = freeCount == 0 ? 0 : takeFreeBlock();
        return reused != 0 ? reused : chunks[(int) (Thread.currentThread().threadId() % chunks.length)].take();
    }

    private synchronized long takeFreeBlock() {
        int count = freeCount;
        if (count == 0) {
            return 0;
        }
        freeCount = count - 1;
        return freeBlocks[count - 1];
    }

    /** Allocates a block with the contents of another. */
    public long copyOf(long block) {
        long copy = allocate();
        MemorySegment.copy(memory, block, memory, copy, blockBytes);
        return copy;
    }

    /** Takes a block back, to be allocated again. */
    public synchronized void free(long block) {
        int count = freeCount;
        if (count == freeBlocks.length) {
            freeBlocks = Arrays.copyOf(freeBlocks, 2 * count);
        }
        freeBlocks[count] = block;
        freeCount = count + 1;
        inUse.decrement();
    }

    public long blocksInUse() {
        return inUse.sum();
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

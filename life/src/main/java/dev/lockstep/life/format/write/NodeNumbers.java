package dev.lockstep.life.format.write;

import java.util.Arrays;

/**
 * A hash table from a macrocell node's content to the number that it was written with, so that equal nodes are written
 * once. A large table that is full is cleared, unless it has been finding nodes and may still grow. Writing a node twice
 * does no harm, and this bounds the memory for a soup, in which nothing recurs.
 */
final class NodeNumbers {
    /** A slot has two words of content, and a third with the level and the number, which is 0 if the slot is free. */
    private static final int WORDS = 3;

    /** The table never takes more than an eighth of the heap. */
    private static final long MAX_SLOTS =
            Math.min(1 << 29, Long.highestOneBit(Runtime.getRuntime().maxMemory() / 8 / (WORDS * Long.BYTES)));

    /** From this size on, the table grows only if it has found a node for every few that it holds. */
    private static final int LARGE_SLOTS = 1 << 22;

    private static final int NODES_PER_HIT_TO_GROW = 8;

    /** The table is cut into chunks, because making a large array in a full heap costs a collection of the whole heap. */
    private static final int CHUNK_BITS = 15;

    private static final int CHUNK_SLOTS = 1 << CHUNK_BITS;
    private static final int MAX_CACHED_SLOTS = 1 << 20;
    private static final int MAX_PENDING = 64;

    private int slots = 1 << 8;
    private long[][] chunks = {new long[WORDS * slots]};
    private int used;
    private final int largeSlots;

    /** How many nodes have been found since the table last grew or was cleared. */
    private long hits;

    /** New branches that are not in their slots yet. Each has a quarter of at least {@link #minPendingQuarter}. */
    private final long[] pending = new long[WORDS * MAX_PENDING];

    private int pendingEnd;
    private int minPendingQuarter = Integer.MAX_VALUE;

    /** Java has no instruction that only prefetches, and the JIT drops a load whose value goes nowhere. */
    @SuppressWarnings("unused")
    private long prefetched;

    NodeNumbers() {
        this(LARGE_SLOTS);
    }

    NodeNumbers(int largeSlots) {
        this.largeSlots = largeSlots;
    }

    /** Returns one word of a branch's content, from the numbers of two quarters. It is negative if either is. */
    static long pair(int west, int east) {
        return (long) west << Integer.SIZE | east;
    }

    /** Returns the number of an equal node if there is one. Otherwise it records {@code fresh} and returns that. */
    int intern(int level, long first, long second, int fresh) {
        int slot = slotOf(level, first, second);
        int number = (int) word(slot, 2);
        if (number != 0) {
            hits++;
            return number;
        }
        set(slot, first, second, (long) level << Integer.SIZE | fresh);
        countAdded();
        return fresh;
    }

    /**
     * Does what {@link #intern} does, for a node whose quarters are numbered nodes. If one of them is the last node that
     * was numbered, then no node refers to it yet, and so this one is new. That is true of most new branches. They are
     * put into their slots in batches, so that the cache misses overlap.
     */
    int internBranch(int level, int nw, int ne, int sw, int se, int fresh) {
        int newest = Math.max(Math.max(nw, ne), Math.max(sw, se));
        if (newest != fresh - 1) {
            if (newest >= minPendingQuarter) {
                addPending();
            }
            return intern(level, pair(nw, ne), pair(sw, se), fresh);
        }
        minPendingQuarter = Math.min(minPendingQuarter, newest);
        pending[pendingEnd++] = pair(nw, ne);
        pending[pendingEnd++] = pair(sw, se);
        pending[pendingEnd++] = (long) level << Integer.SIZE | fresh;
        if (pendingEnd == pending.length) {
            addPending();
        }
        countAdded();
        return fresh;
    }

    private void countAdded() {
        if (2 * ++used > slots) {
            addPending();
            makeRoom();
        }
    }

    private void addPending() {
        long sum = 0;
        for (int at = 0; at < pendingEnd; at += WORDS) {
            sum += touch(level(pending[at + 2]), pending[at], pending[at + 1]);
        }
        prefetched = sum;
        addAll(pending, pendingEnd);
        pendingEnd = 0;
        minPendingQuarter = Integer.MAX_VALUE;
    }

    /** Adds the nodes of an array that is laid out as slots are. */
    private void addAll(long[] nodes, int end) {
        for (int at = 0; at < end; at += WORDS) {
            long entry = nodes[at + 2];
            if (entry != 0) {
                set(slotOf(level(entry), nodes[at], nodes[at + 1]), nodes[at], nodes[at + 1], entry);
            }
        }
    }

    private static int level(long entry) {
        return (int) (entry >>> Integer.SIZE);
    }

    /** Returns the number of an equal node, or 0 if there is none or it is still waiting for its slot. */
    int find(int level, long first, long second) {
        return (int) word(slotOf(level, first, second), 2);
    }

    /** Whether the table is too large to stay in the processor's cache. */
    boolean isLarge() {
        return slots > MAX_CACHED_SLOTS;
    }

    /** Loads the slots of some nodes. Nothing here waits for a load, so their cache misses overlap. */
    void prefetch(int level, long[] firsts, long[] seconds, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += touch(level, firsts[i], seconds[i]);
        }
        prefetched = sum;
    }

    /** Loads both ends of the first two slots in which a node may be. */
    private long touch(int level, long first, long second) {
        int slot = firstSlot(level, first, second);
        return word(slot, 0) + word((slot + 1) & (slots - 1), 2);
    }

    private int firstSlot(int level, long first, long second) {
        long golden = 0x9E3779B97F4A7C15L;
        long mixed = (first + level) * golden;
        mixed = (mixed ^ (mixed >>> Integer.SIZE) ^ second) * golden;
        return (int) (mixed >>> Long.numberOfLeadingZeros(slots - 1L));
    }

    /** Returns the slot that holds a node, or the free slot where it belongs. */
    private int slotOf(int level, long first, long second) {
        for (int slot = firstSlot(level, first, second); ; slot = (slot + 1) & (slots - 1)) {
            long entry = word(slot, 2);
            if (entry == 0 || (level(entry) == level && word(slot, 0) == first && word(slot, 1) == second)) {
                return slot;
            }
        }
    }

    private long word(int slot, int which) {
        return chunks[slot >>> CHUNK_BITS][WORDS * (slot & (CHUNK_SLOTS - 1)) + which];
    }

    private void set(int slot, long first, long second, long entry) {
        long[] chunk = chunks[slot >>> CHUNK_BITS];
        int at = WORDS * (slot & (CHUNK_SLOTS - 1));
        chunk[at] = first;
        chunk[at + 1] = second;
        chunk[at + 2] = entry;
    }

    private void makeRoom() {
        long[][] old = chunks;
        boolean isUseful = slots < largeSlots || hits * NODES_PER_HIT_TO_GROW >= used;
        hits = 0;
        if (slots >= MAX_SLOTS || !isUseful) {
            for (long[] chunk : old) {
                Arrays.fill(chunk, 0);
            }
            used = 0;
            return;
        }
        slots *= 2;
        chunks = new long[Math.ceilDiv(slots, CHUNK_SLOTS)][WORDS * Math.min(slots, CHUNK_SLOTS)];
        for (long[] chunk : old) {
            addAll(chunk, chunk.length);
        }
    }
}

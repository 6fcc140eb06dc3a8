package dev.lockstep.life.engine.hashlife.cpu;

import dev.lockstep.runtime.host.Workers;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * The index of a {@link RecordTable}: an open-addressed hash table with linear probing. An entry is a record's number,
 * with a <em>tag</em> of bits from its hash in the spare high bits, so that a probe seldom loads the wrong record. An
 * empty slot holds 0.
 *
 * <p>The slots lie in segments, so that several threads can allocate and clear them, and so that an index which grows
 * keeps the memory that it has.
 */
final class HashIndex {
    static final int MAX_SLOTS = Integer.MAX_VALUE - 1024;
    static final double MAX_LOAD = 0.65;

    private static final VarHandle INT = MethodHandles.arrayElementVarHandle(int[].class);
    private static final int SEGMENT_SHIFT = 20;
    private static final int SEGMENT_SLOTS = 1 << SEGMENT_SHIFT;

    private int[][] segments = {};
    private int slots;

    /** The bits of an entry that hold a record's number. */
    private int numberMask;

    int slots() {
        return slots;
    }

    /** How many records the index can take. */
    int capacity() {
        return (int) (MAX_LOAD * slots);
    }

    /** Empties the index, and gives it this many slots. No other thread may use it meanwhile. */
    void reset(int newSlots, Workers workers) {
        slots = newSlots;
        numberMask = -1 >>> Integer.numberOfLeadingZeros(capacity());
        segments = Arrays.copyOf(segments, Math.ceilDiv(slots, SEGMENT_SLOTS));
        workers.forEach(segments.length, (_, segment) -> {
            int length = Math.min(SEGMENT_SLOTS, slots - segment * SEGMENT_SLOTS);
            if (segments[segment] == null || segments[segment].length != length) {
                segments[segment] = new int[length];
            } else {
                Arrays.fill(segments[segment], 0);
            }
        });
    }

    /** The slot at which the probe for a hash starts. */
    int slotOf(long hash) {
        return (int) (((hash >>> Integer.SIZE) * slots) >>> Integer.SIZE);
    }

    int tagOf(long hash) {
        return (int) hash & ~numberMask;
    }

    int numberIn(int entry) {
        return entry & numberMask;
    }

    /** The slot that a probe tries next. The last slot is followed by the first. */
    int after(int slot) {
        return (slot + 1) & ((slot + 1 - slots) >> 31);
    }

    /** Reads a slot without synchronising. */
    int get(int slot) {
        return segments[slot >>> SEGMENT_SHIFT][slot & (SEGMENT_SLOTS - 1)];
    }

    /** Stores an entry if the slot is empty. Returns what the slot held before. */
    int putIfEmpty(int slot, int entry) {
        return (int) INT.compareAndExchange(segments[slot >>> SEGMENT_SHIFT], slot & (SEGMENT_SLOTS - 1), 0, entry);
    }

    /**
     * Moves each of a batch's probes on to the first slot that is empty or has its tag, and notes the number in that
     * slot as its candidate.
     *
     * <p>All the probes move one slot at a time, in loops without branches. A probe that enters another cache line then
     * does not hold up the others.
     */
    void probeAll(LookupBatch batch, int probes) {
        loadAll(batch.slots, batch.candidates, probes);
        int moving = checkAll(batch, probes);
        while (moving > 0) {
            moving = moveAll(batch, moving);
        }
        VarHandle.acquireFence();
    }

    /** Reads some slots. The loop does nothing else, so that the processor has many of its loads under way at once. */
    void loadAll(int[] from, int[] entries, int size) {
        int[][] all = segments;
        for (int i = 0; i < size; i++) {
            int slot = from[i];
            entries[i] = all[slot >>> SEGMENT_SHIFT][slot & (SEGMENT_SLOTS - 1)];
        }
    }

    /** Lists the probes whose first entry has another tag as pending, and returns their number. */
    private int checkAll(LookupBatch batch, int probes) {
        int[] candidates = batch.candidates;
        int[] tags = batch.tags;
        int[] pending = batch.pending;
        int mask = numberMask;
        int moving = 0;
        for (int probe = 0; probe < probes; probe++) {
            int entry = candidates[probe];
            candidates[probe] = entry & mask;
            pending[moving] = probe;
            moving += hasOtherTag(entry, tags[probe], mask);
        }
        return moving;
    }

    /** Moves the pending probes on by one slot, and returns how many are still pending. */
    private int moveAll(LookupBatch batch, int size) {
        int[] pending = batch.pending;
        int mask = numberMask;
        int moving = 0;
        for (int i = 0; i < size; i++) {
            int probe = pending[i];
            int slot = after(batch.slots[probe]);
            int entry = get(slot);
            batch.slots[probe] = slot;
            batch.candidates[probe] = entry & mask;
            pending[moving] = probe;
            moving += hasOtherTag(entry, batch.tags[probe], mask);
        }
        return moving;
    }

    /** Returns 1 if an entry is not empty and has another tag, and else 0. */
    private static int hasOtherTag(int entry, int tag, int mask) {
        return (-(entry & mask) & -(((entry ^ tag) & ~mask) >>> 1)) >>> 31;
    }

    /** Adds entries that are known to be new. Several threads may do so at once. */
    void insertAll(int[] firstSlots, int[] entries, int[] scratch, int size) {
        loadAll(firstSlots, scratch, size);
        for (int i = 0; i < size; i++) {
            int slot = firstSlots[i];
            while (get(slot) != 0 || putIfEmpty(slot, entries[i]) != 0) {
                slot = after(slot);
            }
        }
    }
}

package dev.lockstep.life.engine.hashlife.cpu;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A hash set of fixed-size records of {@code int}s, which gives each distinct record a number. Several threads can add
 * records at once. Record 0 is all zeros.
 *
 * <p>Records lie in the order in which they were added, so those that are used together are near each other. They are
 * found through an index with linear probing. An entry of the index is a record's number, with bits of its hash in the
 * spare high bits, so that a probe seldom loads the wrong record.
 */
abstract sealed class RecordTable permits BranchTable, LeafTable {
    static final VarHandle INT = MethodHandles.arrayElementVarHandle(int[].class);

    private static final int FIRST_SLOTS = 1 << 14;
    private static final int MAX_SLOTS = Integer.MAX_VALUE - 1024;

    /** An index smaller than this grows fourfold. */
    private static final int SMALL_SLOTS = 1 << 21;

    private static final double MAX_LOAD = 0.65;

    /** How many record numbers a thread reserves at a time. */
    private static final int NUMBERS_PER_CURSOR = 64;

    private static final int REINDEX_BATCH = 256;

    /** The record numbers that one thread has reserved and not yet used. */
    static final class Cursor {
        int next;
        int end;
    }

    /** The chunks that hold the records. Those from {@link #chunksUsed} on are null. */
    final int[][] chunks;

    /** The number of {@code int}s in a record. */
    final int ints;

    private int[] index;

    /** The bits of an index entry that hold a record's number. */
    private int numberMask;

    private final ChunkAllocator allocator;
    private final int perChunk;
    private final List<Cursor> cursors = new ArrayList<>();
    private int chunksUsed;
    private int count = 1;

    /**
     * Receives values that are loaded only to bring them into the cache, so that the JIT does not remove those loads.
     */
    @SuppressWarnings("unused")
    private int sink;

    RecordTable(ChunkAllocator allocator, int ints) {
        this.allocator = allocator;
        this.ints = ints;
        perChunk = allocator.chunkInts() / ints;
        chunks = new int[(int) Math.min(allocator.limit() / allocator.chunkBytes(), MAX_SLOTS / perChunk) + 1][];
        chunks[chunksUsed++] = allocator.takeChunk();
        int slots = Math.min(FIRST_SLOTS, 2 * perChunk);
        allocator.take((long) slots * Integer.BYTES);
        index = new int[slots];
        numberMask = maskFor(slots);
    }

    /** Hashes the record that starts at {@code words[at]}. The hash of record 0 must be 0. */
    abstract long hash(int[] words, int at);

    /** Whether a stored record equals the one that starts at {@code words[at]}. */
    abstract boolean holds(int number, int[] words, int at);

    /** Stores the record that starts at {@code words[at]} under a new number. */
    abstract void write(int number, int[] words, int at);

    /** The first stage of a batched lookup. It reads the index entry at which each probe starts. */
    final void loadEntries(long[] hashes, int[] entries, int size) {
        int[] slots = index;
        for (int i = 0; i < size; i++) {
            entries[i] = slots[slotOf(hashes[i], slots.length)];
        }
    }

    /**
     * The second stage. It replaces each entry with the number of the first record whose hash bits match, or with 0.
     */
    final void probeAll(long[] hashes, int[] entries, int size) {
        int[] slots = index;
        int tags = ~numberMask;
        for (int i = 0; i < size; i++) {
            int entry = entries[i];
            int hash = (int) hashes[i];
            if (Math.min(entry & ~tags, ((entry ^ hash) & tags) >>> 1) != 0) {
                int slot = slotOf(hashes[i], slots.length);
                do {
                    slot = slot + 1 == slots.length ? 0 : slot + 1;
                    entry = slots[slot];
                } while (entry != 0 && ((entry ^ hash) & tags) != 0);
            }
            entries[i] = entry & ~tags;
        }
        VarHandle.acquireFence();
    }

    /**
     * Returns the number of a record, and adds the record if it is new. Throws {@link StepAborted} if there is no room
     * for it.
     */
    final int find(int[] words, int at, long hash, Cursor cursor) {
        if (hash == 0 && holds(0, words, at)) {
            return 0;
        }
        int[] slots = index;
        int tag = (int) hash & ~numberMask;
        for (int slot = slotOf(hash, slots.length); ; slot = slot + 1 == slots.length ? 0 : slot + 1) {
            int entry = (int) INT.getAcquire(slots, slot);
            if (entry == 0) {
                if (cursor.next == cursor.end) {
                    refill(cursor);
                }
                write(cursor.next, words, at);
                entry = (int) INT.compareAndExchange(slots, slot, 0, tag | cursor.next);
                if (entry == 0) {
                    return cursor.next++;
                }
            }
            if ((entry & ~numberMask) == tag && holds(entry ^ tag, words, at)) {
                return entry ^ tag;
            }
        }
    }

    final int[] chunkOf(int number) {
        return chunks[number / perChunk];
    }

    final int offsetOf(int number) {
        return number % perChunk * ints;
    }

    /** One more than the highest record number that has been reserved. */
    final int count() {
        return count;
    }

    final long bytesFor(long records) {
        return records * ints * Integer.BYTES;
    }

    final Cursor newCursor() {
        var cursor = new Cursor();
        cursors.add(cursor);
        return cursor;
    }

    private synchronized void refill(Cursor cursor) {
        if (indexIsFull()) {
            throw StepAborted.INSTANCE;
        }
        if (count == chunksUsed * perChunk) {
            chunks[chunksUsed] = allocator.takeChunk();
            chunksUsed++;
        }
        cursor.next = count;
        count = Math.min(count + NUMBERS_PER_CURSOR, Math.min(capacity(), chunksUsed * perChunk));
        cursor.end = count;
    }

    /** How many records the index can take. */
    final int capacity() {
        return (int) (MAX_LOAD * index.length);
    }

    final boolean indexIsFull() {
        return count >= capacity();
    }

    private static int slotOf(long hash, int slots) {
        return (int) (((hash >>> Integer.SIZE) * slots) >>> Integer.SIZE);
    }

    /** Spreads a sum of products, whose low bits are poor, over the whole hash. */
    static long mix(long sum) {
        long product = (sum ^ (sum >>> Integer.SIZE)) * 0xD6E8FEB86659FD93L;
        return product ^ (product >>> Integer.SIZE);
    }

    /**
     * Keeps the JIT from removing the loads that produced a value. The condition is almost never true, so threads do
     * not contend for the store.
     */
    final void consume(int loaded) {
        if (loaded == 0x5EED1E55) {
            sink = loaded;
        }
    }

    /**
     * Enlarges the index, if the memory limit has room for it and for the records that would fill it. Returns whether
     * it did.
     */
    final boolean growIndex() {
        int slots = index.length;
        long wanted = Math.min(MAX_SLOTS - slots, slots < SMALL_SLOTS ? 3L * slots : slots);
        long room = allocator.available();
        long withRecords = (long) (room / (Integer.BYTES + MAX_LOAD * bytesFor(1))) + (chunksUsed * perChunk - count);
        int more = (int) Math.min(wanted, Math.min(withRecords, room / Integer.BYTES));
        if (more <= slots / 16) {
            return false;
        }
        allocator.take((long) more * Integer.BYTES);
        var live = allButUnused();
        index = new int[0];
        index = new int[slots + more];
        numberMask = maskFor(slots + more);
        reindex(live);
        return true;
    }

    private MarkBits allButUnused() {
        var live = MarkBits.all(count);
        for (Cursor cursor : cursors) {
            for (int number = cursor.next; number < cursor.end; number++) {
                live.clear(number);
            }
        }
        return live;
    }

    /** Moves each marked record to its rank among them. The index is then wrong until {@link #reindexAll}. */
    final void compact(MarkBits live) {
        int kept = 1;
        for (int number = live.next(1); number >= 0; number = live.next(number + 1)) {
            System.arraycopy(chunkOf(number), offsetOf(number), chunkOf(kept), offsetOf(kept), ints);
            kept++;
        }
        count = kept;
        int needed = Math.ceilDiv(count, perChunk);
        for (int chunk = needed; chunk < chunksUsed; chunk++) {
            allocator.giveBack(chunks[chunk]);
        }
        Arrays.fill(chunks, needed, chunksUsed, null);
        chunksUsed = needed;
        for (Cursor cursor : cursors) {
            cursor.next = cursor.end;
        }
    }

    final void reindexAll() {
        Arrays.fill(index, 0);
        reindex(MarkBits.all(count));
    }

    private void reindex(MarkBits live) {
        int[] slots = new int[REINDEX_BATCH];
        int[] entries = new int[REINDEX_BATCH];
        int number = live.next(1);
        while (number >= 0) {
            int size = 0;
            for (; size < REINDEX_BATCH && number >= 0; size++, number = live.next(number + 1)) {
                long hash = hash(chunkOf(number), offsetOf(number));
                slots[size] = slotOf(hash, index.length);
                entries[size] = ((int) hash & ~numberMask) | number;
            }
            enter(slots, entries, size);
        }
    }

    private void enter(int[] slots, int[] entries, int size) {
        int loaded = 0;
        for (int i = 0; i < size; i++) {
            loaded += index[slots[i]];
        }
        consume(loaded);
        for (int i = 0; i < size; i++) {
            int slot = slots[i];
            while (index[slot] != 0) {
                slot = slot + 1 == index.length ? 0 : slot + 1;
            }
            index[slot] = entries[i];
        }
    }

    private static int maskFor(int slots) {
        return -1 >>> Integer.numberOfLeadingZeros((int) (MAX_LOAD * slots));
    }
}

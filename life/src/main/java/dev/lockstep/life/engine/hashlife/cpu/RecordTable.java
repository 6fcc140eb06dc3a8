package dev.lockstep.life.engine.hashlife.cpu;

import static dev.lockstep.life.engine.hashlife.cpu.HashIndex.MAX_LOAD;
import static dev.lockstep.life.engine.hashlife.cpu.HashIndex.MAX_SLOTS;

import dev.lockstep.runtime.host.Workers;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * A hash set of fixed-size records of {@code int}s, which gives each distinct record a number. Several threads can add
 * records at once. Record 0 is all zeros.
 *
 * <p>Records lie in the order in which they were added, so those that are used together are near each other. They are
 * found through a {@link HashIndex}.
 */
abstract sealed class RecordTable permits BranchTable, LeafTable {
    private static final int FIRST_SLOTS = 1 << 14;

    /** Memory is plentiful if the limit is this many times the size of the new index. */
    private static final int PLENTY = 16;

    // A thread reserves about a thousandth of the index's capacity at a time, within these limits.
    private static final int MIN_NUMBERS_PER_CURSOR = 64;
    private static final int MAX_NUMBERS_PER_CURSOR = 2048;

    /** The number of records that is worth a thread of its own when the table is rebuilt. */
    private static final int RECORDS_PER_TASK = 1 << 13;

    private static final int REINDEX_BATCH = 512;

    /** The record numbers that one thread has reserved and not yet used. */
    static final class Cursor {
        private int next;
        private int end;

        /** Makes the object longer than a cache line, so that two threads' cursors never share one. */
        @SuppressWarnings("unused")
        private long pad0, pad1, pad2, pad3, pad4, pad5, pad6, pad7;
    }

    /** The chunks that hold the records. Those from {@link #chunksUsed} on are null. */
    final int[][] chunks;

    /** The number of {@code int}s in a record. */
    final int ints;

    final HashIndex index = new HashIndex();

    private final ChunkAllocator allocator;
    private final int perChunk;
    private final long reciprocal;
    private final int reciprocalShift;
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
        reciprocalShift = 2 * Integer.SIZE - 1 - Integer.numberOfLeadingZeros(perChunk - 1);
        reciprocal = Math.ceilDiv(1L << reciprocalShift, perChunk);
        chunks = new int[(int) Math.min(allocator.limit() / allocator.chunkBytes(), MAX_SLOTS / perChunk) + 1][];
        chunks[chunksUsed++] = allocator.takeChunk();
        int slots = Math.min(FIRST_SLOTS, 2 * perChunk);
        allocator.take((long) slots * Integer.BYTES);
        index.reset(slots, new Workers(1));
    }

    /** Hashes the record that starts at {@code words[at]}. */
    abstract long hash(int[] words, int at);

    /** Whether a stored record equals the one that starts at {@code words[at]}. */
    abstract boolean holds(int number, int[] words, int at);

    /** Stores the record that starts at {@code words[at]} under a new number. */
    abstract void write(int number, int[] words, int at);

    /**
     * Returns the number of a record that is not all zeros, and adds the record if it is new. Throws {@link
     * StepAborted} if there is no room for it.
     *
     * @param from a slot that the record's probe has reached without finding it
     */
    final int find(int[] words, int at, int from, int tag, Cursor cursor) {
        for (int slot = from; ; slot = index.after(slot)) {
            int entry = index.get(slot);
            if (entry == 0) {
                if (cursor.next == cursor.end) {
                    refill(cursor);
                }
                write(cursor.next, words, at);
                entry = index.putIfEmpty(slot, tag | cursor.next);
                if (entry == 0) {
                    return cursor.next++;
                }
            }
            VarHandle.acquireFence();
            int number = index.numberIn(entry);
            if ((entry ^ number) == tag && holds(number, words, at)) {
                return number;
            }
        }
    }

    final int[] chunkOf(int number) {
        return chunks[chunkNumber(number)];
    }

    final int offsetOf(int number) {
        return (number - chunkNumber(number) * perChunk) * ints;
    }

    /** Divides a record's number by {@link #perChunk}. The reciprocal has enough bits to be exact for any {@code int}. */
    private int chunkNumber(int number) {
        return (int) ((number * reciprocal) >>> reciprocalShift);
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

    private void refill(Cursor cursor) {
        if (reserveNumbers(cursor)) {
            allocator.allocateAhead();
        }
    }

    /** Gives a cursor more numbers. Returns whether that took another chunk. */
    private synchronized boolean reserveNumbers(Cursor cursor) {
        if (indexIsFull()) {
            throw StepAborted.INSTANCE;
        }
        boolean needsChunk = count == chunksUsed * perChunk;
        if (needsChunk) {
            chunks[chunksUsed] = allocator.takeChunk();
            chunksUsed++;
        }
        int numbers = Math.clamp(index.capacity() >> 10, MIN_NUMBERS_PER_CURSOR, MAX_NUMBERS_PER_CURSOR);
        cursor.next = count;
        count = Math.min(count + numbers, Math.min(index.capacity(), chunksUsed * perChunk));
        cursor.end = count;
        return needsChunk;
    }

    final boolean indexIsFull() {
        return count >= index.capacity();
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

    /** As many of the workers as a pass over all the records is worth. */
    final Workers worthUsing(Workers workers) {
        return new Workers(Math.clamp(count / RECORDS_PER_TASK, 1, workers.threads()));
    }

    /**
     * Enlarges the index, if the memory limit has room for it and for the records that would fill it. Returns whether
     * it did.
     *
     * @param plentifulSlots the sizes that it goes through while memory is plentiful. Otherwise it doubles.
     */
    final boolean growIndex(Workers workers, int... plentifulSlots) {
        int slots = index.slots();
        long wanted = Math.min(MAX_SLOTS, preferredSlotsAfter(slots, plentifulSlots)) - slots;
        long room = allocator.available();
        long withRecords = (long) (room / (Integer.BYTES + MAX_LOAD * bytesFor(1))) + (chunksUsed * perChunk - count);
        int more = (int) Math.min(wanted, Math.min(withRecords, room / Integer.BYTES));
        if (more <= slots / 16) {
            return false;
        }
        allocator.take((long) more * Integer.BYTES);
        reindex(slots + more, workers);
        return true;
    }

    private long preferredSlotsAfter(int slots, int[] plentifulSlots) {
        for (long larger : plentifulSlots) {
            if (larger >= 2L * slots && larger * Integer.BYTES <= allocator.limit() / PLENTY) {
                return larger;
            }
        }
        return 2L * slots;
    }

    /**
     * Moves each marked record to its rank among them, and builds the index anew.
     *
     * @param update rewrites the marked record with the given number, before it moves. Several threads call it at once.
     */
    final void compact(MarkBits live, IntConsumer update, Workers workers) {
        worthUsing(workers).forEach(chunksUsed, (_, chunk) -> compactChunk(chunk, live, update));
        int kept = 0;
        for (int chunk = 0; chunk < chunksUsed; chunk++) {
            int end = live.rank(Math.min(count, (chunk + 1) * perChunk));
            for (int moved = 0; kept < end; ) {
                int run = Math.min(end - kept, perChunk - kept % perChunk);
                System.arraycopy(chunks[chunk], moved * ints, chunkOf(kept), offsetOf(kept), run * ints);
                moved += run;
                kept += run;
            }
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
        reindex(index.slots(), workers);
    }

    /** Updates the marked records of one chunk, and moves them to its start. */
    private void compactChunk(int chunk, MarkBits live, IntConsumer update) {
        int[] words = chunks[chunk];
        int first = chunk * perChunk;
        int end = Math.min(count, first + perChunk);
        int into = 0;
        for (int number = live.next(first, end); number < end; number = live.next(number + 1, end)) {
            update.accept(number);
            System.arraycopy(words, (number - first) * ints, words, into, ints);
            into += ints;
        }
    }

    private void reindex(int slots, Workers workers) {
        var used = MarkBits.all(count);
        used.clear(0);
        for (Cursor cursor : cursors) {
            for (int number = cursor.next; number < cursor.end; number++) {
                used.clear(number);
            }
        }
        index.reset(slots, workers);
        worthUsing(workers).forEach(Math.ceilDiv(count, RECORDS_PER_TASK), (_, task) -> {
            int first = task * RECORDS_PER_TASK;
            int end = Math.min(count, first + RECORDS_PER_TASK);
            int[] firstSlots = new int[REINDEX_BATCH];
            int[] entries = new int[REINDEX_BATCH];
            int[] scratch = new int[REINDEX_BATCH];
            for (int from = first; from < end; from += REINDEX_BATCH) {
                int size = rehashAll(used, from, Math.min(end, from + REINDEX_BATCH), firstSlots, entries);
                index.insertAll(firstSlots, entries, scratch, size);
            }
        });
    }

    /** Works out the first slot and the entry of each used record in a range, and returns how many there are. */
    private int rehashAll(MarkBits used, int from, int to, int[] firstSlots, int[] entries) {
        int size = 0;
        for (int number = from; number < to; number++) {
            long hash = hash(chunkOf(number), offsetOf(number));
            firstSlots[size] = index.slotOf(hash);
            entries[size] = index.tagOf(hash) | number;
            size += used.bit(number);
        }
        return size;
    }
}

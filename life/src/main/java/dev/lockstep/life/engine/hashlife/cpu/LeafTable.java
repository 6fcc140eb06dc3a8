package dev.lockstep.life.engine.hashlife.cpu;

import dev.lockstep.life.engine.hashlife.StepPlan;
import java.util.Arrays;

/**
 * The table of leaves, which are squares of 32×32 cells. A record holds 32 rows for each plane in turn, with column x
 * in bit x. Under a rule table it holds {@link SmallLeaves} instead. Node −n is record n.
 */
final class LeafTable extends RecordTable {
    static final int LEVEL = StepPlan.LEAF_LEVEL;
    static final int SIDE = 1 << LEVEL;

    private static final int INTS_PER_CACHE_LINE = 16;

    /** The level of these leaves: {@link #LEVEL}, or that of {@link SmallLeaves}. */
    final int level;

    LeafTable(ChunkAllocator allocator, int level, int planes) {
        super(allocator, level == LEVEL ? planes * SIDE : SmallLeaves.SIDE);
        this.level = level;
    }

    /** The hash of the empty leaf is 0. */
    @Override
    long hash(int[] words, int at) {
        long even = 0;
        long odd = 0;
        for (int i = at; i < at + ints; i += 4) {
            even = Long.rotateLeft((even + pair(words, i)) * 0x9E3779B97F4A7C15L, 29);
            odd = Long.rotateLeft((odd + pair(words, i + 2)) * 0xC2B2AE3D27D4EB4FL, 31);
        }
        return mix(even + odd);
    }

    /** Joins two rows of 32 cells that lie side by side into one of 64. */
    static long join(int west, int east) {
        return Integer.toUnsignedLong(west) | (long) east << Integer.SIZE;
    }

    private static long pair(int[] words, int at) {
        return join(words[at], words[at + 1]);
    }

    /** Brings the first {@code size} records of a list into the cache. */
    void prefetchAll(int[] numbers, int size) {
        int second = Math.min(INTS_PER_CACHE_LINE, ints - 1);
        int loaded = 0;
        for (int i = 0; i < size; i++) {
            int[] chunk = chunkOf(numbers[i]);
            int at = offsetOf(numbers[i]);
            loaded += chunk[at] + chunk[at + second] + chunk[at + ints - 1];
        }
        consume(loaded);
    }

    /** Finds or adds the leaves whose rows are in the batch, and writes their node numbers. */
    void intern(LookupBatch batch, int size, int[] into) {
        int probes = 0;
        for (int i = 0; i < size; i++) {
            long hash = hash(batch.rows, i * ints);
            into[i] = 0;
            batch.positions[probes] = i;
            batch.slots[probes] = index.slotOf(hash);
            batch.tags[probes] = index.tagOf(hash);
            probes += hash == 0 && holds(0, batch.rows, i * ints) ? 0 : 1;
        }
        index.probeAll(batch, probes);
        prefetchAll(batch.candidates, probes);
        findAll(batch, probes, into);
    }

    /** Finds or adds the batch's first leaf, which is not empty, and returns its node number. */
    int internFirst(LookupBatch batch) {
        long hash = hash(batch.rows, 0);
        return -find(batch.rows, 0, index.slotOf(hash), index.tagOf(hash), batch.leaves);
    }

    private void findAll(LookupBatch batch, int probes, int[] into) {
        for (int probe = 0; probe < probes; probe++) {
            int position = batch.positions[probe];
            into[position] = -find(batch.rows, position * ints, batch.slots[probe], batch.tags[probe], batch.leaves);
        }
    }

    @Override
    boolean holds(int number, int[] rows, int from) {
        int at = offsetOf(number);
        return Arrays.equals(chunkOf(number), at, at + ints, rows, from, from + ints);
    }

    @Override
    void write(int number, int[] rows, int from) {
        System.arraycopy(rows, from, chunkOf(number), offsetOf(number), ints);
    }
}

package dev.lockstep.life.engine.hashlife.cpu;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * The table of the nodes above the leaves. A record is the quarters NW, NE, SW and SE, followed by the result.
 *
 * <p>A node's own record holds only the result of a full step. The result of any other step is kept in a <em>memo</em>:
 * a record whose four quarters are replaced by the node, a second node or 0, an id for that kind of step, and {@link
 * #MEMO}. A record of either kind whose result is wanted is called a <em>subproblem</em>.
 */
final class BranchTable extends RecordTable {
    static final int INTS = 5;
    static final int RESULT = 4;

    // These markers are not valid node numbers. A result is UNKNOWN at first, and CLAIMED while a thread computes it.
    static final int UNKNOWN = Integer.MIN_VALUE;
    static final int CLAIMED = Integer.MIN_VALUE + 1;
    static final int MEMO = Integer.MIN_VALUE + 2;

    private static final VarHandle INT = MethodHandles.arrayElementVarHandle(int[].class);

    private final int shift;
    private final int mask;

    BranchTable(ChunkAllocator allocator) {
        super(allocator, INTS);
        shift = allocator.shift();
        mask = (1 << shift) - 1;
    }

    /** How many of a record's first fields are nodes, given its fourth field. */
    static int nodeFields(int fourth) {
        return fourth == MEMO ? 2 : 4;
    }

    /** Returns 1 if a result is UNKNOWN or CLAIMED, and else 0, without a branch that the processor could mispredict. */
    static int isMissing(int result) {
        return (int) (((long) result - CLAIMED - 1) >>> 63);
    }

    /** Like {@link #chunkOf}, but without a division. */
    int[] chunk(int node) {
        return chunks[node >>> shift];
    }

    /** Like {@link #offsetOf}, but without a division. */
    int offset(int node) {
        return (node & mask) * INTS;
    }

    /**
     * Reads a quarter or the result. The read is not synchronised, so while other threads are at work a result is only
     * a hint.
     */
    int get(int node, int field) {
        return chunk(node)[offset(node) + field];
    }

    int result(int subproblem) {
        return (int) INT.getAcquire(chunk(subproblem), offset(subproblem) + RESULT);
    }

    void setResult(int subproblem, int result) {
        INT.setRelease(chunk(subproblem), offset(subproblem) + RESULT, result);
    }

    /** Claims a subproblem whose result is unknown. Returns true for exactly one thread, which must then compute it. */
    boolean claim(int subproblem) {
        return INT.compareAndSet(chunk(subproblem), offset(subproblem) + RESULT, UNKNOWN, CLAIMED);
    }

    @Override
    long hash(int[] words, int at) {
        return hash(words[at], words[at + 1], words[at + 2], words[at + 3]);
    }

    private static long hash(int nw, int ne, int sw, int se) {
        return mix(nw * 0x9E3779B97F4A7C15L
                + ne * 0xC2B2AE3D27D4EB4FL
                + sw * 0x165667B19E3779F9L
                + se * 0xA0761D6478BD642FL);
    }

    /** Finds or adds the records whose quarters are in the batch, and writes their numbers from {@code at} on. */
    void intern(LookupBatch batch, int size, int[] into, int at) {
        Arrays.fill(into, at, at + size, 0);
        int probes = hashAll(batch, size);
        index.probeAll(batch, probes);
        prefetchAll(batch.candidates, probes);
        findAll(batch, compareAll(batch, probes, into, at), into, at);
    }

    /** Starts a probe for each record that is not all zeros, and returns their number. */
    private int hashAll(LookupBatch batch, int size) {
        int[] quarters = batch.quarters;
        int probes = 0;
        for (int i = 0; i < size; i++) {
            int nw = quarters[4 * i];
            int ne = quarters[4 * i + 1];
            int sw = quarters[4 * i + 2];
            int se = quarters[4 * i + 3];
            int any = nw | ne | sw | se;
            long hash = hash(nw, ne, sw, se);
            batch.positions[probes] = i;
            batch.slots[probes] = index.slotOf(hash);
            batch.tags[probes] = index.tagOf(hash);
            probes += (any | -any) >>> 31;
        }
        return probes;
    }

    /**
     * Brings the first {@code size} records of a list into the cache. It reads both ends, as a record may span two
     * cache lines.
     */
    void prefetchAll(int[] nodes, int size) {
        int loaded = 0;
        for (int i = 0; i < size; i++) {
            int[] chunk = chunk(nodes[i]);
            int at = offset(nodes[i]);
            loaded += chunk[at] + chunk[at + RESULT];
        }
        consume(loaded);
    }

    /** Writes out each probe's candidate. Lists the probes for which it is wrong as pending, and returns their number. */
    private int compareAll(LookupBatch batch, int probes, int[] into, int at) {
        int wrong = 0;
        for (int probe = 0; probe < probes; probe++) {
            int position = batch.positions[probe];
            int candidate = batch.candidates[probe];
            int difference = difference(candidate, batch.quarters, 4 * position);
            into[at + position] = candidate;
            batch.pending[wrong] = probe;
            wrong += (difference | -difference) >>> 31;
        }
        return wrong;
    }

    /** Finishes the pending probes one by one. Most of them add a record. */
    private void findAll(LookupBatch batch, int size, int[] into, int at) {
        for (int i = 0; i < size; i++) {
            int probe = batch.pending[i];
            int position = batch.positions[probe];
            into[at + position] =
                    find(batch.quarters, 4 * position, batch.slots[probe], batch.tags[probe], batch.branches);
        }
    }

    /**
     * Like {@link #intern(LookupBatch, int, int[], int)}, but with fewer loops, which suits a small batch. It also reads the
     * records' results, and adds the positions of those that may be missing to a list.
     *
     * @param listed the length of that list so far
     * @return the length of the list
     */
    int internFew(LookupBatch batch, int size, int[] into, int[] results, int at, int[] missing, int listed) {
        for (int i = at; i != at + size; i++) {
            into[i] = 0;
            results[i] = 0;
        }
        int probes = hashAll(batch, size);
        index.probeAll(batch, probes);
        prefetchAll(batch.candidates, probes);
        int end = listed;
        for (int probe = 0; probe != probes; probe++) {
            int position = batch.positions[probe];
            int node = batch.candidates[probe];
            int result = get(node, RESULT);
            if (difference(node, batch.quarters, 4 * position) != 0) {
                node = find(batch.quarters, 4 * position, batch.slots[probe], batch.tags[probe], batch.branches);
                result = UNKNOWN;
            }
            into[at + position] = node;
            results[at + position] = result;
            missing[end] = at + position;
            end += isMissing(result);
        }
        VarHandle.acquireFence();
        return end;
    }

    int intern(int nw, int ne, int sw, int se, LookupBatch batch) {
        if ((nw | ne | sw | se) == 0) {
            return 0;
        }
        batch.put(0, nw, ne, sw, se);
        long hash = hash(batch.quarters, 0);
        return find(batch.quarters, 0, index.slotOf(hash), index.tagOf(hash), batch.branches);
    }

    @Override
    boolean holds(int node, int[] quarters, int from) {
        return difference(node, quarters, from) == 0;
    }

    private int difference(int node, int[] quarters, int from) {
        int[] chunk = chunk(node);
        int at = offset(node);
        int north = (chunk[at] ^ quarters[from]) | (chunk[at + 1] ^ quarters[from + 1]);
        return north | (chunk[at + 2] ^ quarters[from + 2]) | (chunk[at + 3] ^ quarters[from + 3]);
    }

    @Override
    void write(int node, int[] quarters, int from) {
        int[] chunk = chunk(node);
        int at = offset(node);
        chunk[at] = quarters[from];
        chunk[at + 1] = quarters[from + 1];
        chunk[at + 2] = quarters[from + 2];
        chunk[at + 3] = quarters[from + 3];
        chunk[at + RESULT] = UNKNOWN;
    }
}

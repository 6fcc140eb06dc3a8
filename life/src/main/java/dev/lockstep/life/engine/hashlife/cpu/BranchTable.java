package dev.lockstep.life.engine.hashlife.cpu;

/**
 * The table of the nodes above the leaves. A record is the quarters NW, NE, SW and SE, followed by the result.
 *
 * <p>A node's own record holds only the result of a full step. The result of any other step is kept in a <em>memo</em>:
 * a record whose four quarters are replaced by the node, 0, an id for that kind of step, and {@link #MEMO}. A record of
 * either kind whose result is wanted is called a <em>subproblem</em>.
 */
final class BranchTable extends RecordTable {
    static final int INTS = 5;
    static final int RESULT = 4;

    // These markers are not valid node numbers. A result is UNKNOWN at first, and CLAIMED while a thread computes it.
    static final int UNKNOWN = Integer.MIN_VALUE;
    static final int CLAIMED = Integer.MIN_VALUE + 1;
    static final int MEMO = Integer.MIN_VALUE + 2;

    private final int shift;
    private final int mask;

    BranchTable(ChunkAllocator allocator) {
        super(allocator, INTS);
        shift = allocator.shift();
        mask = (1 << shift) - 1;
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
        return mix(words[at] * 0x9E3779B97F4A7C15L
                + words[at + 1] * 0xC2B2AE3D27D4EB4FL
                + words[at + 2] * 0x165667B19E3779F9L
                + words[at + 3] * 0xA0761D6478BD642FL);
    }

    /** Finds or adds the records whose quarters are in the batch, and writes their numbers from {@code at} on. */
    void intern(LookupBatch batch, int size, int[] into, int at) {
        hashAll(batch.quarters, batch.hashes, size);
        loadEntries(batch.hashes, batch.candidates, size);
        probeAll(batch.hashes, batch.candidates, size);
        prefetchAll(batch.candidates, size);
        findAll(batch, size, into, at);
    }

    private void hashAll(int[] quarters, long[] hashes, int size) {
        for (int i = 0; i < size; i++) {
            hashes[i] = hash(quarters, 4 * i);
        }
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

    private void findAll(LookupBatch batch, int size, int[] into, int at) {
        int[] quarters = batch.quarters;
        for (int i = 0; i < size; i++) {
            int candidate = batch.candidates[i];
            into[at + i] = holds(candidate, quarters, 4 * i)
                    ? candidate
                    : find(quarters, 4 * i, batch.hashes[i], batch.branches);
        }
    }

    int intern(int nw, int ne, int sw, int se, LookupBatch batch) {
        batch.put(0, nw, ne, sw, se);
        return find(batch.quarters, 0, hash(batch.quarters, 0), batch.branches);
    }

    @Override
    boolean holds(int node, int[] quarters, int from) {
        int[] chunk = chunk(node);
        int at = offset(node);
        int north = (chunk[at] ^ quarters[from]) | (chunk[at + 1] ^ quarters[from + 1]);
        return (north | (chunk[at + 2] ^ quarters[from + 2]) | (chunk[at + 3] ^ quarters[from + 3])) == 0;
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

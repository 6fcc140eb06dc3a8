package dev.lockstep.life.engine.hashlife.cpu;

/**
 * The nodes above the leaves. A record is the quarters NW, NE, SW and SE, and then the result.
 *
 * <p>The result of a shorter step is kept in a <em>note</em>: a record whose quarters are the node, 0, a number that
 * stands for the step, and {@link #NOTE}. Either kind of record is a <em>question</em>, and its result the answer.
 */
final class BranchTable extends RecordTable {
    static final int INTS = 5;
    static final int RESULT = 4;

    // No node has these numbers.
    static final int UNKNOWN = Integer.MIN_VALUE;
    static final int CLAIMED = Integer.MIN_VALUE + 1;
    static final int NOTE = Integer.MIN_VALUE + 2;

    private final int shift;
    private final int mask;

    BranchTable(ChunkAllocator allowance) {
        super(allowance, INTS);
        shift = allowance.shift();
        mask = (1 << shift) - 1;
    }

    /** As {@link #chunkOf}, without a division. */
    int[] chunk(int node) {
        return chunks[node >>> shift];
    }

    /** As {@link #placeOf}, without a division. */
    int place(int node) {
        return (node & mask) * INTS;
    }

    /** A quarter or the result. Where threads are at work, a result read so is only a hint. */
    int get(int node, int field) {
        return chunk(node)[place(node) + field];
    }

    int result(int question) {
        return (int) INT.getAcquire(chunk(question), place(question) + RESULT);
    }

    void setResult(int question, int result) {
        INT.setRelease(chunk(question), place(question) + RESULT, result);
    }

    /** Whether this thread is the one that will answer a question. */
    boolean claim(int question) {
        return INT.compareAndSet(chunk(question), place(question) + RESULT, UNKNOWN, CLAIMED);
    }

    @Override
    long hash(int[] words, int at) {
        return mix(words[at] * 0x9E3779B97F4A7C15L
                + words[at + 1] * 0xC2B2AE3D27D4EB4FL
                + words[at + 2] * 0x165667B19E3779F9L
                + words[at + 3] * 0xA0761D6478BD642FL);
    }

    /** Finds or makes the records whose quarters are in the batch, and writes their numbers from {@code at} on. */
    void intern(LookupBatch batch, int size, int[] into, int at) {
        hashAll(batch.quarters, batch.hashes, size);
        loadEntries(batch.hashes, batch.candidates, size);
        probeAll(batch.hashes, batch.candidates, size);
        loadAll(batch.candidates, size);
        findAll(batch, size, into, at);
    }

    private void hashAll(int[] quarters, long[] hashes, int size) {
        for (int i = 0; i < size; i++) {
            hashes[i] = hash(quarters, 4 * i);
        }
    }

    /** Brings the first records of a list into the cache. One may lie across two lines. */
    void loadAll(int[] nodes, int size) {
        int loaded = 0;
        for (int i = 0; i < size; i++) {
            int[] chunk = chunk(nodes[i]);
            int at = place(nodes[i]);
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
        int at = place(node);
        int north = (chunk[at] ^ quarters[from]) | (chunk[at + 1] ^ quarters[from + 1]);
        return (north | (chunk[at + 2] ^ quarters[from + 2]) | (chunk[at + 3] ^ quarters[from + 3])) == 0;
    }

    @Override
    void write(int node, int[] quarters, int from) {
        int[] chunk = chunk(node);
        int at = place(node);
        chunk[at] = quarters[from];
        chunk[at + 1] = quarters[from + 1];
        chunk[at + 2] = quarters[from + 2];
        chunk[at + 3] = quarters[from + 3];
        chunk[at + RESULT] = UNKNOWN;
    }
}

// Computes the population, digest and bounding box of each distinct node of a tree, level by level from the bottom up.
// TreeMeasurer.java launches these kernels on the queue of a trace, with any number of blocks of 256 threads.
#include "store.cuh"
#include "totals.cuh"

template <class T>
DEVICE T partner(T value, int step) {
    return __shfl_xor_sync(ALL_LANES, value, step);
}

// A node's summary, with its top-left cell at (0, 0). It has room for nodes up to level 31.
struct Measure {
    u64 population, digest;
    unsigned left, top, right, bottom;

    DEVICE static Measure empty() { return {0, 0, ~0u, ~0u, 0, 0}; }

    // Adds a piece that lies at (x, y). `factor` is the digest's factor for that position.
    DEVICE void add(const Measure& piece, unsigned x, unsigned y, u64 factor) {
        if (piece.population == 0) return;
        population += piece.population;
        digest = reduce(digest + multiply(piece.digest, factor));
        left = min(left, piece.left + x);
        top = min(top, piece.top + y);
        right = max(right, piece.right + x);
        bottom = max(bottom, piece.bottom + y);
    }

    // Returns the sum of all the lanes' measures. All lanes call this together.
    DEVICE Measure sumOfWarp() const {
        Measure sum = *this;
        for (int step = LANES / 2; step != 0; step >>= 1) {
            sum = {sum.population + partner(sum.population, step), reduce(sum.digest + partner(sum.digest, step)),
                   min(sum.left, partner(sum.left, step)),         min(sum.top, partner(sum.top, step)),
                   max(sum.right, partner(sum.right, step)),       max(sum.bottom, partner(sum.bottom, step))};
        }
        return sum;
    }
};

extern "C" __global__ void measure_windows(STORE_PARAMETERS, unsigned first, unsigned count, Measure* measures) {
    __shared__ WordDigests digests;
    digests.prepare();
    const Store store = THE_STORE;
    u64 factors[4];
    UNROLLED(i, 4) factors[i] = multiply(power(DIGEST_A, i % 2 * LEAF_SIDE), power(DIGEST_B, i / 2 * LEAF_SIDE + laneIndex()));
    FOR_EACH_WARP(item, count) {
        Measure sum = Measure::empty();
        UNROLLED(i, 4) {
            const LeafRow row = LeafRow::of(store.leaf(store.quarter(queue[first + item], i % 2, i / 2)), laneIndex());
            const Word occupied = row.occupied();
            u64 digest = 0;
            UNROLLED(plane, PLANES) digest = digests.withPlane(digest, row.planes[PLANES - 1 - plane]);
            const Measure ofRow = {u64(__popc(occupied)), digest, unsigned(__ffs(occupied) - 1), 0, unsigned(32 - __clz(occupied)), 1};
            sum.add(ofRow, i % 2 * LEAF_SIDE, i / 2 * LEAF_SIDE + laneIndex(), factors[i]);
        }
        sum = sum.sumOfWarp();
        if (laneIndex() == 0) measures[first + item] = sum;
    }
}

// `half` is the side of a quarter, and `east` and `south` are the digest's factors for moving that far.
extern "C" __global__ void measure_branches(STORE_PARAMETERS, unsigned first, unsigned count, Measure* measures,
                                            unsigned half, u64 east, u64 south) {
    const Store store = THE_STORE;
    const u64 factors[4] = {1, east, south, multiply(east, south)};
    FOR_EACH_LANE(item, count) {
        if (item >= count) continue;
        Measure sum = Measure::empty();
        UNROLLED(i, 4) {
            const Node quarter = store.quarter(queue[first + item], i % 2, i / 2);
            if (quarter != 0) sum.add(measures[branches[quarter].rank], i % 2 * half, i / 2 * half, factors[i]);
        }
        measures[first + item] = sum;
    }
}

// Counts the windows that are not empty in each node of a level, for an estimate of the area that a pattern covers.
extern "C" __global__ void count_occupied(STORE_PARAMETERS, unsigned first, unsigned count, double* windows, int level) {
    const Store store = THE_STORE;
    FOR_EACH_LANE(item, count) {
        if (item >= count) continue;
        double sum = level == WINDOW_LEVEL ? 1 : 0;
        for (int i = 0; i < 4 && level > WINDOW_LEVEL; i++) {
            const Node quarter = store.quarter(queue[first + item], i % 2, i / 2);
            if (quarter != 0) sum += windows[branches[quarter].rank];
        }
        windows[first + item] = sum;
    }
}

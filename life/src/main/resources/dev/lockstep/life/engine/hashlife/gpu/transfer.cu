// Moves trees between the host and the store, and changes the size of a root. TreeUpload.java, TreeDownload.java and
// GpuHashLifeStepper.java launch these kernels, with any number of blocks of whole warps unless a kernel says otherwise.
//
// The host's leaves are this engine's windows of 64×64 cells. The host refers to a node by its place in a list, plus one,
// and to the empty node by 0.
#include "interner.cuh"

// The words of Leaf.java: 64 rows for each plane, each with its west half first.
struct HostLeaf {
    Word rows[PLANES][2 * LEAF_SIDE][2];
};

extern "C" __global__ void load_windows(STORE_PARAMETERS, const HostLeaf* windows, unsigned count, Node* loaded) {
    Interner nodes(THE_STORE);
    FOR_EACH_WARP(item, count) {
        Node quarters[4];
        UNROLLED(i, 4) {
            LeafRow row;
            UNROLLED(plane, PLANES) row.planes[plane] = windows[item].rows[plane][i / 2 * LEAF_SIDE + laneIndex()][i % 2];
            quarters[i] = nodes.leaf(row);
        }
        const Node node = nodes.branch(laneIndex() == 0, {quarters[0], quarters[1], quarters[2], quarters[3]}).node;
        if (laneIndex() == 0) loaded[item] = node;
    }
    nodes.keepSpares();
}

// `below` has the nodes that were loaded for the level below.
extern "C" __global__ void load_branches(STORE_PARAMETERS, const Quarters* places, unsigned count, Node* loaded, const Node* below) {
    Interner nodes(THE_STORE);
    const auto at = [&](unsigned place) { return place == 0 ? 0 : below[place - 1]; };
    FOR_EACH_LANE(item, count) {
        const Quarters own = item < count ? places[item] : Quarters{};
        const Node node = nodes.branch(true, {at(own.nw), at(own.ne), at(own.sw), at(own.se)}).node;
        if (item < count) loaded[item] = node;
    }
    nodes.keepSpares();
}

// The two kernels that save nodes take them from the queue of a trace.
extern "C" __global__ void save_windows(STORE_PARAMETERS, unsigned first, unsigned count, HostLeaf* windows) {
    const Store store = THE_STORE;
    FOR_EACH_WARP(item, count) {
        UNROLLED(i, 4) {
            const LeafRow row = LeafRow::of(store.leaf(store.quarter(queue[first + item], i % 2, i / 2)), laneIndex());
            UNROLLED(plane, PLANES) windows[item].rows[plane][i / 2 * LEAF_SIDE + laneIndex()][i % 2] = row.planes[plane];
        }
    }
}

// The level below starts at `firstBelow` in the queue.
extern "C" __global__ void save_branches(STORE_PARAMETERS, unsigned first, unsigned count, Quarters* places, unsigned firstBelow) {
    const auto placeOf = [&](Node node) { return node == 0 ? 0 : branches[node].rank - firstBelow + 1; };
    FOR_EACH_LANE(item, count) {
        if (item < count) {
            const Quarters own = branches[queue[first + item]].quarters;
            places[item] = {placeOf(own.nw), placeOf(own.ne), placeOf(own.sw), placeOf(own.se)};
        }
    }
}

DEVICE bool hasEmptyRing(const Store& store, const Quarters& square) {
    const Quarters nw = store.quarters(square.nw), ne = store.quarters(square.ne);
    const Quarters sw = store.quarters(square.sw), se = store.quarters(square.se);
    return (nw.nw | nw.ne | nw.sw | ne.nw | ne.ne | ne.se | sw.nw | sw.sw | sw.se | se.ne | se.sw | se.se) == 0;
}

// Puts a root's cells in the smallest square with the same centre that is four times as wide as they need, and at least
// of `minLevel`. Launch: one warp.
extern "C" __global__ void pad_root(STORE_PARAMETERS, Node root, int level, int minLevel) {
    const Store store = THE_STORE;
    Interner nodes(store);
    Quarters square = store.quarters(root);
    for (; level > WINDOW_LEVEL && hasEmptyRing(store, square); level--) square = store.middle(square);
    const int lane = laneIndex();
    for (const int wanted = max(level + 2, minLevel); level < wanted; level++) {
        const Quarters wider = {lane == 3 ? square.se : 0, lane == 2 ? square.sw : 0, lane == 1 ? square.ne : 0, lane == 0 ? square.nw : 0};
        const Node own = nodes.branch(true, wider).node;
        square = {__shfl_sync(ALL_LANES, own, 0), __shfl_sync(ALL_LANES, own, 1), __shfl_sync(ALL_LANES, own, 2), __shfl_sync(ALL_LANES, own, 3)};
    }
    root = nodes.branch(lane == 0, square).node;
    if (lane == 0) {
        status->root = root;
        status->level = level;
    }
    nodes.keepSpares();
}

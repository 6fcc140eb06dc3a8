// Marks the nodes that can be reached from some roots, and frees the others. TreeTrace.java and GpuNodeStore.java launch
// these kernels, with any number of blocks of whole warps.
//
// A trace is breadth first. Each launch of `trace` visits the branches that the previous launch put in the queue. Every
// trace has a number of its own, with which it marks nodes, so marks never need clearing.
#include "store.cuh"

// Marks a node, and queues it if it is a branch that was not marked before. All lanes call this together.
DEVICE void visit(const Store& store, Node node, unsigned mark) {
    const bool isLeaf = (node & LEAF) != 0;
    bool isNew = node != 0 && node < NOT_A_NODE;
    if (isNew) {
        // Reading first spares a much-shared node most of the atomic operations.
        unsigned* own = isLeaf ? &store.leafMarks[node & ~LEAF] : &store.branches[node].mark;
        isNew = *static_cast<volatile unsigned*>(own) != mark && atomicExch(own, mark) != mark;
    }
    takeNumber(&store.status->markedLeaves, isNew && isLeaf);
    const unsigned rank = takeNumber(&store.status->markedBranches, isNew && !isLeaf);
    if (isNew && !isLeaf) {
        store.queue[rank] = node;
        store.branches[node].rank = rank;
    }
}

// Begins a trace at a root. Launch: one warp.
extern "C" __global__ void mark_root(STORE_PARAMETERS, unsigned mark, Node root) {
    if (laneIndex() == 0) status->markedBranches = status->markedLeaves = 0;
    __syncwarp();
    visit(THE_STORE, laneIndex() == 0 ? root : 0, mark);
}

// Adds the subproblems of an unfinished step to a trace, with the results that they have.
extern "C" __global__ void mark_subproblems(STORE_PARAMETERS, unsigned mark, const Node* work, unsigned words) {
    FOR_EACH_LANE(item, words) {
        const Node subproblem = item < words ? work[item] : 0;
        visit(THE_STORE, subproblem, mark);
        visit(THE_STORE, branches[subproblem].result, mark);
    }
}

extern "C" __global__ void trace(STORE_PARAMETERS, unsigned mark, unsigned first, unsigned count, bool withResults) {
    const Store store = THE_STORE;
    FOR_EACH_LANE(item, count) {
        const Node node = item < count ? queue[first + item] : 0;
        const Quarters quarters = store.quarters(node);
        visit(store, quarters.nw, mark);
        visit(store, quarters.ne, mark);
        visit(store, quarters.se == MEMO ? 0 : quarters.sw, mark);
        visit(store, quarters.se, mark);
        if (withResults) visit(store, branches[node].result, mark);
    }
}

// Given as the mark of a sweep, this keeps every node.
constexpr unsigned KEEP_ALL = 0;

// The two sweeps rebuild a table's index, which must be clear, and its free list. Records from `written` on are in new
// memory. A branch that is kept forgets a result that is not.
extern "C" __global__ void sweep_branches(STORE_PARAMETERS, unsigned mark, unsigned written, unsigned capacity) {
    const Store store = THE_STORE;
    FOR_EACH_LANE(node, capacity) {
        bool isFree = node < capacity;
        if (node != 0 && node < written) {
            BranchRecord& record = branches[node];
            isFree = mark == KEEP_ALL ? record.quarters.north() == UNWRITTEN : record.mark != mark;
            if (!isFree) store.branchIndex.add(hashOf(record.quarters), node);
            const Node result = record.result;
            if (!isFree && mark != KEEP_ALL && result != 0 && result < NOT_A_NODE
                && (result & LEAF ? leafMarks[result & ~LEAF] : branches[result].mark) != mark) {
                record.result = UNKNOWN;
            }
        }
        if (isFree) {
            const unsigned fill = node == 0 ? 0 : UNKNOWN;
            Quarters* halves = &branches[node].quarters;
            halves[0] = {fill, fill, fill, fill};
            halves[1] = {fill, 0, 0, 0};
        }
        const unsigned place = takeNumber(&status->freeBranchCount, isFree && node != 0);
        if (isFree && node != 0) freeBranches[place] = node;
    }
}

extern "C" __global__ void sweep_leaves(STORE_PARAMETERS, unsigned mark, unsigned written, unsigned capacity) {
    const Store store = THE_STORE;
    FOR_EACH_LANE(leaf, capacity) {
        const bool isKept = leaf != 0 && leaf < written && (mark == KEEP_ALL ? leafMarks[leaf] != FREE_LEAF : leafMarks[leaf] == mark);
        const unsigned first = leaf - laneIndex();
        if (first == 0) LeafRow{}.storeIn(leaves[0]);
        // The warp hashes the kept leaves one after another, and each lane then adds its own to the index.
        u64 ownHash = 0;
        for (unsigned kept = __ballot_sync(ALL_LANES, isKept); kept != 0; kept &= kept - 1) {
            const int lane = __ffs(kept) - 1;
            const u64 hash = LeafRow::of(leaves[first + lane], laneIndex()).hashOfLeaf();
            if (lane == laneIndex()) ownHash = hash;
        }
        if (isKept) store.leafIndex.add(ownHash, leaf);
        const bool isFree = !isKept && leaf != 0 && leaf < capacity;
        const unsigned place = takeNumber(&status->freeLeafCount, isFree);
        if (isFree) {
            freeLeaves[place] = leaf;
            leafMarks[leaf] = FREE_LEAF;
        }
    }
}

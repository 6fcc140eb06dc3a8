// The work of each stage of a step. schedule.cuh says what the stages are, and in which order they come.
//
// All threads of a launch call each stage together. Java defines THREADS for a block, TEAMS and SOLVES_WHOLE_NODES.
#pragma once
#include "interner.cuh"
#include "leaf-step.cuh"
#include "schedule.cuh"

struct StageRunner {
    const Store& store;
    Interner& nodes;
    const Stage& stage;
    Node* work;

    // The result that marks a subproblem as listed in this attempt. Each attempt's claim is lower than the last one's,
    // and higher than any node, so one atomic minimum claims a subproblem unless it is solved or claimed already.
    unsigned claim;

    int phase;

    // The length of the new list, and this block's share of it in shared memory.
    unsigned *listLength, *listedByBlock;

    DEVICE void run(Node root) {
        switch (stage.kind) {
        case START: return start(root);
        case SPLIT: return split();
        case REGROUP: return regroup();
        case JOIN: return join();
        case WINDOWS: return stepWindows();
        default:
            // A long rule never gets this stage, and leaving out its two copies of the rule halves the time to compile.
            if (SOLVES_WHOLE_NODES) stepWholeNodes();
        }
    }

    DEVICE Node subproblem(unsigned i) const { return work[stage.chunk + i]; }

    DEVICE Quarters quartersOf(Node subproblem) const {
        return store.quarters(stage.hasMemos ? store.quarters(subproblem).nw : subproblem);
    }

    // Returns the results of four words that the previous stage wrote.
    DEVICE Quarters results(unsigned nw, unsigned ne, unsigned sw, unsigned se) const {
        const Quarters words = {work[nw], work[ne], work[sw], work[se]};
        if (stage.readsMiddles) return words;
        const BranchRecord* records = store.branches;
        return {records[words.nw].result, records[words.ne].result, records[words.sw].result, records[words.se].result};
    }

    // Returns the subproblem for a square's result, and lists it if nobody has yet. An inactive lane passes the empty node.
    DEVICE Node request(Interner::Found square) {
        if (stage.listedMemo != 0) square = nodes.branch(square.node != 0, {square.node, 0, stage.listedMemo, MEMO});
        const bool claimed = square.result > claim && atomicMin(&store.branches[square.node].result, claim) > claim;
        const unsigned count = __popc(__ballot_sync(ALL_LANES, claimed));
        if (count != 0) {
            const unsigned place = takeNumber(listLength, claimed);
            if (claimed) work[stage.list + place] = square.node;
            if (laneIndex() == 0) atomicAdd(listedByBlock, count);
        }
        return square.node;
    }

    DEVICE void start(Node root) {
        FOR_EACH_LANE(item, 1) {
            const Node word = request({item == 0 ? root : 0, 0});
            if (item == 0) work[0] = word;
        }
    }

    // One thread for each of the nine squares of each node. The four in the corners are the node's own quarters.
    DEVICE void split() {
        FOR_EACH_LANE(item, 9 * stage.size) {
            const bool active = item < 9 * stage.size;
            const int x = item % 3, y = item % 9 / 3;
            const bool isQuarter = ((x | y) & 1) == 0;
            const Quarters node = active ? quartersOf(subproblem(item / 9)) : Quarters{};
            const auto quarterWith = [&](int column, int row) {
                return row < 2 ? (column < 2 ? node.nw : node.ne) : (column < 2 ? node.sw : node.se);
            };
            const auto at = [&](int column, int row) { return store.quarter(quarterWith(column, row), column, row); };
            const Quarters square = {at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)};
            Node word;
            if (stage.writesMiddles) {
                word = nodes.branch(active, store.middle(square)).node;
            } else {
                const Interner::Found quarter = {quarterWith(x, y), store.branches[quarterWith(x, y)].result};
                const Interner::Found between = nodes.branch(!isQuarter, square);
                word = request(isQuarter ? quarter : between);
            }
            if (active) work[stage.nines + item] = word;
            if (item < 4 * stage.size) work[stage.fours + item] = 0;
        }
    }

    // One thread for each of the four squares of each node.
    DEVICE void regroup() {
        FOR_EACH_LANE(item, 4 * stage.size) {
            const bool active = item < 4 * stage.size;
            const unsigned first = stage.nines + item / 4 * 9 + item % 4 / 2 * 3 + item % 2;
            const Quarters square = active ? results(first, first + 1, first + 3, first + 4) : Quarters{};
            const Node word = stage.writesMiddles ? nodes.branch(active, store.middle(square)).node
                                                  : request(nodes.branch(active, square));
            if (active) work[stage.fours + item] = word;
        }
    }

    // One thread for each node.
    DEVICE void join() {
        FOR_EACH_LANE(item, stage.size) {
            const bool active = item < stage.size;
            const unsigned first = stage.fours + 4 * item;
            const Node solved = active ? subproblem(item) : 0;
            const Node result = nodes.branch(active, active ? results(first, first + 1, first + 2, first + 3) : Quarters{}).node;
            if (active) store.branches[solved].result = result;
        }
    }

    DEVICE LeafRow stepLeaves(const Quarters& window, int distance) const {
        return stepWindow(store.leaf(window.nw), store.leaf(window.ne), store.leaf(window.sw), store.leaf(window.se), distance, phase);
    }

    // One warp for each window.
    DEVICE void stepWindows() {
        FOR_EACH_WARP(item, stage.size) {
            const Node solved = subproblem(item);
            const Node result = nodes.leaf(stepLeaves(quartersOf(solved), stage.distance));
            if (laneIndex() == 0) store.branches[solved].result = result;
        }
    }

    // Solves nodes of 128×128 cells by stepping all thirteen windows of each, without looking any up. That is more work,
    // but one stage in place of five, and for a short list the stages are what takes the time. A team of nine warps
    // takes a node.
    DEVICE void stepWholeNodes() {
        __shared__ LeafRecord halfway[TEAMS][9];
        __shared__ Node resultLeaves[TEAMS][4];
        constexpr int WARPS = THREADS / LANES;
        const int warp = __shfl_sync(ALL_LANES, threadIdx.x / LANES, 0);
        for (unsigned first = blockIdx.x; first < stage.size; first += TEAMS * gridDim.x) {
            const int teams = min(TEAMS, int((stage.size - first + gridDim.x - 1) / gridDim.x));
            for (int task = warp; task < 9 * teams; task += WARPS) {
                const Quarters node = quartersOf(subproblem(first + task / 9 * gridDim.x));
                const int x = task % 3, y = task % 9 / 3;
                const auto at = [&](int column, int row) {
                    return store.quarter(row < 2 ? (column < 2 ? node.nw : node.ne) : (column < 2 ? node.sw : node.se), column, row);
                };
                stepLeaves({at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)}, stage.distance).storeIn(halfway[task / 9][task % 9]);
            }
            __syncthreads();
            for (int task = warp; task < 4 * teams; task += WARPS) {
                const LeafRecord* nw = &halfway[task / 4][task % 4 / 2 * 3 + task % 2];
                const Node leaf = nodes.leaf(stepWindow(nw[0], nw[1], nw[3], nw[4], stage.secondDistance, phase));
                if (laneIndex() == 0) resultLeaves[task / 4][task % 4] = leaf;
            }
            __syncthreads();
            if (warp == 0) {
                const bool active = laneIndex() < teams;
                const Node* leaves = resultLeaves[active ? laneIndex() : 0];
                const Node solved = active ? subproblem(first + laneIndex() * gridDim.x) : 0;
                const Node result = nodes.branch(active, {leaves[0], leaves[1], leaves[2], leaves[3]}).node;
                if (active) store.branches[solved].result = result;
            }
        }
    }
};

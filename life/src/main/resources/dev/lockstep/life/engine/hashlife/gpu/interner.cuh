// Finds nodes from their content, and adds those that are new. Any number of threads may do so at once.
//
// An index entry changes only once, from empty to full, by a 64-bit compare-and-swap. All threads that look for one node
// probe the same slots in the same order, so they all end at the same entry, and the node gets a single number. Which
// number that is depends on scheduling, but nothing else does.
//
// The compare-and-swap needs the new record's number beforehand, so each thread keeps a spare branch and each warp a spare
// leaf. Adding a node cannot fail: the host makes room before a launch, and a step stops while there is still a reserve.
#pragma once
#include "store.cuh"

struct Interner {
    // A branch, and its result as it was a moment ago.
    struct Found {
        Node node, result;
    };

    const Store store;
    unsigned spareBranch, spareLeaf;
    bool usedBranch = false, usedLeaf = false;

    // The latest places in the free lists that this thread took a spare from.
    unsigned lastBranchTaken = 0, lastLeafTaken = 0;

    // A launch may have no more threads or warps than the store has places for spares. All lanes call every function
    // together.
    DEVICE explicit Interner(const Store& store) : store(store) {
        spareBranch = store.spareBranches[threadNumber()];
        spareLeaf = store.spareLeaves[threadNumber() / LANES];
    }

    DEVICE static unsigned threadNumber() { return blockIdx.x * blockDim.x + threadIdx.x; }

    // Keeps the spares for the next launch. A kernel must end with this.
    DEVICE void keepSpares() const {
        __syncwarp();
        store.spareBranches[threadNumber()] = spareBranch;
        if (laneIndex() == 0) store.spareLeaves[threadNumber() / LANES] = spareLeaf;
    }

    // Replaces the spares that were used, and brings the new branch into the cache. A kernel calls this when it would
    // otherwise be waiting.
    DEVICE void replaceSpares() {
        takeBranch(usedBranch);
        takeLeaf(usedLeaf);
        if (usedBranch) asm volatile("prefetch.global.L2 [%0];" ::"l"(store.branches + spareBranch));
        usedBranch = usedLeaf = false;
    }

    DEVICE void takeBranch(bool needed) {
        needed &= spareBranch == 0;
        if (!__any_sync(ALL_LANES, needed)) return;
        const unsigned place = takeNumber(&store.status->takenBranches, needed);
        if (needed) spareBranch = store.freeBranches[lastBranchTaken = place];
    }

    DEVICE void takeLeaf(bool needed) {
        if (!needed || spareLeaf != 0) return;
        lastLeafTaken = __shfl_sync(ALL_LANES, takeNumber(&store.status->takenLeaves, laneIndex() == 0), 0);
        spareLeaf = store.freeLeaves[lastLeafTaken];
    }

    // Finds a branch or a memo for each lane that is active. The others get the empty node.
    //
    // The winner of a slot writes the record only afterwards, which saves a memory fence. A thread that comes in between
    // sees an UNWRITTEN record, and reads it again. The winner waits for nothing, so this is safe on any GPU.
    DEVICE Found branch(bool active, const Quarters& quarters) {
        const Index& index = store.branchIndex;
        const u64 hash = hashOf(quarters);
        unsigned slot = index.firstSlot(hash);
        Found found = {0, 0};
        for (bool searching = active && !quarters.isEmpty(); __any_sync(ALL_LANES, searching);) {
            u64 entry = searching ? index.probe(slot, hash) : 0;
            const bool adding = searching && entry == 0;
            takeBranch(adding);
            if (adding && (entry = index.tryToAdd(slot, hash, spareBranch)) == 0) {
                volatile u64* halves = reinterpret_cast<u64*>(store.branches + spareBranch);
                halves[0] = quarters.north();
                halves[1] = quarters.south();
                found = {spareBranch, UNKNOWN};
                spareBranch = 0;
                usedBranch = true;
                searching = false;
            }
            __syncwarp();
            if (searching && Index::hasTag(entry, hash)) {
                const BranchRecord* record = store.branches + Node(entry);
                const Node result = *static_cast<const volatile Node*>(&record->result);
                u64 north, south;
                do {
                    loadPair(record, north, south);
                } while (north == UNWRITTEN || south == UNWRITTEN);
                if (north == quarters.north() && south == quarters.south()) {
                    found = {Node(entry), result};
                    searching = false;
                }
            }
            slot = index.after(slot);
        }
        return found;
    }

    // Finds the leaf of which each lane has one row. Any bits can be a row, so a record cannot show that it is unwritten.
    // It is therefore written before it enters the index.
    DEVICE Node leaf(const LeafRow& row) {
        if (!__any_sync(ALL_LANES, row.occupied() != 0)) return 0;
        const Index& index = store.leafIndex;
        const u64 hash = row.hashOfLeaf();
        for (unsigned slot = index.firstSlot(hash);; slot = index.after(slot)) {
            u64 entry = __shfl_sync(ALL_LANES, laneIndex() == 0 ? index.probe(slot, hash) : 0, 0);
            if (entry == 0) {
                takeLeaf(true);
                row.storeIn(store.leaves[spareLeaf]);
                __threadfence();
                __syncwarp();
                entry = __shfl_sync(ALL_LANES, laneIndex() == 0 ? index.tryToAdd(slot, hash, spareLeaf) : 0, 0);
                if (entry == 0) {
                    const unsigned added = spareLeaf;
                    if (laneIndex() == 0) store.leafMarks[added] = NEW_LEAF;
                    spareLeaf = 0;
                    usedLeaf = true;
                    return LEAF | added;
                }
            }
            if (Index::hasTag(entry, hash) && holds(store.leaves[unsigned(entry)], row)) return LEAF | unsigned(entry);
        }
    }

    DEVICE static bool holds(const volatile LeafRecord& record, const LeafRow& row) {
        Word differences = 0;
        UNROLLED(plane, PLANES) differences |= record.rows[plane][laneIndex()] ^ row.planes[plane];
        return !__any_sync(ALL_LANES, differences != 0);
    }
};

// The layout of the node store. GpuNodeStore.java owns the memory.
//
// A node is a 32-bit number. 0 is the empty square of any level, a number with the LEAF bit is a leaf of 32×32 cells, and
// any other is a branch. Each of the two kinds has an array of records, which never move, a list of the free records, and
// an index that finds a record from its content. Record 0 of each is all zeros.
//
// Java defines PLANES.
#pragma once
#include "warp.cuh"

using Node = unsigned;

constexpr Node LEAF = 1u << 30;
constexpr int LEAF_SIDE = 32, WINDOW_LEVEL = 6;

// A word of 2^31 or more is not a node. In place of a result it is UNKNOWN, or else a claim, which says that a step has
// put this record in a list to be solved.
constexpr unsigned NOT_A_NODE = 1u << 31, UNKNOWN = ~0u;

// A branch's own record holds the result of a full step. That of any other step is kept in a memo: a record whose
// quarters are the branch, 0, an id for that kind of step, and MEMO. A record whose result is wanted is a subproblem.
constexpr unsigned MEMO = NOT_A_NODE;

struct alignas(16) Quarters {
    Node nw, ne, sw, se;

    DEVICE bool isEmpty() const { return (nw | ne | sw | se) == 0; }
    DEVICE u64 north() const { return nw | u64(ne) << 32; }
    DEVICE u64 south() const { return sw | u64(se) << 32; }
};

// A free record has this in both halves of its quarters.
constexpr u64 UNWRITTEN = ~0ull;

// A record fills one 32-byte sector of memory, so that a single access finds a branch and its result.
struct alignas(32) BranchRecord {
    Quarters quarters;
    Node result;

    // The number of the last trace that reached this branch, and its place in that trace's queue.
    unsigned mark, rank;
};

// Column x is bit x.
struct LeafRecord {
    Word rows[PLANES][LEAF_SIDE];
};

// A leaf's mark is that of the last trace that reached it, or one of these.
constexpr unsigned FREE_LEAF = 0, NEW_LEAF = 1;

// What the host reads after a launch. StoreStatus.java has the same fields.
struct Status {
    // How many entries of each free list have been taken, and how many it has.
    unsigned takenBranches, takenLeaves, freeBranchCount, freeLeafCount;

    // How many branches and leaves the current trace has reached.
    unsigned markedBranches, markedLeaves;

    // A root that a kernel has made, and its level. A step that is not finished leaves UNKNOWN.
    Node root;
    unsigned level;

    // How many words of the work area an unfinished step is using.
    unsigned workWords;

    // How many subproblems the last launch solved.
    unsigned solved;
};

DEVICE u64 mix(u64 sum) {
    const u64 product = (sum ^ sum >> 32) * 0xD6E8FEB86659FD93ull;
    return product ^ product >> 32;
}

DEVICE u64 hashOf(const Quarters& quarters) {
    return mix(quarters.nw * 0x9E3779B97F4A7C15ull + quarters.ne * 0xC2B2AE3D27D4EB4Full
               + quarters.sw * 0x165667B19E3779F9ull + quarters.se * 0xA0761D6478BD642Full);
}

// One lane's row of a leaf. All lanes call these functions together.
struct LeafRow {
    Word planes[PLANES];

    DEVICE static LeafRow of(const LeafRecord& leaf, int y) {
        LeafRow row;
        UNROLLED(plane, PLANES) row.planes[plane] = leaf.rows[plane][y];
        return row;
    }

    DEVICE void storeIn(LeafRecord& leaf) const { UNROLLED(plane, PLANES) leaf.rows[plane][laneIndex()] = planes[plane]; }

    DEVICE Word occupied() const {
        Word cells = 0;
        UNROLLED(plane, PLANES) cells |= planes[plane];
        return cells;
    }

    // Returns the hash of the whole leaf, in every lane.
    DEVICE u64 hashOfLeaf() const {
        u64 sum = laneIndex();
        UNROLLED(plane, PLANES) sum = mix(sum * 0x9E3779B97F4A7C15ull + planes[plane]);
        for (int step = LANES / 2; step != 0; step >>= 1) sum += __shfl_xor_sync(ALL_LANES, sum, step);
        return mix(sum);
    }
};

// Reads two words that another block may be writing. Each is read whole, and neither comes from a stale cache.
DEVICE void loadPair(const void* address, u64& first, u64& second) {
    asm volatile("ld.volatile.global.v2.u64 {%0, %1}, [%2];" : "=l"(first), "=l"(second) : "l"(address) : "memory");
}

// A hash table with linear probing. An entry is 0, or a record's number below 32 bits of its hash, called the tag. A
// probe starts at the beginning of a sector of four entries, so that nearly every search reads one sector only.
struct Index {
    static constexpr unsigned SECTOR = 4;

    u64* entries;
    unsigned slots;

    DEVICE unsigned firstSlot(u64 hash) const { return __umulhi(unsigned(hash >> 32), slots / SECTOR) * SECTOR; }
    DEVICE unsigned after(unsigned slot) const { return slot + 1 == slots ? 0 : slot + 1; }
    DEVICE static bool hasTag(u64 entry, u64 hash) { return unsigned(entry >> 32) == unsigned(hash); }

    // Moves `slot` on to the first entry that is empty or has the hash's tag, and returns that entry.
    DEVICE u64 probe(unsigned& slot, u64 hash) const {
        for (;; slot = after(slot | (SECTOR - 1))) {
            const unsigned first = slot & ~(SECTOR - 1);
            u64 sector[SECTOR];
            loadPair(entries + first, sector[0], sector[1]);
            loadPair(entries + first + 2, sector[2], sector[3]);
            unsigned found = SECTOR;
            u64 entry = 0;
            UNROLLED(k, SECTOR) {
                const unsigned i = SECTOR - 1 - k;
                if (first + i >= slot && (sector[i] == 0 || hasTag(sector[i], hash))) found = i, entry = sector[i];
            }
            if (found != SECTOR) {
                slot = first + found;
                return entry;
            }
        }
    }

    // Fills an empty slot and returns 0, or returns the entry that another thread put there first.
    DEVICE u64 tryToAdd(unsigned slot, u64 hash, unsigned record) const {
        return atomicCAS(entries + slot, 0ull, hash << 32 | record);
    }

    // Adds a record that is known not to be in the index.
    DEVICE void add(u64 hash, unsigned record) const {
        for (unsigned slot = firstSlot(hash); tryToAdd(slot, hash, record) != 0;) slot = after(slot);
    }
};

struct Store {
    BranchRecord* branches;
    Index branchIndex;
    unsigned* freeBranches;
    LeafRecord* leaves;
    Index leafIndex;
    unsigned* freeLeaves;
    unsigned* leafMarks;
    Status* status;

    // The free records that threads and warps keep from one launch to the next. See interner.cuh.
    unsigned *spareBranches, *spareLeaves;

    // The branches that the last trace reached, in the order in which it reached them.
    Node* queue;

    DEVICE Quarters quarters(Node branch) const { return branches[branch].quarters; }
    DEVICE LeafRecord& leaf(Node node) const { return leaves[node & ~LEAF]; }

    // Returns the quarter in a column and a row, of which only the lowest bits count.
    DEVICE Node quarter(Node branch, int x, int y) const { return (&branches[branch].quarters.nw)[2 * (y & 1) + (x & 1)]; }

    // Returns the four quarters of the middle of a square. Its own quarters must be branches.
    DEVICE Quarters middle(const Quarters& square) const {
        return {quarter(square.nw, 1, 1), quarter(square.ne, 0, 1), quarter(square.sw, 1, 0), quarter(square.se, 0, 0)};
    }
};

#define STORE_PARAMETERS                                                                                              \
    BranchRecord *branches, u64 *branchEntries, unsigned branchSlots, unsigned *freeBranches, LeafRecord *leaves,     \
        u64 *leafEntries, unsigned leafSlots, unsigned *freeLeaves, unsigned *leafMarks, Status *status,              \
        unsigned *spareBranches, unsigned *spareLeaves, Node *queue
#define THE_STORE                                                                                                     \
    Store {                                                                                                           \
        branches, {branchEntries, branchSlots}, freeBranches, leaves, {leafEntries, leafSlots}, freeLeaves, leafMarks, \
            status, spareBranches, spareLeaves, queue                                                                 \
    }

// Numbers the warps of a launch so that neighbours are in different blocks. A few items of work are then spread over as
// many multiprocessors.
DEVICE unsigned spreadWarpIndex() { return __shfl_sync(ALL_LANES, threadIdx.x / LANES * gridDim.x + blockIdx.x, 0); }

DEVICE unsigned warpCount() { return gridDim.x * (blockDim.x / LANES); }

// A loop that gives each of `count` items to one warp.
#define FOR_EACH_WARP(item, count) for (unsigned item = spreadWarpIndex(); item < (count); item += warpCount())

// A loop that gives each of `count` items to one thread. A warp stays together, so its last lanes may get an item that is
// past the end.
#define FOR_EACH_LANE(item, count) \
    for (unsigned item = spreadWarpIndex() * LANES + laneIndex(); item - laneIndex() < (count); item += warpCount() * LANES)

// Adds one to a counter for each lane that asks, with a single atomic operation, and gives each of those lanes a
// different one of the values that the counter passed. All lanes call this together.
DEVICE unsigned takeNumber(unsigned* counter, bool asks) {
    const unsigned asking = __ballot_sync(ALL_LANES, asks);
    unsigned first = 0;
    if (laneIndex() == 0 && asking != 0) first = atomicAdd(counter, __popc(asking));
    return __shfl_sync(ALL_LANES, first, 0) + __popc(asking & lowBits(laneIndex()));
}

// How a sparse universe lies in GPU memory. Lattice.java and Pool.java are the host's side of this.
//
// The grid is cut into tiles of SIDE x SIDE cells. A tile that holds cells has two copies of them: pass p reads copy
// p % 2 and writes the other. A hash table finds a tile by its place. It also has slots, without a tile, for the empty
// places beside tiles, so that these can be woken too. Slots are only added, until a sweep makes the table anew.
//
// A pass steps only the places on its list. It compares what it makes with what it overwrites, the state of two passes
// before, and lists for the next pass every place within HALO cells of a difference. Any other place would only make
// again what its other copy holds, provided that the pass is like the one before last. Otherwise `wake_all` comes first.
//
// Java defines SIDE, PLANES, HALO, SLOTS_FOR_A_TILE and THREADS.
#pragma once
#include "warp.cuh"

constexpr int ROW_WORDS = SIDE / 32;

// Bit i of word j is the cell in column 32 * j + i. Cells past the end of the grid are 0.
struct alignas(ROW_WORDS * sizeof(Word)) Row {
    Word word[ROW_WORDS];
};

// A free tile is all zeros, so a warp can take one while others read it as their neighbour.
struct alignas(32) Tile {
    Row rows[2][PLANES][SIDE];
    u64 key;
};

// No place has the key 0.
DEVICE u64 keyOf(unsigned column, unsigned row) { return ~(u64(row) << 32 | column); }
DEVICE unsigned columnOf(u64 key) { return unsigned(~key); }
DEVICE unsigned rowOf(u64 key) { return unsigned(~key >> 32); }

struct Slot {
    u64 key;
    Tile* tile;
    u64 listedFor;  // The last pass on whose list it was put.
};

struct alignas(32) Status {
    u64 haltedAt;        // The pass that could not get a tile, or 0. Nothing runs after it.
    int freeTiles;
    int outOfRange;      // Whether that was because the pattern has reached the end of the coordinates.
    unsigned listed[3];  // The length of the list of pass p is at p % 3.
};

// All that is known about the tiles, in one buffer. A tile has at most SLOTS_FOR_A_TILE places within reach, and only
// those in the corners of a torus have that many, so the table is never full.
struct Directory {
    Status* status;
    Slot* slots;
    Tile** freeTiles;
    unsigned* lists;
    unsigned size;

    DEVICE Directory(Status* buffer, unsigned capacity) : status(buffer), size(capacity * SLOTS_FOR_A_TILE) {
        slots = reinterpret_cast<Slot*>(status + 1);
        freeTiles = reinterpret_cast<Tile**>(slots + size);
        lists = reinterpret_cast<unsigned*>(freeTiles + capacity);
    }

    DEVICE unsigned* list(u64 pass) const { return lists + pass % 2 * size; }

    // All lanes call this together, and get one answer.
    DEVICE bool halted() const { return __any_sync(ALL_LANES, status->haltedAt != 0); }

    DEVICE unsigned home(u64 key) const {
        key *= 0x9E3779B97F4A7C15;
        return __umulhi(unsigned((key ^ key >> 32) * 0xD6E8FEB86659FD93 >> 32), size);
    }

    DEVICE unsigned after(unsigned slot) const { return slot + 1 == size ? 0 : slot + 1; }

    // It may miss a tile that is added during this launch, whose current copy is empty anyway.
    DEVICE Tile* find(u64 key) const {
        for (unsigned slot = home(key);; slot = after(slot)) {
            const u64 found = slots[slot].key;
            Tile* const tile = slots[slot].tile;
            if (found == 0) return nullptr;
            if (found == key) return tile;
        }
    }

    DEVICE unsigned findOrAdd(u64 key) const {
        for (unsigned slot = home(key);; slot = after(slot)) {
            u64 found = slots[slot].key;
            if (found == 0) found = atomicCAS(&slots[slot].key, 0, key);
            if (found == 0 || found == key) return slot;
        }
    }

    DEVICE void wake(u64 key, u64 pass) const {
        const unsigned slot = findOrAdd(key);
        if (atomicExch(&slots[slot].listedFor, pass) != pass) list(pass)[atomicAdd(&status->listed[pass % 3], 1)] = slot;
    }
};

// For kernels whose warps take the tiles of a block of the pool in turn. A lane has every 32nd row.
#define EACH_TILE(i, count) for (unsigned i = warpIndex(); i < (count); i += gridDim.x * (THREADS / LANES))
#define EACH_ROW(y) for (int y = laneIndex(); y < SIDE; y += LANES)

// The cells of a row that are not in state 0.
DEVICE Row occupied(const Tile& tile, int copy, int y) {
    Row cells = {};
    UNROLLED(plane, PLANES) {
        const Row row = tile.rows[copy][plane][y];
        UNROLLED(j, ROW_WORDS) cells.word[j] |= row.word[j];
    }
    return cells;
}

// All lanes call this together.
DEVICE u64 sharedKey(const Tile& tile) { return __shfl_sync(ALL_LANES, tile.key, 0); }

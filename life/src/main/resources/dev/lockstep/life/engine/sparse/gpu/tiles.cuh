// How a sparse universe lies in GPU memory. TileShape.java, TileLattice.java and TilePool.java are the host's side of
// this.
//
// The grid is cut into tiles of SIDE x SIDE cells. A tile has two copies of its cells: pass p reads copy p % 2 and
// writes the other. A hash table finds a tile by its position. It also has slots without a tile, for the empty
// positions beside tiles, so that these can be woken too. Slots are never removed, until a sweep rebuilds the table.
//
// A pass steps only the positions on its list. It compares its result with the copy that it overwrites, which is two
// passes old, and lists for the next pass every position within HALO cells of a difference. Any other position would
// only compute again what its other copy already holds. That is true only if the pass has the same length and phase as
// the pass before last. Otherwise `wake_all` must run first.
//
// Java defines SIDE, PLANES, HALO, SLOTS_PER_TILE and THREADS.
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

// The key 0 marks a free slot or tile. No position that is in use has it.
DEVICE u64 keyOf(unsigned column, unsigned row) { return ~(u64(row) << 32 | column); }
DEVICE unsigned columnOf(u64 key) { return unsigned(~key); }
DEVICE unsigned rowOf(u64 key) { return unsigned(~key >> 32); }

struct Slot {
    u64 key;
    Tile* tile;
    u64 listedFor;  // The last pass on whose list it was put.
};

struct alignas(32) Status {
    u64 abortedPass;        // The pass that got no tile, or 0. Nothing runs after it.
    int freeTiles;
    int outOfRange;      // Set if it was aborted at the end of the coordinates.
    unsigned listed[3];  // The length of the list of pass p is at p % 3.
};

// The status, the hash table, the free tiles and the lists of awake positions, all in one buffer. A tile has at most
// SLOTS_PER_TILE positions within reach, and only the tiles in the corners of a torus have that many, so the table is
// never full.
struct Directory {
    Status* status;
    Slot* slots;
    Tile** freeTiles;
    unsigned* lists;
    unsigned size;

    DEVICE Directory(Status* buffer, unsigned capacity) : status(buffer), size(capacity * SLOTS_PER_TILE) {
        slots = reinterpret_cast<Slot*>(status + 1);
        freeTiles = reinterpret_cast<Tile**>(slots + size);
        lists = reinterpret_cast<unsigned*>(freeTiles + capacity);
    }

    DEVICE unsigned* list(u64 pass) const { return lists + pass % 2 * size; }

    // Whether a pass has been aborted. All lanes call this together, and get the same answer.
    DEVICE bool aborted() const { return __any_sync(ALL_LANES, status->abortedPass != 0); }

    DEVICE unsigned home(u64 key) const {
        key *= 0x9E3779B97F4A7C15;
        return __umulhi(unsigned((key ^ key >> 32) * 0xD6E8FEB86659FD93 >> 32), size);
    }

    DEVICE unsigned after(unsigned slot) const { return slot + 1 == size ? 0 : slot + 1; }

    // Finds a tile. It may miss one that is added during this launch, which does no harm: that tile's current copy is
    // empty.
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

// Loops for kernels whose warps take the tiles of a chunk of the pool in turn. A lane has every 32nd row.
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

// Reads a tile's key, so that the compiler knows that all lanes have the same value. All lanes call this together.
DEVICE u64 sharedKey(const Tile& tile) { return __shfl_sync(ALL_LANES, tile.key, 0); }

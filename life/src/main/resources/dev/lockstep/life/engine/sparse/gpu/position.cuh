// Finds the cells and tiles around a tile's position, across the edges of the grid.
//
// Along a bounded axis, the last tile may be short. If the edges are joined and that tile is shorter than HALO, the
// tiles on either side of it see each other, so a neighbour can be up to two tiles away. Each of the first 25 lanes is
// responsible for one of those 5 x 5 positions.
#pragma once
#include "tiles.cuh"

constexpr int AROUND = 5;

// A width or height of 0 means that the grid is unbounded along that axis.
struct Grid {
    int width, height;
    bool joined;
};

// Where a cell lies along one axis: how many tiles away, at which offset in that tile, and how many cells remain from
// there.
struct CellLocation {
    static constexpr int NOWHERE = 3;
    int tiles, offset, remaining;
};

// A tile's surroundings along one axis.
struct Axis {
    unsigned index, count;
    int length;
    bool joined;
    int before, own, after;  // The number of cells in the previous tile, this one and the next.

    DEVICE Axis(unsigned index, int length, bool joined)
        : index(index), count((unsigned(length) + SIDE - 1) / SIDE), length(length), joined(joined && length != 0) {
        before = cellsIn(moved(-1));
        own = cellsIn(index);
        after = cellsIn(moved(1));
    }

    DEVICE unsigned moved(int tiles) const { return joined ? (index + tiles + 2 * count) % count : index + tiles; }

    DEVICE int cellsIn(unsigned tile) const {
        return length == 0 ? SIDE : tile < count ? min(SIDE, length - int(tile) * SIDE) : 0;
    }

    // Whether a tile here would have a neighbour whose coordinate does not fit in a key.
    DEVICE bool outOfRange() const { return length == 0 && (index == 0 || index >= ~1u); }

    DEVICE bool reaches(int tiles) const {
        const int next = tiles < 0 ? before : after;
        return tiles == 0 || (next > 0 && (abs(tiles) == 1 || (abs(tiles) == 2 && joined && next < HALO)));
    }

    // Whether the window's cells come from three consecutive tiles at the usual offsets, with no seam to handle.
    DEVICE bool isPlain() const { return !joined || (before == SIDE && own == SIDE && after >= HALO); }

    // Locates the cell at a position that counts from this tile's first cell, and is at least -HALO.
    DEVICE CellLocation locate(int position) const {
        if (length == 0) return {(position + SIDE) / SIDE - 1, position & (SIDE - 1), SIDE - (position & (SIDE - 1))};
        if (position >= own + HALO) return {CellLocation::NOWHERE, 0, SIDE};
        if (joined && count == 1) position = (position + HALO * own) % own;
        if (position < -before) return {-2, position + before + SIDE, -before - position};
        if (position < 0) return {-1, position + before, -position};
        if (position < own) return {0, position, own - position};
        if (position < own + after) return {1, position - own, own + after - position};
        return {2, position - own - after, SIDE};
    }
};

// A tile has 3 x 3 zones, which say which neighbours see a change. Along each axis, zone 0 is the first HALO cells,
// zone 1 is the whole tile, and zone 2 is the last HALO cells. In a set of zones, bit 3 * j + i is zone i across and
// zone j down.
constexpr unsigned WHOLE_TILE = 1 << 4;

struct TilePosition {
    Axis x, y;

    DEVICE TilePosition(u64 key, Grid grid)
        : x(columnOf(key), grid.width, grid.joined), y(rowOf(key), grid.height, grid.joined) {}

    // The lane that is responsible for a neighbouring position. For a row that is NOWHERE, it is a lane that has no
    // tile.
    DEVICE static int laneOf(int across, int down) { return (down + 2) * AROUND + across + 2; }

    DEVICE static int across() { return laneIndex() % AROUND - 2; }
    DEVICE static int down() { return laneIndex() / AROUND - 2; }
    DEVICE bool hasNeighbour() const { return x.reaches(across()) && y.reaches(down()); }
    DEVICE u64 neighbour() const { return keyOf(x.moved(across()), y.moved(down())); }

    // Returns the set of zones in which a row has a bit set.
    DEVICE unsigned zonesOf(Row bits, int row) const {
        Word any = 0, last = 0;
        UNROLLED(j, ROW_WORDS) {
            any |= bits.word[j];
            last |= bits.word[j] & ~lowBits(x.own - HALO - 32 * j);
        }
        const unsigned zones = ((bits.word[0] & lowBits(HALO)) != 0) | (any != 0) << 1 | (last != 0) << 2;
        return (row < HALO ? zones : 0) | zones << 3 | (row >= y.own - HALO ? zones << 6 : 0);
    }

    // Lists for a pass the positions that see any lane's zones. All lanes call this together.
    DEVICE void wake(const Directory& directory, unsigned zones, u64 pass) const {
        for (int step = 16; step != 0; step >>= 1) zones |= __shfl_xor_sync(ALL_LANES, zones, step);
        const int facing = 3 * (min(max(down(), -1), 1) + 1) + min(max(across(), -1), 1) + 1;
        if (hasNeighbour() && (zones >> facing & 1)) directory.wake(neighbour(), pass);
        __syncwarp();
    }
};

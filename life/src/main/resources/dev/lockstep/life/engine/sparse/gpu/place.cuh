// What lies around a tile.
//
// Along a side of the grid that ends, the last tile may be short. If the ends are joined and it is shorter than HALO,
// the tiles on either side of it see each other, so a neighbour is up to two tiles away. Each of the first 25 lanes
// looks after one of those 5 x 5 places.
#pragma once
#include "tiles.cuh"

constexpr int AROUND = 5;

// A length of 0 has no end.
struct Grid {
    int width, height;
    bool joined;
};

// A cell along one axis: how many tiles away it is, where in that tile, and how many cells follow from it on.
struct Spot {
    static constexpr int NOWHERE = 3;
    int tiles, offset, room;
};

// A tile's surroundings along one axis.
struct Axis {
    unsigned index, count;
    int length;
    bool joined;
    int before, own, after;  // The cells in the tile before, in this one, and in the next.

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

    // Whether a tile here would have a neighbour that has no key.
    DEVICE bool outOfRange() const { return length == 0 && (index == 0 || index >= ~1u); }

    DEVICE bool reaches(int tiles) const {
        const int next = tiles < 0 ? before : after;
        return tiles == 0 || (next > 0 && (abs(tiles) == 1 || (abs(tiles) == 2 && joined && next < HALO)));
    }

    // Whether the cells within reach are those of three whole tiles in a row.
    DEVICE bool isPlain() const { return !joined || (before == SIDE && own == SIDE && after >= HALO); }

    // The cell at a position from -HALO on, counted from this tile's first.
    DEVICE Spot locate(int position) const {
        if (length == 0) return {(position + SIDE) / SIDE - 1, position & (SIDE - 1), SIDE - (position & (SIDE - 1))};
        if (position >= own + HALO) return {Spot::NOWHERE, 0, SIDE};
        if (joined && count == 1) position = (position + HALO * own) % own;
        if (position < -before) return {-2, position + before + SIDE, -before - position};
        if (position < 0) return {-1, position + before, -position};
        if (position < own) return {0, position, own - position};
        if (position < own + after) return {1, position - own, own + after - position};
        return {2, position - own - after, SIDE};
    }
};

// A set of zones has bit 3 * j + i for the zone that is first, anywhere or last (0, 1, 2) across (i) and down (j). First
// and last mean within HALO cells of that end of the tile.
constexpr unsigned WHOLE_TILE = 1 << 4;

struct Place {
    Axis x, y;

    DEVICE Place(u64 key, Grid grid) : x(columnOf(key), grid.width, grid.joined), y(rowOf(key), grid.height, grid.joined) {}

    // The lane that looks after a place. For a row that is nowhere, it is one that has none.
    DEVICE static int laneOf(int across, int down) { return (down + 2) * AROUND + across + 2; }

    DEVICE static int across() { return laneIndex() % AROUND - 2; }
    DEVICE static int down() { return laneIndex() / AROUND - 2; }
    DEVICE bool hasNeighbour() const { return x.reaches(across()) && y.reaches(down()); }
    DEVICE u64 neighbour() const { return keyOf(x.moved(across()), y.moved(down())); }

    // The zones in which a row has a bit set.
    DEVICE unsigned zonesOf(Row bits, int row) const {
        Word any = 0, last = 0;
        UNROLLED(j, ROW_WORDS) {
            any |= bits.word[j];
            last |= bits.word[j] & ~lowBits(x.own - HALO - 32 * j);
        }
        const unsigned zones = ((bits.word[0] & lowBits(HALO)) != 0) | (any != 0) << 1 | (last != 0) << 2;
        return (row < HALO ? zones : 0) | zones << 3 | (row >= y.own - HALO ? zones << 6 : 0);
    }

    // Lists the places that see the zones of any lane. All lanes call this together.
    DEVICE void wake(const Directory& directory, unsigned zones, u64 pass) const {
        for (int step = 16; step != 0; step >>= 1) zones |= __shfl_xor_sync(ALL_LANES, zones, step);
        const int facing = 3 * (min(max(down(), -1), 1) + 1) + min(max(across(), -1), 1) + 1;
        if (hasNeighbour() && (zones >> facing & 1)) directory.wake(neighbour(), pass);
        __syncwarp();
    }
};

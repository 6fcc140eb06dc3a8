// Draws a tree on a canvas. TreeDrawer.java launches these kernels, with any number of blocks of whole warps.
//
// The view is covered with a grid of nodes of one level, called units. Close up a unit is a window, whose cells are drawn.
// Further out it has the size of a pixel. It then overlaps up to four pixels, because the tree need not line up with them,
// and the pixel boundaries cut it into four corners. CornerCounts.java explains how those are counted from the bottom up.
#include "canvas.cuh"
#include "store.cuh"

// The share of a node's area that the cells in each corner cover, in the order NW, NE, SW, SE.
struct Corners {
    double density[4];
};

// The units in view, which lie within 2×2 nodes that are `height` levels above them. The first unit is in column `left`
// and row `top` of the north-west one.
struct UnitGrid {
    Quarters covering;
    int height;
    unsigned left, top, across, down;

    DEVICE unsigned count() const { return across * down; }

    DEVICE Node unit(const Store& store, unsigned i) const {
        const unsigned x = left + i % across, y = top + i / across;
        Node node = y >> height ? (x >> height ? covering.se : covering.sw) : (x >> height ? covering.ne : covering.nw);
        for (int bit = height - 1; bit >= 0 && node != 0; bit--) node = store.quarter(node, x >> bit, y >> bit);
        return node;
    }
};

#define GRID_PARAMETERS \
    Node nw, Node ne, Node sw, Node se, int height, unsigned left, unsigned top, unsigned unitsAcross, unsigned unitsDown
#define THE_GRID {{nw, ne, sw, se}, height, left, top, unitsAcross, unitsDown}

// Returns the cells of a row that are in a state that the pass counts.
DEVICE Word countedCells(const LeafRow& row, u64 counted) {
    if (!skipsTrails<PLANES>(counted)) return row.occupied();
    return cellsInStates<PLANES>(counted, [&](int plane) { return row.planes[plane]; });
}

// The canvas's axes count from the top-left cell of the first unit.
extern "C" __global__ void draw_windows(STORE_PARAMETERS, GRID_PARAMETERS, CANVAS_PARAMETERS) {
    const Store store = THE_STORE;
    const UnitGrid grid = THE_GRID;
    const Canvas canvas = THE_CANVAS;
    FOR_EACH_WARP(item, grid.count()) {
        const Node window = grid.unit(store, item);
        for (int i = 0; i < 4 && window != 0; i++) {
            const LeafRow row = LeafRow::of(store.leaf(store.quarter(window, i % 2, i / 2)), laneIndex());
            const i64 x = (item % grid.across * 2 + i % 2) * LEAF_SIDE;
            const i64 pixelRow = canvas.rows.pixel((item / grid.across * 2 + i / 2) * LEAF_SIDE + laneIndex());
            for (Word rest = countedCells(row, counted); rest != 0;) {
                const int bit = __ffs(rest) - 1;
                const Word inPixel = rest & lowBits(bit + int(canvas.columns.run(x + bit)));
                unsigned state = 0;
                UNROLLED(plane, PLANES) state |= (row.planes[plane] >> bit & 1) << plane;
                canvas.add(canvas.columns.pixel(x + bit), pixelRow, canvas.level() == 0 ? state : __popc(inPixel));
                rest ^= inPixel;
            }
        }
    }
}

// The two kernels that count corners take their nodes from the queue of a trace. A window is cut after `west` columns
// and `north` rows.
extern "C" __global__ void count_windows(STORE_PARAMETERS, unsigned first, unsigned count, Corners* corners, int west, int north,
                                         u64 counted) {
    const Store store = THE_STORE;
    FOR_EACH_WARP(item, count) {
        // The four counts, in 16 bits each.
        u64 counts = 0;
        UNROLLED(i, 4) {
            const LeafRow row = LeafRow::of(store.leaf(store.quarter(queue[first + item], i % 2, i / 2)), laneIndex());
            const Word cells = countedCells(row, counted);
            const Word inWest = cells & lowBits(west - i % 2 * LEAF_SIDE);
            counts += u64(__popc(inWest) | __popc(cells ^ inWest) << 16) << (i / 2 * LEAF_SIDE + laneIndex() < north ? 0 : 32);
        }
        for (int step = LANES / 2; step != 0; step >>= 1) counts += __shfl_xor_sync(ALL_LANES, counts, step);
        if (laneIndex() < 4) {
            corners[first + item].density[laneIndex()] = double(counts >> 16 * laneIndex() & 0xFFFF) / (4 * LEAF_SIDE * LEAF_SIDE);
        }
    }
}

// The cuts pass through the quarters in column `cutColumn` and row `cutRow`.
extern "C" __global__ void count_branches(STORE_PARAMETERS, unsigned first, unsigned count, Corners* corners, int cutColumn, int cutRow) {
    // A density stops falling here, so that a lone cell never rounds to nothing.
    constexpr double MIN_DENSITY = 1e-300;
    const Store store = THE_STORE;
    FOR_EACH_LANE(item, count) {
        if (item >= count) continue;
        Corners sum = {};
        UNROLLED(i, 4) {
            const Node quarter = store.quarter(queue[first + item], i % 2, i / 2);
            const Corners own = quarter == 0 ? Corners{} : corners[branches[quarter].rank];
            UNROLLED(k, 4) {
                const int corner = 2 * (i / 2 == cutRow ? k / 2 : i / 2) + (i % 2 == cutColumn ? k % 2 : i % 2);
                const double share = own.density[k] > 0 ? fmax(own.density[k] / 4, MIN_DENSITY) : 0;
                UNROLLED(target, 4) sum.density[target] += target == corner ? share : 0;
            }
        }
        corners[first + item] = sum;
    }
}

// The first unit's north-west corner is in the pixel (column, row). Its other corners are `eastStep` and `southStep`
// pixels on, which is 1 unless a pixel is larger than the whole tree. A density times 2^scale is a count on the canvas.
extern "C" __global__ void draw_corners(STORE_PARAMETERS, GRID_PARAMETERS, CANVAS_PARAMETERS, const Corners* corners,
                                        int column, int row, int eastStep, int southStep, int scale) {
    const UnitGrid grid = THE_GRID;
    const Canvas canvas = THE_CANVAS;
    FOR_EACH_LANE(item, grid.count()) {
        const Node unit = item < grid.count() ? grid.unit(THE_STORE, item) : 0;
        for (int i = 0; i < 4 && unit != 0; i++) {
            const double density = corners[branches[unit].rank].density[i];
            canvas.add(column + int(item % grid.across) + i % 2 * eastStep, row + int(item / grid.across) + i / 2 * southStep,
                       density > 0 ? u64(fmax(scalbn(density, scale), 1.0)) : 0);
        }
    }
}

// The canvas that an engine's kernel draws on. GpuCanvas.java and PixelAxis.java are its host side.
//
// Each pixel has a count, which is 0 before a drawing. At level 0 a kernel adds the cell's state to it, and at any
// other level the number of cells in the states that the pass counts. DrawingPass.java explains the passes.
#pragma once
#include "warp.cuh"

// Returns whether a pass leaves out some states other than 0. `counted` has a bit for each state that it counts, or is 0
// if it counts them all. With one plane the compiler knows the answer, so two-state rules pay nothing for the question.
template <int PLANE_COUNT>
DEVICE bool skipsTrails(u64 counted) {
    return PLANE_COUNT > 1 && counted != 0;
}

// Returns the cells whose state has its bit set in `states`. `planeOf` gives the word of each plane.
template <int PLANE_COUNT, typename PlaneOf>
DEVICE Word cellsInStates(u64 states, PlaneOf planeOf) {
    Word words[PLANE_COUNT];
    UNROLLED(plane, PLANE_COUNT) words[plane] = planeOf(plane);
    Word cells = 0;
#pragma unroll 1
    for (u64 rest = states; rest != 0; rest &= rest - 1) {
        const int state = __ffsll(i64(rest)) - 1;
        Word equal = ~0u;
        UNROLLED(plane, PLANE_COUNT) equal &= (state >> plane & 1) != 0 ? words[plane] : ~words[plane];
        cells |= equal;
    }
    return cells;
}

// Maps an engine's columns, or its rows, to pixels.
struct PixelAxis {
    i64 first, offset;
    int shift, pixels;

    DEVICE i64 pixel(i64 cell) const { return first + ((cell + offset) >> shift); }

    // The first cell of a pixel. The pixel must be near the engine's cells, or this overflows.
    DEVICE i64 cell(i64 pixel) const { return (pixel - first) * (1ll << shift) - offset; }

    DEVICE bool meets(i64 cell, int count) const { return pixel(cell + count - 1) >= 0 && pixel(cell) < pixels; }

    // How many cells, from this one on, lie in the same pixel.
    DEVICE i64 run(i64 cell) const { return (1ll << shift) - ((cell + offset) & ((1ll << shift) - 1)); }
};

struct Canvas {
    u64* counts;
    int pitch;
    PixelAxis columns, rows;

    DEVICE int level() const { return columns.shift; }

    DEVICE void add(i64 column, i64 row, u64 cells) const {
        if (cells != 0 && u64(column) < columns.pixels && u64(row) < rows.pixels) {
            atomicAdd(&counts[row * pitch + column], cells);
        }
    }
};

#define CANVAS_PARAMETERS                                                                                          \
    u64 *counts, int pitch, int shift, i64 firstColumn, i64 columnOffset, int across, i64 firstRow, i64 rowOffset, \
        int down, u64 counted
#define THE_CANVAS {counts, pitch, {firstColumn, columnOffset, shift, across}, {firstRow, rowOffset, shift, down}}

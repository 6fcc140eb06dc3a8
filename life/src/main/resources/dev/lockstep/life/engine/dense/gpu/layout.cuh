// How a board lies in GPU memory. BoardLayout.java is the host's side of this.
//
// The board is cut into 32 horizontal slabs of slabRows rows, and the slabs are laid on top of each other: bit b of the
// word at (x, r) is the cell at (x, b * slabRows + r). A cell's eight neighbours are then the same bit of the eight
// neighbouring words, so a step needs no shifts, which would compete with the rule's gates for the integer pipe.
//
// There are MARGIN more words on all four sides, for which the same formula holds. Before a pass, `fill_margins` fills
// them, and any bits past the board's last row, with the cells that belong there. A row holds its planes one after
// another, and each starts at a multiple of ALIGNMENT words.
#pragma once
#include "warp.cuh"

constexpr int SLABS = 32;

struct Layout {
    int width, height, slabRows, planes;

    // The distance in words from one plane of a row to the next.
    DEVICE i64 pitch() const { return (i64(width) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT + 2 * MARGIN; }

    DEVICE i64 index(i64 x, int r, int plane) const { return (i64(r + MARGIN) * planes + plane) * pitch() + MARGIN + x; }
};

// How a board lies in GPU memory. Layout.java is the host's side of this.
//
// The board is cut into 32 horizontal bands of bandRows rows, and the bands are laid on top of each other: bit b of
// the word at (x, r) is the cell at (x, b * bandRows + r). A cell's eight neighbours are then the same bit of the
// eight neighbouring words, so a step needs no shifts, which would compete with the rule's gates for the integer pipe.
//
// There are MARGIN more words on all four sides, for which the same formula holds. Before a pass, `refresh` fills them,
// and any bits past the board's last row, with the cells that belong there. A row holds its planes one after another.
#pragma once
#include "warp.cuh"

constexpr int BANDS = 32;

struct Layout {
    int width, height, bandRows, planes;

    // Words from one plane to the next.
    DEVICE i64 pitch() const { return (i64(width) + MARGIN - 1) / MARGIN * MARGIN + 2 * MARGIN; }

    DEVICE i64 index(i64 x, int r, int plane) const { return (i64(r + MARGIN) * planes + plane) * pitch() + MARGIN + x; }
};

// Bit i of lane j changes places with bit j of lane i.
DEVICE Word transpose(Word word) {
    Word low = 0xFFFF;
#pragma unroll
    for (int step = 16; step != 0; step >>= 1, low ^= low << step) {
        const Word other = __shfl_xor_sync(ALL_LANES, word, step);
        word = laneIndex() & step ? (word & ~low) | (other >> step & low) : (word & low) | (other << step & ~low);
    }
    return word;
}

// How a board lies in GPU memory. BoardLayout.java is the host's side of this.
//
// The board is cut into 32 horizontal slabs of slabRows rows, and the slabs are laid on top of each other: bit b of the
// word at (x, r) is the cell at (x, b * slabRows + r). A cell's eight neighbours are then the same bit of the eight
// neighbouring words, so a step needs no shifts, which would compete with the rule's gates for the integer pipe.
//
// There are MARGIN more words on all four sides, for which the same formula holds. Before a pass, `fill_margins` fills
// them, and any bits past the board's last row, with the cells that belong there. A row holds its planes one after
// another.
#pragma once
#include "warp.cuh"

constexpr int SLABS = 32;

struct Layout {
    int width, height, slabRows, planes;

    // The distance in words from one plane of a row to the next.
    DEVICE i64 pitch() const { return (i64(width) + MARGIN - 1) / MARGIN * MARGIN + 2 * MARGIN; }

    DEVICE i64 index(i64 x, int r, int plane) const { return (i64(r + MARGIN) * planes + plane) * pitch() + MARGIN + x; }
};

// Transposes a 32 x 32 matrix of bits across the warp: bit i of lane j is swapped with bit j of lane i.
DEVICE Word transpose(Word word) {
    const int lane = laneIndex();
    // Halves and bytes are swapped in one instruction each, and smaller fields with a rotation and a select.
    word = __byte_perm(word, __shfl_xor_sync(ALL_LANES, word, 16), lane & 16 ? 0x3276 : 0x5410);
    word = __byte_perm(word, __shfl_xor_sync(ALL_LANES, word, 8), lane & 8 ? 0x3715 : 0x6240);
    Word low = 0x0F0F0F0F;
#pragma unroll
    for (int step = 4; step != 0; step >>= 1, low ^= low << step) {
        const Word other = __shfl_xor_sync(ALL_LANES, word, step), kept = lane & step ? ~low : low;
        word = (word & kept) | (__funnelshift_l(other, other, lane & step ? 32 - step : step) & ~kept);
    }
    return word;
}

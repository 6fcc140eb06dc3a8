// Fills the margins of a board that lies in pinned host memory, which the GPU reads and writes in place. HostBoard.java
// launches it, and describes the layout.
//
// Launch: any number of threads, which take the words of the margins in turn. Lanes need not stay together. The kernel
// reads only cells that are on the board and never changes those, so the threads can run in any order.
#include "crossings.cuh"

struct HostBoard {
    Word* words;
    int width, height, planes, side, depth, reach;

    DEVICE i64 rowWords() const { return (i64(width) + 2 * side + 63) / 64 * 2; }

    // The word that holds a cell. The board's top-left cell is (0, 0).
    DEVICE Word& at(i64 x, i64 y, int plane) const {
        return words[((y + depth) * planes + plane) * rowWords() + (x + side) / 32];
    }

    // Returns 32 cells of the unfolded grid, from (left, row) rightwards. Those more than `reach` from the board may be
    // left dead.
    DEVICE Word unfold(const Crossing* crossings, i64 left, i64 row, int plane) const {
        Word bits = 0;
        const i64 end = min(i64(32), i64(width) + reach - left);
        for (int done = int(max(i64(0), -reach - left)); done < end;) {
            const auto [x, y, stepX, length] = traceBack(crossings, width, height, left + done, row);
            const Word word = at(x, y, plane);
            const int skipped = stepX < 0 ? 31 - x % 32 : x % 32;
            const int run = min(length, 32 - max(done, skipped));
            bits |= ((stepX < 0 ? __brev(word) : word) >> skipped & lowBits(run)) << done;
            done += run;
        }
        return bits;
    }

    DEVICE void fill(const Crossing* crossings, i64 word, i64 y) const {
        const i64 x = 32 * word - side;
        for (int plane = 0; plane < planes; plane++) at(x, y, plane) = unfold(crossings, x, y, plane);
    }
};

// Fills the margins as far as `reach` cells from the board. The words of the margins are numbered, first the rows above
// and below and then the sides, and one launch fills those from `from` up to `to`.
extern "C" __global__ void fill_margins(Word* words, int width, int height, int planes, int side, int depth, int reach,
                                        const Crossing* __restrict__ crossings, i64 from, i64 to) {
    const HostBoard board = {words, width, height, planes, side, depth, reach};
    const i64 rowWords = board.rowWords(), inRows = 2 * reach * rowWords;
    const i64 wholeWords = width / 32, sideWords = rowWords - wholeWords;
    for (i64 i = from + i64(blockIdx.x) * blockDim.x + threadIdx.x; i < to; i += i64(gridDim.x) * blockDim.x) {
        if (i < inRows) {
            const i64 nth = i / rowWords;
            board.fill(crossings, i % rowWords, nth < reach ? nth - reach : height + nth - reach);
        } else {
            const i64 nth = (i - inRows) % sideWords;
            board.fill(crossings, nth < side / 32 ? nth : nth + wholeWords, (i - inRows) / sideWords);
        }
    }
}

// Fills the margins of a board as far as a pass will read them. EdgeKernel.java launches it. layout.cuh describes the
// layout, and UnfoldedGrid.java says which cells lie past an edge.
//
// Launch: the first rowBlocks blocks fill the margin rows and the rows that have bits past the board's end, with a
// thread for each ROW_RUN words. The other blocks fill the columns beside the board, with a warp for each SIDE_RUN
// columns on each side of each row, and a lane for each slab. The kernel reads only bits that are on the board and never
// changes those, so the threads can run in any order.
//
// Java defines MARGIN, ALIGNMENT, ROW_RUN and SIDE_RUN.
#include "crossings.cuh"
#include "layout.cuh"

struct Unfolded {
    const Word* board;
    Layout layout;
    const Crossing* crossings;  // Top, bottom, left, right; null if the edges are dead.
    int reach;

    // Returns up to MAX_CELLS cells that lie off the board, from (left, row) rightwards, as the low bits of a word.
    // Finding where a cell comes from costs far more than reading it, so that is done once for each copy of the board
    // that they touch.
    template <int MAX_CELLS>
    DEVICE Word cells(i64 left, i64 row, int count, int plane) const {
        if (!crossings || row < -reach || row >= i64(layout.height) + reach) return 0;
        Word bits = 0;
        for (int done = 0; done < count;) {
            const auto [x, y, stepX, length] = traceBack(crossings, layout.width, layout.height, left + done, row);
            const int run = min(count - done, length);
            const unsigned slab = unsigned(y) / layout.slabRows;
            const Word* first = board + layout.index(x, y - slab * layout.slabRows, plane);
            UNROLLED(i, MAX_CELLS) {
                if (i < run) bits |= (first[i * stepX] >> slab & 1) << (done + i);
            }
            done += run;
        }
        return bits;
    }
};

// Fills ROW_RUN words of row r. Most of their bits are cells of other slabs, so they come from a word of the board,
// shifted by the number of slabs that row r lies above or below. Only the bits that are off the board are looked up.
DEVICE void fillRow(Word* board, Unfolded unfolded, Word inside, int x, int r, int plane) {
    const Layout layout = unfolded.layout;
    const int count = min(ROW_RUN, layout.width - x);
    int slabs = 0, ownRow = r;
    for (; ownRow < 0; ownRow += layout.slabRows) slabs--;
    for (; ownRow >= layout.slabRows; ownRow -= layout.slabRows) slabs++;

    const Word* own = board + layout.index(x, ownRow, plane);
    Word words[ROW_RUN];
    UNROLLED(i, ROW_RUN) words[i] = i < count && inside != 0 ? (slabs < 0 ? own[i] << -slabs : own[i] >> slabs) & inside : 0;
    for (Word outside = ~inside; outside != 0; outside &= outside - 1) {
        const int slab = __ffs(outside) - 1;
        const Word bits = unfolded.cells<ROW_RUN>(x, i64(slab) * layout.slabRows + r, count, plane);
        UNROLLED(i, ROW_RUN) words[i] |= (bits >> i & 1) << slab;
    }
    Word* target = board + layout.index(x, r, plane);
    UNROLLED(i, ROW_RUN) {
        if (i < count) target[i] = words[i];
    }
}

// Fills up to SIDE_RUN words of the margin beside row r, from column x rightwards. All lanes call this together.
DEVICE void fillSide(Word* board, Unfolded unfolded, i64 x, int count, int r, int plane) {
    const int lane = laneIndex();
    const Word bits = unfolded.cells<SIDE_RUN>(x, i64(lane) * unfolded.layout.slabRows + r, count, plane);
    Word mine = 0;
    UNROLLED(i, SIDE_RUN) {
        const Word word = __ballot_sync(ALL_LANES, bits >> i & 1);
        if (i == lane) mine = word;
    }
    if (lane < count) board[unfolded.layout.index(x + lane, r, plane)] = mine;
}

// firstPartialRow is the first row whose last slab is past the board's end.
extern "C" __global__ void fill_margins(Word* board, int width, int height, int slabRows, int planes,
                                        const Word* __restrict__ slabsInside, const Crossing* __restrict__ crossings,
                                        int reach, int firstPartialRow, unsigned blocksPerRow, unsigned rowBlocks) {
    const Unfolded unfolded = {board, {width, height, slabRows, planes}, crossings, reach};
    if (blockIdx.x < rowBlocks) {
        const int nth = blockIdx.x / blocksPerRow;
        const int r = nth < reach ? nth - reach : firstPartialRow + nth - reach;
        const unsigned x = (blockIdx.x % blocksPerRow * blockDim.x + threadIdx.x) * ROW_RUN;
        for (int plane = 0; plane < planes && x < width; plane++) {
            fillRow(board, unfolded, slabsInside[r], x, r, plane);
        }
    } else {
        const unsigned warp = (blockIdx.x - rowBlocks) * (blockDim.x / LANES) + threadIdx.x / LANES;
        const unsigned runs = MARGIN <= SIDE_RUN ? 1 : (reach + SIDE_RUN - 1) / SIDE_RUN;
        const int r = int(warp / 2 / runs) - reach, skipped = warp / 2 % runs * SIDE_RUN;
        const i64 x = i64(warp % 2 == 0 ? -reach : width) + skipped;
        for (int plane = 0; plane < planes && r < slabRows + reach; plane++) {
            fillSide(board, unfolded, x, min(SIDE_RUN, reach - skipped), r, plane);
        }
    }
}

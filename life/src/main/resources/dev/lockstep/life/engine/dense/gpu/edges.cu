// Fills the margins of a board as far as a pass will read them. EdgeKernel.java launches it; see layout.cuh and
// Edges.java.
//
// Launch: the first rowBlocks blocks take the rows that hold bits which are not their own, a thread for ROW_RUN words.
// The other blocks take the columns beside the board, a warp for each side of each row and a lane for each band.
// Only bits on the board are used, and those are never changed, so the threads need no order.
//
// Java defines MARGIN and ROW_RUN.
#include "crossings.cuh"
#include "layout.cuh"

struct Unfolded {
    const Word* board;
    Layout layout;
    const Crossing* crossings;  // Top, bottom, left, right; null if the edges are dead.
    int reach;

    // Up to MOST cells that lie off the board, from (left, row) on, as the low bits of a word. Finding where a cell
    // comes from costs far more than reading it, so that is done once for each copy of the board that they touch.
    template <int MOST>
    DEVICE Word cells(i64 left, i64 row, int count, int plane) const {
        if (!crossings || row < -reach || row >= i64(layout.height) + reach) return 0;
        Word bits = 0;
        for (int done = 0; done < count;) {
            const auto [x, y, stepX, length] = traceBack(crossings, layout.width, layout.height, left + done, row);
            const int run = min(count - done, length);
            const unsigned band = unsigned(y) / layout.bandRows;
            const Word* first = board + layout.index(x, y - band * layout.bandRows, plane);
            UNROLLED(i, MOST) {
                if (i < run) bits |= (first[i * stepX] >> band & 1) << (done + i);
            }
            done += run;
        }
        return bits;
    }
};

// Most of such a word is a word of the board, moved by as many bands as it lies above or below the bands' own rows.
DEVICE void refreshRow(Word* board, Unfolded unfolded, Word inside, int x, int r, int plane) {
    const Layout layout = unfolded.layout;
    const int count = min(ROW_RUN, layout.width - x);
    int bands = 0, ownRow = r;
    for (; ownRow < 0; ownRow += layout.bandRows) bands--;
    for (; ownRow >= layout.bandRows; ownRow -= layout.bandRows) bands++;

    const Word* own = board + layout.index(x, ownRow, plane);
    Word words[ROW_RUN];
    UNROLLED(i, ROW_RUN) words[i] = i < count ? (bands < 0 ? own[i] << -bands : own[i] >> bands) & inside : 0;
    for (Word outside = ~inside; outside != 0; outside &= outside - 1) {
        const int band = __ffs(outside) - 1;
        const Word bits = unfolded.cells<ROW_RUN>(x, i64(band) * layout.bandRows + r, count, plane);
        UNROLLED(i, ROW_RUN) words[i] |= (bits >> i & 1) << band;
    }
    Word* target = board + layout.index(x, r, plane);
    UNROLLED(i, ROW_RUN) {
        if (i < count) target[i] = words[i];
    }
}

// All lanes call this together.
DEVICE void refreshSide(Word* board, Unfolded unfolded, i64 x, int r, int plane) {
    const int lane = laneIndex();
    const Word bits = unfolded.cells<MARGIN>(x, i64(lane) * unfolded.layout.bandRows + r, unfolded.reach, plane);
    Word mine = 0;
    UNROLLED(i, MARGIN) {
        const Word word = __ballot_sync(ALL_LANES, bits >> i & 1);
        if (i == lane) mine = word;
    }
    if (lane < unfolded.reach) board[unfolded.layout.index(x + lane, r, plane)] = mine;
}

// firstLooseRow is the first row whose last band is past the board's end.
extern "C" __global__ void refresh(Word* board, int width, int height, int bandRows, int planes,
                                   const Word* __restrict__ bandsInside, const Crossing* __restrict__ crossings,
                                   int reach, int firstLooseRow, unsigned blocksPerRow, unsigned rowBlocks) {
    const Unfolded unfolded = {board, {width, height, bandRows, planes}, crossings, reach};
    if (blockIdx.x < rowBlocks) {
        const int nth = blockIdx.x / blocksPerRow;
        const int r = nth < reach ? nth - reach : firstLooseRow + nth - reach;
        const unsigned x = (blockIdx.x % blocksPerRow * blockDim.x + threadIdx.x) * ROW_RUN;
        for (int plane = 0; plane < planes && x < width; plane++) {
            refreshRow(board, unfolded, bandsInside[r], x, r, plane);
        }
    } else {
        const unsigned warp = (blockIdx.x - rowBlocks) * (blockDim.x / LANES) + threadIdx.x / LANES;
        const int r = int(warp / 2) - reach;
        for (int plane = 0; plane < planes && r < bandRows + reach; plane++) {
            refreshSide(board, unfolded, warp % 2 == 0 ? -reach : width, r, plane);
        }
    }
}

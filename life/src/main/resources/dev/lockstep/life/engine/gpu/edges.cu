// Fills the margins of a board as far as a pass will read them. EdgeKernel.java launches it; see layout.cuh and
// Edges.java.
//
// Launch: the first rowBlocks blocks take the rows that hold bits which are not their own, a thread for each word.
// The other blocks take the columns left and right of the board, a warp for each word and a lane for each band.
// Only bits on the board are used, and those are never changed, so the threads need no order.
#include "layout.cuh"

// Edges.Crossing in Java.
struct Crossing {
    i64 xx, xy, dx, yx, yy, dy;
};

struct Unfolded {
    const Word* board;
    Layout layout;
    const Crossing* crossings;  // Top, bottom, left, right; null if the edges are dead.
    int reach;

    DEVICE Word cell(i64 x, i64 y, int plane) const {
        if (y < -reach || y >= i64(layout.height) + reach) return 0;
        while (x < 0 || x >= layout.width || y < 0 || y >= layout.height) {
            if (!crossings) return 0;
            const Crossing c = crossings[y < 0 ? 0 : y >= layout.height ? 1 : x < 0 ? 2 : 3];
            const i64 crossedX = c.xx * x + c.xy * y + c.dx;
            y = c.yx * x + c.yy * y + c.dy;
            x = crossedX;
        }
        const unsigned band = unsigned(y) / layout.bandRows;
        return board[layout.index(x, int(y) - band * layout.bandRows, plane)] >> band & 1;
    }
};

// Most of such a word is a word of the board, moved by as many bands as it lies above or below the bands' own rows.
DEVICE Word marginRowWord(Unfolded plane, Word inside, int x, int r, int p) {
    const int bandRows = plane.layout.bandRows;
    int bands = 0, ownRow = r;
    for (; ownRow < 0; ownRow += bandRows) bands--;
    for (; ownRow >= bandRows; ownRow -= bandRows) bands++;
    const Word own = plane.board[plane.layout.index(x, ownRow, p)];
    Word word = (bands < 0 ? own << -bands : own >> bands) & inside;
    for (Word outside = ~inside; outside != 0; outside &= outside - 1) {
        const int band = __ffs(outside) - 1;
        word |= plane.cell(x, i64(band) * bandRows + r, p) << band;
    }
    return word;
}

// firstLooseRow is the first row whose last band is past the board's end.
extern "C" __global__ void refresh(Word* board, int width, int height, int bandRows, int planes,
                                   const Word* __restrict__ bandsInside, const Crossing* __restrict__ crossings,
                                   int reach, int firstLooseRow, unsigned blocksPerRow, unsigned rowBlocks) {
    const Layout layout = {width, height, bandRows, planes};
    const Unfolded unfolded = {board, layout, crossings, reach};
    if (blockIdx.x < rowBlocks) {
        const int nth = blockIdx.x / blocksPerRow;
        const int r = nth < reach ? nth - reach : firstLooseRow + nth - reach;
        const unsigned x = blockIdx.x % blocksPerRow * blockDim.x + threadIdx.x;
        for (int plane = 0; plane < planes && x < width; plane++) {
            board[layout.index(x, r, plane)] = marginRowWord(unfolded, bandsInside[r], x, r, plane);
        }
        return;
    }
    const unsigned warp = (blockIdx.x - rowBlocks) * (blockDim.x / LANES) + threadIdx.x / LANES;
    const int r = int(warp / (2 * reach)) - reach, nth = warp % (2 * reach);
    const i64 x = nth < reach ? nth - reach : i64(width) + nth - reach;
    for (int plane = 0; plane < planes && r < bandRows + reach; plane++) {
        const Word word = __ballot_sync(ALL_LANES, unfolded.cell(x, i64(laneIndex()) * bandRows + r, plane));
        if (laneIndex() == 0) board[layout.index(x, r, plane)] = word;
    }
}

// The kernels that treat a board as ordinary rows: they fill it, copy it in and out, and measure it. CellKernels.java
// launches them, and layout.cuh describes the layout.
//
// Launch: blocks of THREADS threads, with a warp for each SPAN words of each row. A warp takes 32 words at a time and
// transposes them, which gives lane b 32 consecutive cells of slab b as an ordinary word. All lanes stay together.
//
// Java defines MARGIN, THREADS and SPAN.
#include "layout.cuh"
#include "soup.cuh"
#include "totals.cuh"

// A warp's share of the board. Its x values are multiples of 32.
struct Span {
    Layout layout;
    int r;
    i64 begin, end;
    i64 y;  // This lane's row of the board, which may be past its end.

    DEVICE explicit Span(Layout layout) : layout(layout) {
        const int spans = (layout.width - 1) / SPAN + 1, warp = warpIndex();
        r = warp / spans;
        begin = i64(warp % spans) * SPAN;
        end = r < layout.slabRows ? min(begin + SPAN, (i64(layout.width) + 63) / 64 * 64) : begin;
        y = i64(laneIndex()) * layout.slabRows + r;
    }

    DEVICE bool hasRow() const { return y < layout.height; }

    DEVICE Word load(const Word* board, i64 x, int plane) const {
        const i64 column = x + laneIndex();
        const Word cells = transpose(column < layout.width ? board[layout.index(column, r, plane)] : 0);
        return hasRow() ? cells : 0;
    }

    DEVICE void store(Word* board, i64 x, int plane, Word cells) const {
        const i64 column = x + laneIndex();
        const Word word = transpose(cells);
        if (column < layout.width) board[layout.index(column, r, plane)] = word;
    }

    // The index at which BitRows.java keeps the 32 cells from (x, row) rightwards.
    DEVICE i64 rowsIndex(i64 x, i64 row, int plane) const {
        return (row * layout.planes + plane) * ((i64(layout.width) + 63) / 64 * 2) + x / 32;
    }
};

extern "C" __global__ void from_rows(Word* board, int width, int height, int slabRows, int planes, const Word* rows) {
    const Span span({width, height, slabRows, planes});
    for (int plane = 0; plane < planes; plane++) {
        for (i64 x = span.begin; x < span.end; x += 32) {
            span.store(board, x, plane, span.hasRow() ? rows[span.rowsIndex(x, span.y, plane)] : 0);
        }
    }
}

extern "C" __global__ void to_rows(const Word* board, int width, int height, int slabRows, int planes, Word* rows) {
    // A warp gathers 32 words of each slab here, and then writes them side by side. Writing words that lie a row apart
    // would be slow.
    __shared__ Word gathered[THREADS / LANES][SLABS][LANES + 1];
    auto& words = gathered[threadIdx.x / LANES];
    const Span span({width, height, slabRows, planes});
    const int lane = laneIndex();
    for (int plane = 0; plane < planes; plane++) {
        for (i64 x = span.begin; x < span.end; x += 32 * LANES) {
            const int count = int(min(i64(LANES), (span.end - x) / 32));
#pragma unroll 8
            for (int i = 0; i < count; i++) words[lane][i] = span.load(board, x + 32 * i, plane);
            __syncwarp();
            for (int slab = 0; slab < SLABS; slab++) {
                const i64 y = i64(slab) * slabRows + span.r;
                if (y < height && lane < count) rows[span.rowsIndex(x, y, plane) + lane] = words[slab][lane];
            }
            __syncwarp();
        }
    }
}

// Generates a soup, whose top-left cell is (left, top), on an empty board.
extern "C" __global__ void fill(Word* board, int width, int height, int slabRows, int planes, int left, int top,
                                int soupWidth, int soupHeight, u64 seed, u64 threshold) {
    const Span span({width, height, slabRows, planes});
    const Soup soup = {soupWidth, soupHeight, seed, threshold};
    i64 group = (span.begin - left) >> 5;
    Word low = soup.draw(group, span.y - top);
    for (i64 x = span.begin; x < span.end; x += 32) {
        const Word high = soup.draw(++group, span.y - top);
        span.store(board, x, 0, __funnelshift_r(low, high, -left & 31));
        low = high;
    }
}

// Adds the cells of a rectangle to the totals. Its right and bottom bounds are exclusive.
extern "C" __global__ void summarize(const Word* board, int width, int height, int slabRows, int planes, int left,
                                     int top, int right, int bottom, Totals* totals) {
    static_assert(THREADS == WordDigests::BLOCK, "a thread makes each entry");
    __shared__ WordDigests digests;
    digests.prepare();

    const Span span({width, height, slabRows, planes});
    const u64 nextWord = power(DIGEST_A, 32);
    LaneTotals laneTotals;
    for (i64 x = span.end - 32; x >= span.begin; x -= 32) {
        const Word wanted = span.y >= top && span.y < bottom ? lowBits(right - int(x)) & ~lowBits(left - int(x)) : 0;
        Word occupied = 0;
        u64 sum = 0;
        for (int plane = planes - 1; plane >= 0; plane--) {
            const Word cells = span.load(board, x, plane) & wanted;
            occupied |= cells;
            sum = digests.withPlane(sum, cells);
        }
        laneTotals.digest = reduce(multiply(laneTotals.digest, nextWord) + sum);
        laneTotals.count(occupied, x, span.y);
    }
    laneTotals.digest = multiply(laneTotals.digest, multiply(power(DIGEST_A, span.begin), power(DIGEST_B, span.y)));
    laneTotals.addTo(totals);
}

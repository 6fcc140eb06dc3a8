// Everything that treats a board as ordinary rows: filling it, copying it in and out, and measuring it.
// CellKernels.java launches these; see layout.cuh.
//
// Launch: blocks of THREADS threads, with a warp for each SPAN words of each row. A warp takes 32 words at a time and
// transposes them, which gives lane b the 32 cells of band b as an ordinary word. All lanes stay together.
//
// Java defines MARGIN, THREADS, SPAN, and the digest's DIGEST_A and DIGEST_B.
#include "layout.cuh"
#include "philox.cuh"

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
        end = r < layout.bandRows ? min(begin + SPAN, (i64(layout.width) + 63) / 64 * 64) : begin;
        y = i64(laneIndex()) * layout.bandRows + r;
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

    // Where BitRows.java keeps this lane's 32 cells from x on.
    DEVICE i64 rowsIndex(i64 x, int plane) const {
        return (y * layout.planes + plane) * ((i64(layout.width) + 63) / 64 * 2) + x / 32;
    }
};

extern "C" __global__ void from_rows(Word* board, int width, int height, int bandRows, int planes, const Word* rows) {
    const Span span({width, height, bandRows, planes});
    for (int plane = 0; plane < planes; plane++) {
        for (i64 x = span.begin; x < span.end; x += 32) {
            span.store(board, x, plane, span.hasRow() ? rows[span.rowsIndex(x, plane)] : 0);
        }
    }
}

extern "C" __global__ void to_rows(const Word* board, int width, int height, int bandRows, int planes, Word* rows) {
    const Span span({width, height, bandRows, planes});
    for (int plane = 0; plane < planes; plane++) {
        for (i64 x = span.begin; x < span.end; x += 64) {
            const uint2 cells = {span.load(board, x, plane), span.load(board, x + 32, plane)};
            if (span.hasRow()) *reinterpret_cast<uint2*>(rows + span.rowsIndex(x, plane)) = cells;
        }
    }
}

// Start.Random in Java defines the cells.
struct Soup {
    int width, height;
    u64 seed, threshold;

    // The cells from 32 * group on, of a row. Those outside the soup are dead.
    DEVICE Word draw(i64 group, i64 y) const {
        const i64 columns = width - 32 * group;
        if (group < 0 || columns <= 0 || y < 0 || y >= height) return 0;
        Word below = threshold >> 32 ? ~0u : 0, equal = ~0u;
        for (unsigned rest = unsigned(threshold), block = 0; rest != 0 && equal != 0; block++) {
            for (const Word digit : philox(seed, {{unsigned(group), unsigned(y), block, 0}}).word) {
                const Word wanted = int(rest) >> 31;
                below |= equal & wanted & ~digit;
                equal &= ~(wanted ^ digit);
                rest <<= 1;
            }
        }
        return columns < 32 ? below & ((1u << columns) - 1) : below;
    }
};

// Draws a soup, whose top-left cell is (left, top), on an empty board.
extern "C" __global__ void fill(Word* board, int width, int height, int bandRows, int planes, int left, int top,
                                int soupWidth, int soupHeight, u64 seed, u64 threshold) {
    const Span span({width, height, bandRows, planes});
    const Soup soup = {soupWidth, soupHeight, seed, threshold};
    i64 group = (span.begin - left) >> 5;
    Word low = soup.draw(group, span.y - top);
    for (i64 x = span.begin; x < span.end; x += 32) {
        const Word high = soup.draw(++group, span.y - top);
        span.store(board, x, 0, __funnelshift_r(low, high, -left & 31));
        low = high;
    }
}

// The arithmetic of Digest.java.
constexpr u64 PRIME = (1ull << 61) - 1;

DEVICE u64 reduce(u64 value) {
    value = (value & PRIME) + (value >> 61);
    return value >= PRIME ? value - PRIME : value;
}

DEVICE u64 multiply(u64 a, u64 b) { return reduce((a * b & PRIME) + (__umul64hi(a, b) << 3 | a * b >> 61)); }

DEVICE u64 power(u64 base, u64 exponent) {
    u64 result = 1;
    for (; exponent != 0; exponent >>= 1, base = multiply(base, base)) {
        if (exponent & 1) result = multiply(result, base);
    }
    return result;
}

// What `tally` adds to, from zeros. Every field only grows, so the left and top are kept as distances from the far side.
struct Totals {
    u64 population, digestLow, digestHigh, fromRight, fromBottom, right, bottom;
};

DEVICE void addTo(u64* total, u64 value) {
    for (int step = 16; step != 0; step >>= 1) value += __shfl_xor_sync(ALL_LANES, value, step);
    if (laneIndex() == 0 && value != 0) atomicAdd(total, value);
}

DEVICE void raiseTo(u64* total, unsigned value) {
    for (int step = 16; step != 0; step >>= 1) value = max(value, __shfl_xor_sync(ALL_LANES, value, step));
    if (laneIndex() == 0 && value != 0) atomicMax(total, u64(value));
}

extern "C" __global__ void tally(const Word* board, int width, int height, int bandRows, int planes, Totals* totals) {
    // The digest of every value of each byte of a word.
    static_assert(THREADS == 256, "a thread makes each entry");
    __shared__ u64 byteSums[4][256];
    u64 entry = 0;
    for (int bit = 7; bit >= 0; bit--) entry = reduce(multiply(entry, DIGEST_A) + (threadIdx.x >> bit & 1));
    for (int i = 0; i < 4; i++, entry = multiply(entry, power(DIGEST_A, 8))) byteSums[i][threadIdx.x] = entry;
    __syncthreads();

    const Span span({width, height, bandRows, planes});
    const u64 nextWord = power(DIGEST_A, 32);
    u64 digest = 0;
    unsigned population = 0, left = width, right = 0;
    for (i64 x = span.end - 32; x >= span.begin; x -= 32) {
        Word occupied = 0;
        u64 sum = 0;
        for (int plane = planes - 1; plane >= 0; plane--) {
            const Word cells = span.load(board, x, plane);
            occupied |= cells;
            sum *= 2;
            for (int i = 0; i < 4; i++) sum += byteSums[i][cells >> 8 * i & 0xFF];
            sum = reduce(sum);
        }
        digest = reduce(multiply(digest, nextWord) + sum);
        if (occupied != 0) {
            population += __popc(occupied);
            left = unsigned(x) + __ffs(occupied) - 1;
            right = max(right, unsigned(x) + 32 - __clz(occupied));
        }
    }
    digest = multiply(digest, multiply(power(DIGEST_A, span.begin), power(DIGEST_B, span.y)));

    addTo(&totals->population, population);
    addTo(&totals->digestLow, digest & 0xFFFFFFFF);
    addTo(&totals->digestHigh, digest >> 32);
    raiseTo(&totals->fromRight, width - left);
    raiseTo(&totals->fromBottom, population != 0 ? height - unsigned(span.y) : 0);
    raiseTo(&totals->right, right);
    raiseTo(&totals->bottom, population != 0 ? unsigned(span.y) + 1 : 0);
}

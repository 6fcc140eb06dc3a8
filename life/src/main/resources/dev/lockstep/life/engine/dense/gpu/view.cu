// Draws, counts and edits a board where it lies. ViewKernels.java launches these; see layout.cuh and canvas.cuh.
//
// Java defines MARGIN, THREADS, STRIP_ROWS and FINEST_STRIP_LEVEL.
#include "canvas.cuh"
#include "layout.cuh"
#include "totals.cuh"

// For each band, whether the cell at (x, r) is in a state other than 0.
DEVICE Word occupied(const Word* board, Layout layout, i64 x, int r) {
    Word cells = board[layout.index(x, r, 0)];
    for (int plane = 1; plane < layout.planes; plane++) cells |= board[layout.index(x, r, plane)];
    return cells;
}

// Launch: a thread for each pixel, with blockIdx.y as its row. For pixels of a few cells, and a view that meets the board.
extern "C" __global__ void draw_pixels(const Word* board, int width, int height, int bandRows, int planes,
                                       CANVAS_PARAMETERS) {
    const Layout layout = {width, height, bandRows, planes};
    const Canvas canvas = THE_CANVAS;
    const int column = blockIdx.x * THREADS + threadIdx.x, row = blockIdx.y;
    if (column >= across) return;
    const i64 left = canvas.columns.cell(column), top = canvas.rows.cell(row), side = 1 << shift;
    unsigned count = 0;
    for (i64 y = max(top, 0ll); y < min(top + side, i64(height)); y++) {
        const int band = int(y) / bandRows, r = int(y) % bandRows;
        for (i64 x = max(left, 0ll); x < min(left + side, i64(width)); x++) {
            if (shift > 0) {
                count += occupied(board, layout, x, r) >> band & 1;
                continue;
            }
            for (int plane = 0; plane < planes; plane++) count |= (board[layout.index(x, r, plane)] >> band & 1) << plane;
        }
    }
    counts[row * pitch + column] = count;
}

// Launch: a warp for each STRIP_ROWS rows of each of `strips` strips of 32 columns. The first starts at column `left`,
// which is an edge of a pixel or a multiple of 32 from one. A word is read once for all its bands: the warp transposes
// 32 of them, and lane b counts the cells of band b. All lanes stay together.
extern "C" __global__ void draw_strips(const Word* board, int width, int height, int bandRows, int planes,
                                       CANVAS_PARAMETERS, i64 left, int strips) {
    constexpr int AHEAD = 8, PART = 1 << FINEST_STRIP_LEVEL, PARTS = 32 / PART;
    const Layout layout = {width, height, bandRows, planes};
    const Canvas canvas = THE_CANVAS;
    const int warp = warpIndex(), first = warp / strips * STRIP_ROWS, end = min(first + STRIP_ROWS, bandRows);
    const i64 start = left + i64(warp % strips) * 32, x = start + laneIndex(), top = i64(laneIndex()) * bandRows;
    const bool onBoard = x >= 0 && x < width, wide = shift >= 5;
    const Word columnsOnBoard = __ballot_sync(ALL_LANES, onBoard);
    const int rowsOnBoard = int(min(i64(end), height - top));

    // Lanes come to the end of a pixel in different rows, so what they do there is worked out beforehand.
    int columns[PARTS];
    UNROLLED(part, PARTS) columns[part] = int(min(canvas.columns.pixel(start + part * PART), i64(across)));
    int pixelRow = int(max(-i64(STRIP_ROWS), min(canvas.rows.pixel(top + first), i64(down))));
    int rowsToGo = int(min(canvas.rows.run(top + first), i64(STRIP_ROWS)));
    const int side = int(min(1ll << shift, i64(STRIP_ROWS)));
    unsigned sums[PARTS] = {};
    const auto release = [&] {
        UNROLLED(part, PARTS) {
            if (part > 0 && wide) break;
            if (sums[part] != 0 && columns[part] < across && unsigned(pixelRow) < down) {
                atomicAdd(&counts[pixelRow * pitch + columns[part]], u64(sums[part]));
            }
            sums[part] = 0;
        }
    };

    static_assert(AHEAD <= MARGIN, "rows are read a little past their end");
    const i64 nextRow = planes * layout.pitch();
    const Word* from = &board[layout.index(onBoard ? x : 0, first, 0)];
    for (int r = first; r < end; r += AHEAD, from += AHEAD * nextRow) {
        // The board streams past, and should not push the counts out of the cache.
        Word words[AHEAD];
        UNROLLED(i, AHEAD) words[i] = __ldcs(from + i * nextRow);
#pragma unroll 1
        for (int plane = 1; plane < planes; plane++) {
            UNROLLED(i, AHEAD) words[i] |= __ldcs(from + i * nextRow + plane * layout.pitch());
        }
        UNROLLED(i, AHEAD) {
            const Word cells = transpose(words[i]) & (r + i < rowsOnBoard ? columnsOnBoard : 0);
            if (wide) {
                sums[0] += __popc(cells);
            } else {
                UNROLLED(part, PARTS) sums[part] += __popc(cells & lowBits(PART) << part * PART);
            }
            if (--rowsToGo == 0) {
                release();
                pixelRow++;
                rowsToGo = side;
            }
        }
    }
    release();
}

// Counts the cells. Launch: any number of blocks, which take the rows in turn.
extern "C" __global__ void count(const Word* board, int width, int height, int bandRows, int planes, Totals* totals) {
    static_assert(MARGIN % 4 == 0, "rows start on 16 bytes, and may be read a little past their end");
    const Layout layout = {width, height, bandRows, planes};
    u64 cells = 0;
    for (int r = blockIdx.x; r < bandRows; r += gridDim.x) {
        const Word inside = lowBits((height - 1 - r) / bandRows + 1);
#pragma unroll 4
        for (i64 x = 4 * threadIdx.x; x < width; x += 4 * THREADS) {
            Word words[4] = {};
            for (int plane = 0; plane < planes; plane++) {
                const uint4 four = *reinterpret_cast<const uint4*>(&board[layout.index(x, r, plane)]);
                words[0] |= four.x, words[1] |= four.y, words[2] |= four.z, words[3] |= four.w;
            }
            UNROLLED(i, 4) cells += x + i < width ? __popc(words[i] & inside) : 0;
        }
    }
    Tally::add(&totals->population, cells);
}

// Swaps the state of each listed cell with the board's. The list has x, y and the state, and no cell twice.
// Launch: a thread for each cell.
extern "C" __global__ void exchange(Word* board, int width, int height, int bandRows, int planes, i64* list, int size) {
    const Layout layout = {width, height, bandRows, planes};
    const int i = blockIdx.x * THREADS + threadIdx.x;
    if (i >= size) return;
    const int y = int(list[3 * i + 1]), state = int(list[3 * i + 2]);
    int before = 0;
    for (int plane = 0; plane < planes; plane++) {
        before |= exchangeBit(&board[layout.index(list[3 * i], y % bandRows, plane)], y / bandRows, state >> plane & 1) << plane;
    }
    list[3 * i + 2] = before;
}

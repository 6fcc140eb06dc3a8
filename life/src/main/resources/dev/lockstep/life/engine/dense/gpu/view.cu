// Draws, counts and edits a board in GPU memory. ViewKernels.java launches these kernels. layout.cuh describes the
// board, and canvas.cuh the pixels.
//
// Java defines MARGIN, PLANES, THREADS, STRIP_ROWS and FINEST_STRIP_LEVEL.
#include "canvas.cuh"
#include "layout.cuh"
#include "totals.cuh"

// Returns a bit for each slab, which is set if its cell at (x, r) is in a state that the pass counts.
DEVICE Word countedCells(const Word* board, Layout layout, i64 x, int r, u64 counted) {
    if (skipsTrails<PLANES>(counted)) {
        return cellsInStates<PLANES>(counted, [&](int plane) { return board[layout.index(x, r, plane)]; });
    }
    Word cells = board[layout.index(x, r, 0)];
    for (int plane = 1; plane < layout.planes; plane++) cells |= board[layout.index(x, r, plane)];
    return cells;
}

// Draws pixels that cover only a few cells each. The view must overlap the board.
// Launch: a thread for each pixel, with blockIdx.y as its row.
extern "C" __global__ void draw_pixels(const Word* board, int width, int height, int slabRows, int planes,
                                       CANVAS_PARAMETERS) {
    const Layout layout = {width, height, slabRows, planes};
    const Canvas canvas = THE_CANVAS;
    const int column = blockIdx.x * THREADS + threadIdx.x, row = blockIdx.y;
    if (column >= across) return;
    const i64 left = canvas.columns.cell(column), top = canvas.rows.cell(row), side = 1 << shift;
    unsigned count = 0;
    for (i64 y = max(top, 0ll); y < min(top + side, i64(height)); y++) {
        const int slab = int(y) / slabRows, r = int(y) % slabRows;
        for (i64 x = max(left, 0ll); x < min(left + side, i64(width)); x++) {
            if (shift > 0) {
                count += countedCells(board, layout, x, r, counted) >> slab & 1;
                continue;
            }
            for (int plane = 0; plane < planes; plane++) count |= (board[layout.index(x, r, plane)] >> slab & 1) << plane;
        }
    }
    counts[row * pitch + column] = count;
}

// Draws pixels that cover many cells. Each word is read once for all its slabs: the warp transposes 32 words, and lane
// b counts the cells of slab b.
// Launch: a warp for each STRIP_ROWS rows of each of `strips` strips of 32 columns. The first strip starts at column
// `left`, which is an edge of a pixel or a multiple of 32 from one. All lanes stay together.
extern "C" __global__ void draw_strips(const Word* board, int width, int height, int slabRows, int planes,
                                       CANVAS_PARAMETERS, i64 left, int strips) {
    constexpr int AHEAD = 8, PART = 1 << FINEST_STRIP_LEVEL, PARTS = 32 / PART;
    const Layout layout = {width, height, slabRows, planes};
    const Canvas canvas = THE_CANVAS;
    const int warp = warpIndex(), first = warp / strips * STRIP_ROWS, end = min(first + STRIP_ROWS, slabRows);
    const i64 start = left + i64(warp % strips) * 32, x = start + laneIndex(), top = i64(laneIndex()) * slabRows;
    const bool onBoard = x >= 0 && x < width, wide = shift >= 5;
    const Word columnsOnBoard = __ballot_sync(ALL_LANES, onBoard);
    const int rowsOnBoard = int(min(i64(end), height - top));

    // Lanes reach the bottom of a pixel in different rows, and diverge there. To keep that short, its inputs are
    // computed here.
    int columns[PARTS];
    UNROLLED(part, PARTS) columns[part] = int(min(canvas.columns.pixel(start + part * PART), i64(across)));
    int pixelRow = int(max(-i64(STRIP_ROWS), min(canvas.rows.pixel(top + first), i64(down))));
    int rowsToGo = int(min(canvas.rows.run(top + first), i64(STRIP_ROWS)));
    const int side = int(min(1ll << shift, i64(STRIP_ROWS)));
    unsigned sums[PARTS] = {};
    const auto flush = [&] {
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
        // These are streaming loads, so that the board does not push the pixel counts out of the cache.
        Word words[AHEAD];
        if (skipsTrails<PLANES>(counted)) {
            UNROLLED(i, AHEAD) {
                const Word* row = from + i * nextRow;
                words[i] = cellsInStates<PLANES>(counted, [&](int plane) { return __ldcs(row + plane * layout.pitch()); });
            }
        } else {
            UNROLLED(i, AHEAD) words[i] = __ldcs(from + i * nextRow);
#pragma unroll 1
            for (int plane = 1; plane < planes; plane++) {
                UNROLLED(i, AHEAD) words[i] |= __ldcs(from + i * nextRow + plane * layout.pitch());
            }
        }
        UNROLLED(i, AHEAD) {
            const Word cells = transpose(words[i]) & (r + i < rowsOnBoard ? columnsOnBoard : 0);
            if (wide) {
                sums[0] += __popc(cells);
            } else {
                UNROLLED(part, PARTS) sums[part] += __popc(cells & lowBits(PART) << part * PART);
            }
            if (--rowsToGo == 0) {
                flush();
                pixelRow++;
                rowsToGo = side;
            }
        }
    }
    flush();
}

// Counts the cells. Launch: any number of blocks, which take the rows in turn.
extern "C" __global__ void count(const Word* board, int width, int height, int slabRows, int planes, Totals* totals) {
    static_assert(MARGIN % 4 == 0, "rows start on 16 bytes, and may be read a little past their end");
    const Layout layout = {width, height, slabRows, planes};
    u64 cells = 0;
    for (int r = blockIdx.x; r < slabRows; r += gridDim.x) {
        const Word inside = lowBits((height - 1 - r) / slabRows + 1);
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
    LaneTotals::add(&totals->population, cells);
}

// Swaps the state of each listed cell with that on the board. An entry of the list is x, y and the state, and no cell
// is listed twice. Launch: a thread for each cell.
extern "C" __global__ void exchange(Word* board, int width, int height, int slabRows, int planes, i64* list, int size) {
    const Layout layout = {width, height, slabRows, planes};
    const int i = blockIdx.x * THREADS + threadIdx.x;
    if (i >= size) return;
    const int y = int(list[3 * i + 1]), state = int(list[3 * i + 2]);
    int before = 0;
    for (int plane = 0; plane < planes; plane++) {
        before |= exchangeBit(&board[layout.index(list[3 * i], y % slabRows, plane)], y / slabRows, state >> plane & 1)
                  << plane;
    }
    list[3 * i + 2] = before;
}

// Draws, counts and edits tiles in GPU memory. TileViewKernels.java launches these kernels. tiles.cuh describes the
// tiles, and canvas.cuh the pixels.
#include "canvas.cuh"
#include "tiles.cuh"
#include "totals.cuh"

// Returns the cells of a row that are in a state that the drawing's pass counts.
DEVICE Row countedCells(const Tile& tile, int copy, int y, u64 counted) {
    if (!skipsTrails<PLANES>(counted)) return occupied(tile, copy, y);
    Row cells;
    UNROLLED(j, ROW_WORDS) {
        cells.word[j] = cellsInStates<PLANES>(counted, [&](int plane) { return tile.rows[copy][plane][y].word[j]; });
    }
    return cells;
}

// Adds a word of cells that starts at column x to a row of pixels. Each cell counts as `weight`.
DEVICE void addWord(const Canvas& canvas, i64 x, i64 row, Word cells, int weight) {
    while (cells != 0) {
        const int skipped = __ffs(cells) - 1;
        const Word here = cells & lowBits(int(min(skipped + canvas.columns.run(x + skipped), 32ll)));
        canvas.add(canvas.columns.pixel(x + skipped), row, __popc(here) * weight);
        cells ^= here;
    }
}

// For pixels of at least 2^this cells a side, the warp sums its counts before it adds them to the canvas.
constexpr int SUMMED_LEVEL = 5;

// Adds the 32 rows from y on, one from each lane. They overlap at most two rows of pixels. All lanes call this
// together.
DEVICE void addRows(const Canvas& canvas, i64 x, i64 y, const Row& cells) {
    const int north = int(min(canvas.rows.run(y), i64(LANES)));
    for (int from = 0; from < SIDE;) {
        const int to = int(min(from + canvas.columns.run(x + from), i64(SIDE)));
        unsigned count = 0;
        UNROLLED(j, ROW_WORDS) count += __popc(cells.word[j] & lowBits(to - 32 * j) & ~lowBits(from - 32 * j));
        // Both rows of pixels are summed at once, in the halves of a word.
        unsigned both = laneIndex() < north ? count : count << 16;
        for (int step = 16; step != 0; step >>= 1) both += __shfl_xor_sync(ALL_LANES, both, step);
        if (laneIndex() < 2) {
            canvas.add(canvas.columns.pixel(x + from), canvas.rows.pixel(y) + laneIndex(), both >> 16 * laneIndex() & 0xFFFF);
        }
        from = to;
    }
}

// Draws the cells as they are before a pass. Launch: like the kernels of pool.cu.
extern "C" __global__ void draw(const Tile* tiles, unsigned count, u64 pass, CANVAS_PARAMETERS) {
    const Canvas canvas = THE_CANVAS;
    // When zoomed far out, many tiles in turn fall in one pixel. Their count is held back until a tile falls in
    // another.
    i64 heldColumn = 0, heldRow = 0;
    u64 held = 0;
    const auto flush = [&] {
        for (int step = 16; step != 0; step >>= 1) held += __shfl_xor_sync(ALL_LANES, held, step);
        if (laneIndex() == 0) canvas.add(heldColumn, heldRow, held);
        held = 0;
    };
    EACH_TILE(i, count) {
        const u64 key = sharedKey(tiles[i]);
        const i64 left = i64(columnOf(key)) * SIDE, top = i64(rowOf(key)) * SIDE;
        if (key == 0 || !canvas.columns.meets(left, SIDE) || !canvas.rows.meets(top, SIDE)) continue;
        const bool inOnePixel = canvas.columns.run(left) >= SIDE && canvas.rows.run(top) >= SIDE;
        if (inOnePixel && (canvas.columns.pixel(left) != heldColumn || canvas.rows.pixel(top) != heldRow)) {
            flush();
            heldColumn = canvas.columns.pixel(left);
            heldRow = canvas.rows.pixel(top);
        }
        EACH_ROW(y) {
            const Row cells = countedCells(tiles[i], pass % 2, y, counted);
            const i64 row = canvas.rows.pixel(top + y);
            if (inOnePixel) {
                UNROLLED(j, ROW_WORDS) held += __popc(cells.word[j]);
            } else if (shift >= SUMMED_LEVEL) {
                addRows(canvas, left, top + y - laneIndex(), cells);
            } else if (shift > 0) {
                UNROLLED(j, ROW_WORDS) addWord(canvas, left + 32 * j, row, cells.word[j], 1);
            } else {
                for (int plane = 0; plane < PLANES; plane++) {
                    for (int j = 0; j < ROW_WORDS; j++) {
                        addWord(canvas, left + 32 * j, row, tiles[i].rows[pass % 2][plane][y].word[j], 1 << plane);
                    }
                }
            }
        }
    }
    flush();
}

// Counts the cells as they are before a pass. Launch: as the kernels of pool.cu.
extern "C" __global__ void count(const Tile* tiles, unsigned count, u64 pass, Totals* totals) {
    u64 population = 0;
    EACH_TILE(i, count) {
        EACH_ROW(y) {
            const Row cells = occupied(tiles[i], pass % 2, y);
            UNROLLED(j, ROW_WORDS) population += __popc(cells.word[j]);
        }
    }
    LaneTotals::add(&totals->population, population);
}

// Gives a tile to each listed position that has none. An entry of the list is a column, a row and an unused field, and
// no position is listed twice. The pool must have enough free tiles. Launch: a thread for each position.
extern "C" __global__ void claim(Status* buffer, unsigned capacity, const i64* list, int size) {
    const Directory directory(buffer, capacity);
    const int i = blockIdx.x * THREADS + threadIdx.x;
    if (i >= size) return;
    const u64 key = keyOf(unsigned(list[3 * i]), unsigned(list[3 * i + 1]));
    Slot& slot = directory.slots[directory.findOrAdd(key)];
    if (slot.tile == nullptr) {
        slot.tile = directory.freeTiles[atomicSub(&buffer->freeTiles, 1) - 1];
        slot.tile->key = key;
    }
}

// Swaps the state of each listed cell with that in its tile, before a pass. An entry of the list is x, y and the state,
// and no cell is listed twice. Launch: a thread for each cell.
extern "C" __global__ void exchange(Status* buffer, unsigned capacity, u64 pass, i64* list, int size) {
    const Directory directory(buffer, capacity);
    const int i = blockIdx.x * THREADS + threadIdx.x;
    if (i >= size) return;
    const u64 x = list[3 * i], y = list[3 * i + 1];
    Tile* const tile = directory.find(keyOf(unsigned(x / SIDE), unsigned(y / SIDE)));
    const int state = int(list[3 * i + 2]);
    int before = 0;
    for (int plane = 0; plane < PLANES; plane++) {
        before |= exchangeBit(&tile->rows[pass % 2][plane][y % SIDE].word[x % SIDE / 32], x % 32, state >> plane & 1) << plane;
    }
    list[3 * i + 2] = before;
}

// Copies the windows of a batch of tasks from their tiles to a board that range.cu can step, and the results back.
// WindowBatch.java launches the kernels and fills the tables.
//
// Each 32 tasks are a group. Bit b of the board's words belongs to task b of a group, and the groups lie side by side, each
// windowWords wide. A window has HALO columns on either side of its area, and RANGE rows above and below.
//
// Launch: blocks of THREADS threads, across for each plane of each group, and down for each row. A block passes its row of
// the 32 windows through shared memory, so that it reads and writes both the tiles and the board in order.
//
// Java defines SIDE, PLANES, RANGE, HALO and THREADS.
#include "warp.cuh"

constexpr int WARPS = THREADS / LANES;
constexpr int TILE_WORDS = SIDE / 32;

// One more word than the widest window has keeps the rows in different banks.
constexpr int ROW_WORDS = (SIDE + 2 * HALO) / 32 + 1;

// A rectangle of a window, counted from the top-left cell of the task's area, and where in a tile it comes from.
struct Patch {
    const Word* tile;
    int left, top, right, bottom, fromX, fromY, xx, xy, yx, yy;

    // Returns its cells among the 32 from (x, y) rightwards.
    DEVICE Word cells(int x, int y, int plane) const {
        const int first = max(x, left), count = min(x + 32, right) - first;
        const Word* rows = tile + plane * SIDE * TILE_WORDS;
        Word bits = 0;
        if (xx == 1 && yy == 1) {
            const int column = fromX + first - left;
            const Word* at = rows + (fromY + y - top) * TILE_WORDS + column / 32;
            bits = __funnelshift_r(at[0], column % 32 + count > 32 ? at[1] : 0, column) & lowBits(count);
        } else {
            for (int i = 0; i < count; i++) {
                const int u = first + i - left, v = y - top, column = fromX + xx * u + xy * v;
                bits |= (rows[(fromY + yx * u + yy * v) * TILE_WORDS + column / 32] >> column % 32 & 1) << i;
            }
        }
        return bits << (first - x);
    }
};

// The part of a tile that is stepped. The four bounds of what changed start at 0 and only grow, so the first two count from
// the far side of the tile.
struct Task {
    Word* target;
    int left, top, width, height, firstPatch, endPatch;
    int changedLeft, changedTop, changedRight, changedBottom;
};

// The board's row y of this block's group and plane.
DEVICE i64 rowStart(int y, int windowWords) {
    const i64 pitch = i64(gridDim.x / PLANES) * windowWords;
    return (i64(y + RANGE) * PLANES + blockIdx.x % PLANES) * pitch + i64(blockIdx.x / PLANES) * windowWords;
}

extern "C" __global__ void __launch_bounds__(THREADS)
    gather(const Task* __restrict__ tasks, int count, const Patch* __restrict__ patches, Word* board, int windowWords) {
    __shared__ Word rows[LANES][ROW_WORDS];
    const int lane = laneIndex(), warp = threadIdx.x / LANES, y = int(blockIdx.y) - RANGE, words = windowWords / 32;
    for (int bit = warp; bit < LANES; bit += WARPS) {
        const int task = blockIdx.x / PLANES * LANES + bit;
        const int firstPatch = task < count ? tasks[task].firstPatch : 0, endPatch = task < count ? tasks[task].endPatch : 0;
        for (int word = lane; word < words; word += LANES) {
            const int x = 32 * word - HALO;
            Word bits = 0;
            for (const Patch* patch = patches + firstPatch; patch < patches + endPatch; patch++) {
                if (y >= patch->top && y < patch->bottom && x < patch->right && x + 32 > patch->left) {
                    bits |= patch->cells(x, y, blockIdx.x % PLANES);
                }
            }
            rows[bit][word] = bits;
        }
    }
    __syncthreads();
    for (int word = warp; word < words; word += WARPS) {
        board[rowStart(y, windowWords) + 32 * word + lane] = transpose(rows[lane][word]);
    }
}

extern "C" __global__ void __launch_bounds__(THREADS)
    scatter(Task* tasks, int count, const Word* __restrict__ board, int windowWords) {
    __shared__ Word rows[LANES][ROW_WORDS];
    const int lane = laneIndex(), warp = threadIdx.x / LANES, y = blockIdx.y;
    for (int word = warp; word < (windowWords - 2 * HALO) / 32; word += WARPS) {
        rows[lane][word] = transpose(board[rowStart(y, windowWords) + HALO + 32 * word + lane]);
    }
    __syncthreads();
    for (int bit = warp; bit < LANES && blockIdx.x / PLANES * LANES + bit < count; bit += WARPS) {
        Task& task = tasks[blockIdx.x / PLANES * LANES + bit];
        Word* target = task.target + (blockIdx.x % PLANES * SIDE + task.top + y) * TILE_WORDS + task.left / 32;
        for (int first = 0; y < task.height && 32 * first < task.width; first += LANES) {
            const int word = first + lane, x = task.left + 32 * word;
            const Word inside = lowBits(task.width - 32 * word);
            const Word difference = inside == 0 ? 0 : (rows[bit][word] ^ target[word]) & inside;
            const unsigned changedLanes = __ballot_sync(ALL_LANES, difference != 0);
            if (difference == 0) continue;
            target[word] ^= difference;
            if (lane == __ffs(changedLanes) - 1) {
                atomicMax(&task.changedLeft, SIDE - (x + __ffs(difference) - 1));
                atomicMax(&task.changedTop, SIDE - (task.top + y));
            }
            if (lane == 31 - __clz(changedLanes)) {
                atomicMax(&task.changedRight, x + 32 - __clz(difference));
                atomicMax(&task.changedBottom, task.top + y + 1);
            }
        }
    }
}

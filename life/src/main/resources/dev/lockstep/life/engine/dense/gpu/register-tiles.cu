// Advances a small board by dozens of generations in one launch. Each block loads a tile with a wide halo into its
// registers, steps it there, and stores the part that is still valid. RegisterTileKernels.java launches it.
//
// A tile is COLUMNS words wide and SLAB_ROWS words high, with 32 slabs laid on top of each other as in layout.cuh: bit b
// of the word in row r is the cell in row b * SLAB_ROWS + r of the tile. The first and last few slabs are the halo. In
// memory, each row of tiles has its own SLAB_ROWS rows of words, as wide as the board.
//
// Launch: a block of WARPS warps for each tile. A warp holds ROWS rows, and a lane WORDS neighbouring words of each.
// Lanes exchange the signals of their outermost columns by shuffle, and warps their outermost rows in shared memory.
//
// Java defines PLANES, PHASES, WORDS, ROWS, WARPS, SOURCES and DEAD_EDGES, and writes rule.cuh.
#include "warp-row.cuh"

// Declares EvenRule and OddRule, the circuits of alternate generations.
#include "rule.cuh"

constexpr int COLUMNS = LANES * WORDS;
constexpr int SLAB_ROWS = ROWS * WARPS;

// Some bits of a row of a tile, which are those of a stored row after a rotation. Each row of each row of tiles has
// SOURCES of these: for its own cells, and for the halo from above and from below.
struct alignas(16) Source {
    int storedRow, rotation;
    Word mask;
};

// Two rows for each warp, in which a lane's pieces lie apart so that a warp's accesses share no bank.
__shared__ Piece shared[WARPS][2][PLANES][PIECES][LANES];

// Memory is read and written with neighbouring lanes on neighbouring words. These two functions convert a row between
// that order and the one for stepping, in the warp's part of the shared memory.
DEVICE void toSteppingOrder(Row& row, int warp) {
    Piece* pieces = &shared[warp][0][0][0][0];
    UNROLLED(plane, PLANES) UNROLLED(j, WORDS) {
        reinterpret_cast<Word*>(pieces)[(plane * WORDS + j) * LANES + laneIndex()] = row.at(plane, j);
    }
    __syncwarp();
    UNROLLED(plane, PLANES) UNROLLED(i, PIECES) row.piece[plane][i] = pieces[(plane * LANES + laneIndex()) * PIECES + i];
    __syncwarp();
}

DEVICE void toMemoryOrder(Row& row, int warp) {
    Piece* pieces = &shared[warp][0][0][0][0];
    UNROLLED(plane, PLANES) UNROLLED(i, PIECES) pieces[(plane * LANES + laneIndex()) * PIECES + i] = row.piece[plane][i];
    __syncwarp();
    UNROLLED(plane, PLANES) UNROLLED(j, WORDS) {
        row.at(plane, j) = reinterpret_cast<Word*>(pieces)[(plane * WORDS + j) * LANES + laneIndex()];
    }
    __syncwarp();
}

// A warp's part of a tile.
struct Tile {
    Row rows[ROWS];
    int warp;

    // Masks that are used with dead edges only: which slabs of each row are on the board, and which of the lane's columns.
    Word slabsInside[ROWS], columnsInside[WORDS];

    // `left` is the tile's first column, which may lie off the board.
    DEVICE void load(const Word* __restrict__ board, const Source* __restrict__ sources, int width, int left) {
        int columns[WORDS];
        const int stride = LANES % width;
        int x = DEAD_EDGES ? left + laneIndex() : ((left + laneIndex()) % width + width) % width;
        UNROLLED(j, WORDS) {
            columns[j] = x;
            x = DEAD_EDGES ? x + LANES : x + stride >= width ? x + stride - width : x + stride;
        }
        UNROLLED(k, ROWS) {
            rows[k] = {};
            slabsInside[k] = 0;
            UNROLLED(s, SOURCES) {
                const Source source = sources[k * SOURCES + s];
                slabsInside[k] |= source.mask;
                UNROLLED(plane, PLANES) {
                    const Word* stored = board + (source.storedRow * PLANES + plane) * width;
                    UNROLLED(j, WORDS) {
                        const bool wanted = source.mask != 0 && (!DEAD_EDGES || unsigned(columns[j]) < unsigned(width));
                        const Word word = wanted ? stored[columns[j]] : 0;
                        rows[k].at(plane, j) |= __funnelshift_l(word, word, source.rotation) & source.mask;
                    }
                }
            }
        }
        UNROLLED(k, ROWS) toSteppingOrder(rows[k], warp);
        // The shuffles move nothing. They only keep the compiler from recomputing the masks at every use.
        UNROLLED(j, DEAD_EDGES ? WORDS : 0) {
            const bool inside = unsigned(left + laneIndex() * WORDS + j) < unsigned(width);
            columnsInside[j] = __shfl_sync(ALL_LANES, inside ? ~0u : 0, laneIndex());
        }
    }

    DEVICE void store(Word* __restrict__ stored, int width, int left, int halo) {
        UNROLLED(k, ROWS) {
            toMemoryOrder(rows[k], warp);
            UNROLLED(j, WORDS) {
                const int column = j * LANES + laneIndex();
                if (column >= halo && column < COLUMNS - halo && left + column < width) {
                    UNROLLED(plane, PLANES) stored[(k * PLANES + plane) * width + left + column] = rows[k].at(plane, j);
                }
            }
        }
    }

    // Shows a row to another warp. From the last warp to the first, or back, a row passes into another slab.
    template <int SLABS_DOWN>
    DEVICE static void send(Row row, int toWarp, int side) {
        UNROLLED(plane, PLANES) {
            UNROLLED(j, WORDS) row.at(plane, j) = row.at(plane, j) << (SLABS_DOWN > 0) >> (SLABS_DOWN < 0);
            UNROLLED(i, PIECES) shared[toWarp][side][plane][i][laneIndex()] = row.piece[plane][i];
        }
    }

    DEVICE Row receive(int side) const {
        Row row;
        UNROLLED(plane, PLANES) UNROLLED(i, PIECES) row.piece[plane][i] = shared[warp][side][plane][i][laneIndex()];
        return row;
    }

    template <class Rule>
    DEVICE void step() {
        constexpr int ABOVE = 0, BELOW = 1;
        __syncthreads();
        warp == 0 ? send<-1>(rows[0], WARPS - 1, BELOW) : send<0>(rows[0], warp - 1, BELOW);
        warp == WARPS - 1 ? send<1>(rows[ROWS - 1], 0, ABOVE) : send<0>(rows[ROWS - 1], warp + 1, ABOVE);
        __syncthreads();
        Row above = receive(ABOVE);
        UNROLLED(k, ROWS) {
            const Row own = rows[k];
            rows[k] = stepRow<Rule>(above, own, k + 1 < ROWS ? rows[(k + 1) % ROWS] : receive(BELOW));
            UNROLLED(plane, DEAD_EDGES ? PLANES : 0) UNROLLED(j, WORDS) {
                rows[k].at(plane, j) = lop3<0x80>(rows[k].at(plane, j), slabsInside[k], columnsInside[j]);
            }
            above = own;
        }
    }
};

// Steps up to `halo` generations. That many columns on each side of a tile overlap its neighbours.
extern "C" __global__ void __launch_bounds__(WARPS* LANES)
    step(const Word* __restrict__ from, Word* __restrict__ to, const Source* __restrict__ sources, int width, int halo,
         int generations) {
    Tile tile;
    tile.warp = __shfl_sync(ALL_LANES, threadIdx.x / LANES, 0);
    const int left = blockIdx.x * (COLUMNS - 2 * halo) - halo;
    const int firstRow = blockIdx.y * SLAB_ROWS + tile.warp * ROWS;
    tile.load(from, sources + firstRow * SOURCES, width, left);
#pragma unroll 1
    for (int done = 0; done < generations; done += PHASES) {
        tile.step<EvenRule>();
        if (PHASES > 1 && done + 1 < generations) tile.step<OddRule>();
    }
    __syncthreads();
    tile.store(to + firstRow * PLANES * width, width, left, halo);
}

// Advances a small board by dozens of generations in one launch. Each block loads a tile with a wide halo into its
// registers, steps it there, and stores the part that is still valid. RegisterTileKernels.java launches it.
//
// A tile is COLUMNS words wide and SLAB_ROWS words high, with 32 slabs laid on top of each other as in layout.cuh: bit b
// of the word in row r is the cell in row b * SLAB_ROWS + r of the tile. The first and last few slabs are the halo. In
// memory, each row of tiles has its own SLAB_ROWS rows of words. These start `halo` words left of the board and go on past
// its right edge, and on a torus the `halo` words on each side repeat those of the other side.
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

// A warp's part of a tile.
struct Tile {
    Row rows[ROWS];
    int warp;

    // Masks that are used with dead edges only: which slabs of each row are on the board, and which of the lane's columns.
    Word slabsInside[ROWS], columnsInside[WORDS];

    // Memory is read and written with neighbouring lanes on neighbouring words. A row changes between that order and the one
    // for stepping in the warp's part of the shared memory.
    DEVICE Piece* staging(int plane) const { return &shared[warp][0][plane][0][0]; }

    // `first` is the tile's first column in the first stored row.
    DEVICE void load(const Word* first, int pitch, const Source* table) {
        Source sources[ROWS][SOURCES];
        UNROLLED(k, ROWS) UNROLLED(s, SOURCES) sources[k][s] = table[k * SOURCES + s];
        UNROLLED(k, ROWS) {
            rows[k] = {};
            slabsInside[k] = 0;
            UNROLLED(s, SOURCES) {
                const Source source = sources[k][s];
                slabsInside[k] |= source.mask;
                UNROLLED(plane, PLANES) UNROLLED(i, PIECES) {
                    const Word* stored = first + (source.storedRow * PLANES + plane) * pitch;
                    const Piece piece = reinterpret_cast<const Piece*>(stored)[i * LANES + laneIndex()];
                    UNROLLED(j, PIECE_WORDS) {
                        const Word word = piece.word[j];
                        rows[k].piece[plane][i].word[j] |= __funnelshift_l(word, word, source.rotation) & source.mask;
                    }
                }
            }
        }
        UNROLLED(k, ROWS) {
            UNROLLED(plane, PLANES) UNROLLED(i, PIECES) staging(plane)[i * LANES + laneIndex()] = rows[k].piece[plane][i];
            __syncwarp();
            UNROLLED(plane, PLANES) UNROLLED(i, PIECES) rows[k].piece[plane][i] = staging(plane)[laneIndex() * PIECES + i];
            __syncwarp();
        }
    }

    // `left` is the board's column at the tile's left edge.
    DEVICE void findColumnsInside(int left, int width) {
        // The shuffles move nothing. They only keep the compiler from recomputing the masks at every use.
        UNROLLED(j, WORDS) {
            const bool inside = unsigned(left + laneIndex() * WORDS + j) < unsigned(width);
            columnsInside[j] = __shfl_sync(ALL_LANES, inside ? ~0u : 0, laneIndex());
        }
    }

    DEVICE void clearOutside(int k) {
        UNROLLED(plane, PLANES) UNROLLED(j, WORDS) {
            rows[k].at(plane, j) = lop3<0x80>(rows[k].at(plane, j), slabsInside[k], columnsInside[j]);
        }
    }

    // `first` is the tile's first column in the warp's first stored row.
    DEVICE void store(Word* first, int pitch, int left, int width, int halo) {
        const int end = min(COLUMNS - halo, width - left), lane = laneIndex();
        UNROLLED(k, ROWS) {
            UNROLLED(plane, PLANES) UNROLLED(i, PIECES) staging(plane)[lane * PIECES + i] = rows[k].piece[plane][i];
            __syncwarp();
            UNROLLED(plane, PLANES) {
                const Word* words = reinterpret_cast<const Word*>(staging(plane));
                Word* stored = first + (k * PLANES + plane) * pitch;
                UNROLLED(j, WORDS) {
                    const int column = j * LANES + lane;
                    if (column >= halo && column < end) stored[column] = words[column];
                }
                if (!DEAD_EDGES) {
                    copy(words, stored + width, halo, min(end, halo - left));
                    copy(words, stored - width, max(halo, width - halo - left), end);
                }
            }
            __syncwarp();
        }
    }

    DEVICE static void copy(const Word* from, Word* to, int begin, int end) {
#pragma unroll 1
        for (int column = begin + laneIndex(); column < end; column += LANES) to[column] = from[column];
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
            if (DEAD_EDGES) clearOutside(k);
            above = own;
        }
    }
};

// Steps up to `halo` generations. That many columns on each side of a tile overlap its neighbours.
extern "C" __global__ void __launch_bounds__(WARPS* LANES)
    step(const Word* from, Word* to, const Source* sources, int width, int pitch, int halo, int generations) {
    Tile tile;
    tile.warp = __shfl_sync(ALL_LANES, threadIdx.x / LANES, 0);
    const int left = blockIdx.x * (COLUMNS - 2 * halo) - halo;
    // Passes go up and down in turn, so that each starts on the tiles that are still in the L2 cache.
    const int firstRow = (from > to ? gridDim.y - 1 - blockIdx.y : blockIdx.y) * SLAB_ROWS + tile.warp * ROWS;
    tile.load(from + halo + left, pitch, sources + firstRow * SOURCES);
    if (DEAD_EDGES) {
        tile.findColumnsInside(left, width);
        UNROLLED(k, ROWS) tile.clearOutside(k);
    }
#pragma unroll 1
    for (int done = 0; done < generations; done += PHASES) {
        tile.step<EvenRule>();
        if (PHASES > 1 && done + 1 < generations) tile.step<OddRule>();
    }
    __syncthreads();
    tile.store(to + firstRow * PLANES * pitch + halo + left, pitch, left, width, halo);
}

// Steps every tile position on a pass's list by up to HALO generations. PassKernel.java launches it, and tiles.cuh
// describes the layout.
//
// A warp holds a window in registers, as warp-window.cuh describes: a tile, and HALO cells all round it.
//
// Launch: any number of blocks of THREADS threads, whose warps take the listed positions in turn. All lanes of a warp
// stay together, except while they search the hash table. A long pass is split into `parts` launches, which take turns
// along the list.
//
// Besides the constants of tiles.cuh, Java defines PHASES, DEAD_EDGES and JOINED_EDGES, and writes rule.cuh.
#include "position.cuh"
#include "warp-window.cuh"

constexpr int SPAN = ROW_WORDS + 1;
static_assert(2 * HALO == 32 && LANES == 32, "the halo adds one word to a row, and one row to a lane");

// The row of the tile that this lane holds as its row r. It is negative in the top halo.
DEVICE int rowAt(int r) { return laneIndex() * SPAN + r - HALO; }

// Stands in for a tile that is not there, so that a warp's loads need no branches and are all in flight at once.
__device__ Tile NO_CELLS;

// The tiles that a window reads. Each lane looks up one of them, as position.cuh describes.
struct Neighbours {
    const Tile* mine;

    DEVICE Neighbours(const Directory& directory, const TilePosition& position) {
        const Tile* found = position.hasNeighbour() ? directory.find(position.neighbour()) : nullptr;
        mine = found ? found : &NO_CELLS;
    }

    // Returns the tile that is `across` columns and `down` rows away. All lanes call this together.
    DEVICE const Tile* at(int across, int down) const {
        return reinterpret_cast<const Tile*>(__shfl_sync(ALL_LANES, u64(mine), TilePosition::laneOf(across, down)));
    }
};

struct Window : WarpWindow<SPAN> {
    DEVICE void loadPlain(const TilePosition& position, Neighbours neighbours, int copy) {
        UNROLLED(r, SPAN) {
            const CellLocation y = position.y.locate(rowAt(r));
            const Tile *west = neighbours.at(-1, y.tiles), *own = neighbours.at(0, y.tiles), *east = neighbours.at(1, y.tiles);
            UNROLLED(plane, PLANES) {
                const Word first = west->rows[copy][plane][y.offset].word[ROW_WORDS - 1];
                const Row row = own->rows[copy][plane][y.offset];
                const Word last = east->rows[copy][plane][y.offset].word[0];
                UNROLLED(j, SPAN) {
                    cells[r][j][plane] =
                        __funnelshift_r(j == 0 ? first : row.word[j - 1], j == ROW_WORDS ? last : row.word[j], HALO);
                }
            }
        }
    }

    // Loads a window beside the seam of a torus, where a word is assembled from runs of any length.
    DEVICE void loadAtSeam(const TilePosition& position, Neighbours neighbours, int copy) {
        *this = {};
        CellLocation rows[SPAN];
        UNROLLED(r, SPAN) rows[r] = position.y.locate(rowAt(r));
        UNROLLED(j, SPAN) {
#pragma unroll 1
            for (int done = 0; done < 32;) {
                const CellLocation x = position.x.locate(32 * j + done - HALO);
                if (x.tiles == CellLocation::NOWHERE) break;
                const int skipped = x.offset % 32, run = min(x.remaining, 32 - max(done, skipped));
                UNROLLED(r, SPAN) {
                    const Tile* tile = neighbours.at(x.tiles, rows[r].tiles);
                    UNROLLED(plane, PLANES) {
                        const Word word = tile->rows[copy][plane][rows[r].offset].word[x.offset / 32];
                        cells[r][j][plane] |= (word >> skipped & lowBits(run)) << done;
                    }
                }
                done += run;
            }
        }
    }

    DEVICE void advance(const TilePosition& position, int generations, int phase) {
        // Masks that are used with dead edges only: the columns and rows that are on the grid.
        Word columns[SPAN], rows[SPAN];
        UNROLLED(i, SPAN) {
            const int x = 32 * i - HALO, y = rowAt(i);
            columns[i] = lowBits(position.x.own + position.x.after - x) & ~lowBits(-position.x.before - x);
            rows[i] = y >= -position.y.before && y < position.y.own + position.y.after ? ~0u : 0;
        }
#pragma unroll 1
        for (int generation = phase; generation < phase + generations; generation++) {
            stepInPhase(generation % PHASES);
            UNROLLED(r, DEAD_EDGES ? SPAN : 0) UNROLLED(j, SPAN) UNROLLED(plane, PLANES) {
                cells[r][j][plane] = lop3<0x80>(cells[r][j][plane], rows[r], columns[j]);
            }
        }
    }

    // Returns this lane's row r without the halo.
    DEVICE Row inner(const TilePosition& position, int r, int plane) const {
        Row row;
        UNROLLED(j, ROW_WORDS) {
            row.word[j] = __funnelshift_r(cells[r][j][plane], cells[r][j + 1][plane], HALO)
                          & lowBits(position.x.own - 32 * j);
        }
        return row;
    }
};

// Gives a slot a free tile. If there is none, it aborts the pass and returns null. All lanes call this together.
DEVICE Tile* allocateTile(const Directory& directory, Slot& slot, const TilePosition& position, u64 pass) {
    Tile* tile = nullptr;
    if (laneIndex() == 0) {
        const bool outOfRange = position.x.outOfRange() || position.y.outOfRange();
        const int left = outOfRange ? 0 : atomicSub(&directory.status->freeTiles, 1);
        if (left > 0) {
            tile = directory.freeTiles[left - 1];
            tile->key = slot.key;
            slot.tile = tile;
        } else {
            directory.status->abortedPass = pass;
            if (outOfRange) directory.status->outOfRange = 1;
        }
    }
    return reinterpret_cast<Tile*>(__shfl_sync(ALL_LANES, u64(tile), 0));
}

DEVICE void stepPosition(const Directory& directory, Slot& slot, Grid grid, u64 pass, int generations, int phase) {
    const TilePosition position(__shfl_sync(ALL_LANES, slot.key, 0), grid);
    const int from = pass % 2, to = 1 - from;
    const Neighbours neighbours(directory, position);
    Window window;
    if (position.x.isPlain()) {
        window.loadPlain(position, neighbours, from);
    } else {
        window.loadAtSeam(position, neighbours, from);
    }
    window.advance(position, generations, phase);

    Tile* tile = const_cast<Tile*>(neighbours.at(0, 0));
    unsigned changed = 0;
    UNROLLED(r, SPAN) {
        const int y = min(max(rowAt(r), 0), position.y.own - 1);
        Row difference = {};
        UNROLLED(plane, PLANES) {
            const Row row = window.inner(position, r, plane), old = tile->rows[to][plane][y];
            UNROLLED(j, ROW_WORDS) difference.word[j] |= row.word[j] ^ old.word[j];
        }
        changed |= position.zonesOf(difference, y) & (y == rowAt(r) ? ~0u : 0);
    }
    if (!__any_sync(ALL_LANES, changed != 0)) return;
    if (__any_sync(ALL_LANES, tile == &NO_CELLS)) tile = allocateTile(directory, slot, position, pass);
    if (__any_sync(ALL_LANES, tile == nullptr)) return;
    UNROLLED(r, SPAN) {
        const int y = rowAt(r);
        if (y < 0 || y >= position.y.own) continue;
        UNROLLED(plane, PLANES) tile->rows[to][plane][y] = window.inner(position, r, plane);
    }
    position.wake(directory, changed, pass + 1);
}

// An aborted pass has not changed the copies that it reads, so it can be run again once there are free tiles.
extern "C" __global__ void __launch_bounds__(THREADS)
    step(Status* buffer, unsigned capacity, int width, int height, u64 pass, int generations, int phase,
         unsigned part, unsigned parts) {
    // On the unbounded plane the grid is a constant, so that the compiler removes all the code for edges.
    const Grid grid = DEAD_EDGES || JOINED_EDGES ? Grid{width, height, JOINED_EDGES} : Grid{};
    const Directory directory(buffer, capacity);
    const unsigned count = __shfl_sync(ALL_LANES, buffer->listed[pass % 3], 0);
    if (directory.aborted()) return;
    if (blockIdx.x == 0 && threadIdx.x == 0) buffer->listed[(pass + 2) % 3] = 0;
    // Consecutive entries go to different blocks, so that a short list is spread over the multiprocessors.
    const unsigned first = __shfl_sync(ALL_LANES, threadIdx.x / LANES * gridDim.x + blockIdx.x, 0);
    const unsigned warps = gridDim.x * (THREADS / LANES);
    for (unsigned i = part * warps + first; i < count; i += parts * warps) {
        stepPosition(directory, directory.slots[directory.list(pass)[i]], grid, pass, generations, phase);
    }
}

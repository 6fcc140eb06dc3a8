// Advances a board by STAGES generations in one pass over memory. PipelineKernel.java launches it, and layout.cuh
// describes the layout.
//
// A warp walks down a vertical strip of the board. Each lane holds WORDS neighbouring words of a row, and pushes every
// row that it loads through a pipeline of STAGES generations in registers. A stage keeps only the two rows before the
// newest. Each stage invalidates one more word at either end of the warp, so the HALO_LANES there store nothing, and
// neighbouring strips overlap by that much.
//
// Launch: blocks of THREADS threads. Think of the strips as laid end to end, with stripRows rows each. Every warp takes
// the next warpRows of those rows. Both numbers are multiples of UNROLL. All lanes of a warp stay together throughout.
//
// Java defines MARGIN, PLANES, WORDS, STAGES, THREADS, UNROLL, PREFETCH_ROWS, DEAD_EDGES and ASYNC_COPY, and writes
// rule.cuh.
#include "layout.cuh"
#include "warp-row.cuh"

// Declares EvenRule and OddRule, the circuits of alternate stages.
#include "rule.cuh"

constexpr int HALO_LANES = (STAGES + WORDS - 1) / WORDS;
constexpr int STRIP_WORDS = (LANES - 2 * HALO_LANES) * WORDS;
static_assert(HALO_LANES * WORDS <= MARGIN, "the halo of the first strip must lie in the margin");

// One generation of the pipeline.
struct Stage {
    Row above, own;

    // Takes the next row, and returns the next generation of the row before it.
    template <class Rule>
    DEVICE Row push(Row below) {
        const Row next = stepRow<Rule>(above, own, below);
        above = own;
        own = below;
        return next;
    }
};

// Reads a lane's rows in order, well ahead of their use: so few warps fit on a multiprocessor that they cannot hide
// each other's loads.
struct RowReader {
    const Word* source;
    i64 pitch;

    DEVICE const Piece* piece(int plane, int i) const { return reinterpret_cast<const Piece*>(source + plane * pitch) + i; }

#if ASYNC_COPY
    // Rows arrive in a ring buffer in shared memory. A thread reads only what it requested itself, so no barrier is
    // needed.
    static constexpr int SLOTS = PLANES * WORDS <= 4 ? PREFETCH_ROWS : PREFETCH_ROWS / 2;
    unsigned taken = 0;

    DEVICE static Piece& ring(unsigned row, int plane, int i) {
        __shared__ Piece slots[SLOTS][PLANES][PIECES][THREADS];
        return slots[row % SLOTS][plane][i][threadIdx.x];
    }

    DEVICE void request(unsigned row) {
        UNROLLED(plane, PLANES) UNROLLED(i, PIECES) {
            const unsigned slot = unsigned(__cvta_generic_to_shared(&ring(row, plane, i)));
            if constexpr (sizeof(Piece) == 16) {
                asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(slot), "l"(piece(plane, i)) : "memory");
            } else {
                asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(slot), "l"(piece(plane, i)), "n"(sizeof(Piece)) : "memory");
            }
        }
        asm volatile("cp.async.commit_group;" ::: "memory");
        source += PLANES * pitch;
    }

    DEVICE void begin() { UNROLLED(row, SLOTS - 1) request(row); }

    DEVICE Row next() {
        asm volatile("cp.async.wait_group %0;" ::"n"(SLOTS - 2) : "memory");
        Row row;
        UNROLLED(plane, PLANES) UNROLLED(i, PIECES) row.piece[plane][i] = ring(taken, plane, i);
        request(taken + SLOTS - 1);
        taken++;
        return row;
    }

    DEVICE void end() { asm volatile("cp.async.wait_all;" ::: "memory"); }
#else
    // GPUs before sm_80 have no asynchronous copy, and keep one row in registers.
    Row ahead;

    DEVICE void begin() {
        UNROLLED(plane, PLANES) UNROLLED(i, PIECES) ahead.piece[plane][i] = *piece(plane, i);
        source += PLANES * pitch;
    }

    DEVICE Row next() {
        const Row row = ahead;
        begin();
        return row;
    }

    DEVICE void end() {}
#endif
};

struct Pipeline {
    Stage stages[STAGES];

    // Masks that are used with dead edges only: which of this lane's columns are on the board, and which slabs of each
    // row.
    Word columnsInside[WORDS];
    const Word* slabsInside;

    // Pushes a row into stage k. It is what the earlier stages returned when row r entered the pipeline.
    DEVICE Row push(int k, Row row, int r) {
        row = k % 2 == 0 ? stages[k].push<EvenRule>(row) : stages[k].push<OddRule>(row);
        if (DEAD_EDGES) {
            const Word slabs = __ldg(slabsInside + r - 1 - k);
            UNROLLED(plane, PLANES) UNROLLED(j, WORDS) {
                row.at(plane, j) = lop3<0x80>(row.at(plane, j), slabs, columnsInside[j]);
            }
        }
        return row;
    }

    // Fills the pipeline with the 2 * STAGES rows from r on. A stage does no work until it has its two rows.
    DEVICE void prime(RowReader& reader, int r) {
#pragma unroll 1
        for (int primed = 0; primed < STAGES; primed++, r += 2) {
            Row first = reader.next(), second = reader.next();
            UNROLLED(k, STAGES) {
                if (k < primed) {
                    first = push(k, first, r);
                    second = push(k, second, r + 1);
                } else if (k == primed) {
                    stages[k] = {first, second};
                }
            }
        }
    }
};

// Computes `rows` rows of one strip, rounded up to a multiple of UNROLL.
DEVICE void walk(const Word* from, Word* to, Layout layout, const Word* slabsInside, int strip, int top, int rows) {
    const int lane = laneIndex();
    const i64 pitch = layout.pitch();
    const i64 x = i64(strip) * STRIP_WORDS + (lane - HALO_LANES) * WORDS;
    const bool stores = lane >= HALO_LANES && lane < LANES - HALO_LANES && x < layout.width;

    // Lanes past the margin read the row's last words again. What they compute never reaches the board.
    RowReader reader = {from + layout.index(min(x, pitch - MARGIN - WORDS), top - STAGES, 0), pitch};
    Word* target = to + layout.index(x, top, 0);
    Pipeline pipeline = {};
    pipeline.slabsInside = slabsInside;
    // The shuffle moves nothing. It only keeps the compiler from recomputing the mask at every use to save a register.
    UNROLLED(j, DEAD_EDGES ? WORDS : 0) {
        pipeline.columnsInside[j] = __shfl_sync(ALL_LANES, x + j >= 0 && x + j < layout.width ? ~0u : 0, lane);
    }

    reader.begin();
    pipeline.prime(reader, top - STAGES);
#pragma unroll 1
    for (int r = top; r < top + rows; r += UNROLL) {
        // After three rows every value is back in the register where it began, so the loop moves none.
        UNROLLED(u, UNROLL) {
            Row row = reader.next();
            UNROLLED(k, STAGES) row = pipeline.push(k, row, r + u + STAGES);
            if (stores) {
                UNROLLED(plane, PLANES) UNROLLED(i, PIECES) {
                    reinterpret_cast<Piece*>(target + plane * pitch)[i] = row.piece[plane][i];
                }
            }
            target += PLANES * pitch;
        }
    }
    reader.end();
}

extern "C" __global__ void __launch_bounds__(THREADS)
    step(const Word* __restrict__ from, Word* __restrict__ to, int width, int height, int slabRows,
         const Word* __restrict__ slabsInside, int stripRows, i64 warpRows) {
    const Layout layout = {width, height, slabRows, PLANES};
    const i64 first = warpIndex() * warpRows;
    int strip = int(first / stripRows), top = int(first % stripRows);
    for (i64 left = warpRows; left > 0 && i64(strip) * STRIP_WORDS < width; strip++) {
        const int rows = int(min(left, i64(stripRows - top)));
        if (top < slabRows) walk(from, to, layout, slabsInside, strip, top, min(rows, slabRows - top));
        left -= rows;
        top = 0;
    }
}

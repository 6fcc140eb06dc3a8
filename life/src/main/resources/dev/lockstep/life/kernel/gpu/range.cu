// One generation of a board under a rule that counts over a range. RangePasses.java launches the kernels and describes the
// board, and SumPlan.java explains the fields.
//
// `step` computes the last field and the next states. For a short range and two states it is the only kernel, and reads the
// board itself. Otherwise `weigh` first copies the weights of the cells to scratch memory, and a kernel for each further field
// writes that field's planes beside them. Threads never cooperate.
//
// Java defines PLANES, WEIGHT_PLANES, RANGE, MARGIN, LEAD_ROWS, WORDS, THREADS and ODD_CELLS_ONLY, and writes sums.cuh.
#include "warp.cuh"

// A piece is as many words as one instruction loads or stores.
constexpr int PIECE_WORDS = WORDS < 4 ? WORDS : 4;
struct alignas(PIECE_WORDS * sizeof(Word)) Piece {
    Word word[PIECE_WORDS];
};

DEVICE Piece loadPiece(const Word* address) {
#if WORDS == 1
    return {{__ldg(address)}};
#else
    const uint4 words = __ldg(reinterpret_cast<const uint4*>(address));
    return {{words.x, words.y, words.z, words.w}};
#endif
}

// Reads the weights and the fields around a thread's first word. If it is GUARDED, all that comes before the window is 0.
template <bool GUARDED>
struct WindowReader {
    const Word* own;
    i64 pitch, planeWords;

    // How many words the thread's own is past the start of the window's first row.
    i64 position;

    DEVICE Piece cells(int dx, int dy, int plane) const {
        const i64 offset = dy * pitch + dx;
        return GUARDED && position + offset < 0 ? Piece{} : loadPiece(own + plane * planeWords + offset);
    }

    // The fields start RANGE + 1 rows above the window.
    DEVICE Word field(int dx, int plane) const {
        return GUARDED && position + (RANGE + 1) * pitch + dx < 0 ? 0 : __ldg(own + plane * planeWords + dx);
    }
};

struct TermOffset {
    int dx, dy;
};

// Computes a field for every word from the lead rows on. A thread takes every stride'th word, which for a running sum is
// the line that it runs along.
template <class Field>
DEVICE void storeField(Word* cells, i64 pitch, i64 planeWords, int rows, i64 stride) {
    const i64 thread = i64(blockIdx.x) * THREADS + threadIdx.x;
    if (thread >= stride) return;
    Word sum[1][Field::BITS] = {};
#pragma unroll 4
    for (i64 i = thread - LEAD_ROWS * pitch - MARGIN; i < rows * pitch; i += stride) {
        Field::add(WindowReader<true>{cells + i, pitch, planeWords, i + RANGE * pitch + MARGIN}, sum);
        UNROLLED(plane, Field::BITS) cells[(Field::FIRST_PLANE + plane) * planeWords + i] = sum[0][plane];
    }
}

// Declares weightOf and nextState, and a struct for each field. Its `add(reader, sums)` turns the numbers that WORDS words
// had before into their own, each in BITS planes. A stored field also has a kernel, which calls storeField.
#include "sums.cuh"

// Launch: a thread for each word of a row of the scratch memory, and any number of blocks down.
extern "C" __global__ void __launch_bounds__(THREADS)
    weigh(const Word* __restrict__ board, i64 boardPitch, Word* __restrict__ cells, i64 pitch, i64 planeWords, int rows) {
    const i64 x = i64(blockIdx.x) * THREADS + threadIdx.x - MARGIN;
    if (x >= pitch - MARGIN) return;
    for (i64 y = i64(blockIdx.y) - RANGE; y < rows + RANGE; y += gridDim.y) {
        Word state[PLANES], weight[WEIGHT_PLANES];
        UNROLLED(plane, PLANES) state[plane] = board[(y * PLANES + plane) * boardPitch + x];
        weightOf(state, weight);
        UNROLLED(plane, WEIGHT_PLANES) cells[plane * planeWords + y * pitch + x] = weight[plane];
    }
}

// Writes the next states of a thread's words in one row. `oddCells` are the bits of its first word whose x + y is odd.
DEVICE void writeRow(const Word* from, Word* to, i64 boardPitch, Word (*sums)[LastField::BITS], Word oddCells) {
    UNROLLED(i, WORDS / PIECE_WORDS) {
        Piece pieces[PLANES];
        UNROLLED(plane, PLANES) pieces[plane] = loadPiece(from + plane * boardPitch + i * PIECE_WORDS);
        UNROLLED(j, PIECE_WORDS) {
            Word state[PLANES], next[PLANES];
            UNROLLED(plane, PLANES) state[plane] = pieces[plane].word[j];
            nextState(state, sums[i * PIECE_WORDS + j], next);
            UNROLLED(plane, PLANES) pieces[plane].word[j] = next[plane];
        }
        UNROLLED(plane, PLANES) {
            Piece& target = reinterpret_cast<Piece*>(to + plane * boardPitch)[i];
            // On a grid of triangles, the launch for the even cells has already written all cells.
            if (ODD_CELLS_ONLY) {
                const Piece even = target;
                UNROLLED(j, PIECE_WORDS) {
                    const Word odd = j % 2 == 0 ? oddCells : ~oddCells;
                    pieces[plane].word[j] = (pieces[plane].word[j] & odd) | (even.word[j] & ~odd);
                }
            }
            target = pieces[plane];
        }
    }
}

// Launch: a thread for each WORDS words of a row, which it walks down for segmentRows rows, and a block down for each segment.
extern "C" __global__ void __launch_bounds__(THREADS)
    step(const Word* cells, i64 pitch, i64 planeWords, const Word* from, Word* to, i64 boardPitch, i64 width, int rows,
         int segmentRows, Word oddCells) {
    const i64 x = (i64(blockIdx.x) * THREADS + threadIdx.x) * WORDS;
    if (x >= width) return;
    const int top = blockIdx.y * segmentRows, bottom = min(rows, top + segmentRows);
    Word sums[WORDS][LastField::BITS] = {};
    const Word* own = cells + (top - LEAD_ROWS) * pitch + x;
#pragma unroll 1
    for (int y = -LEAD_ROWS; y <= 0; y++, own += pitch) {
        LastField::add(WindowReader<true>{own, pitch, planeWords, (y + RANGE) * pitch + MARGIN + x}, sums);
    }
#pragma unroll 1
    for (int y = top; y < bottom; y++, own += pitch) {
        const i64 at = i64(y) * PLANES * boardPitch + x;
        // The next row's sums come before this row's stores, so that their loads are under way in the meantime.
        Word before[WORDS][LastField::BITS];
        UNROLLED(j, WORDS) UNROLLED(plane, LastField::BITS) before[j][plane] = sums[j][plane];
        LastField::add(WindowReader<false>{own, pitch, planeWords, 0}, sums);
        writeRow(from + at, to + at, boardPitch, before, (x + y) % 2 == 0 ? oddCells : ~oddCells);
    }
}

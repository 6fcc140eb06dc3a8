// One generation of a board, under a rule that reads its neighbours from memory. GatherKernel.java launches it, and
// layout.cuh has the layout.
//
// Launch: any number of blocks of THREADS threads, which take the words from `first` to before `end` in turn, counted row by
// row. The margin has been filled as far as the rule's range, so no thread looks at an edge.
//
// Java defines MARGIN, PLANES and THREADS, and writes rule.cuh.
#include "layout.cuh"
#include "rule.cuh"

// Lets a rule read the words around one word of the board.
struct WordsAround {
    const Word* own;
    i64 pitch;

    DEVICE Word operator()(int dx, int dy, int plane) const { return own[(dy * PLANES + plane) * pitch + dx]; }
};

#ifdef RULE_HAS_TABLE
// The lanes of a warp read all over a rule's table. Shared memory serves that several times faster than the cache.
constexpr int MAX_SHARED_BYTES = 48 << 10;

// Returns the block's copy of the table if one fits, and else the table itself. All threads call this together.
DEVICE const LookupEntry* nearestTable() {
    constexpr bool FITS = sizeof(LOOKUP_TABLE) <= MAX_SHARED_BYTES;
    __shared__ LookupEntry copy[FITS ? LOOKUP_ENTRIES : 1];
    if (!FITS) return LOOKUP_TABLE;
    for (int i = threadIdx.x; i < LOOKUP_ENTRIES; i += THREADS) copy[i] = LOOKUP_TABLE[i];
    __syncthreads();
    return copy;
}
#endif

extern "C" __global__ void __launch_bounds__(THREADS)
    step(const Word* __restrict__ from, Word* __restrict__ to, int width, int height, int slabRows, i64 first, i64 end) {
#ifdef RULE_HAS_TABLE
    const LookupEntry* table = nearestTable();
#endif
    const Layout layout = {width, height, slabRows, PLANES};
    for (i64 word = first + blockIdx.x * THREADS + threadIdx.x; word < end; word += gridDim.x * THREADS) {
        const i64 own = layout.index(word % width, int(word / width), 0);
        const WordsAround words = {from + own, layout.pitch()};
        Word next[PLANES];
#ifdef RULE_HAS_TABLE
        EvenRule::next(words, next, table);
#else
        EvenRule::next(words, next);
#endif
        UNROLLED(plane, PLANES) to[own + plane * layout.pitch()] = next[plane];
    }
}

// Fills memory with `rows` rows of one stream, where a row is 32 values. Each warp writes `share` consecutive rows.
// Warp w reaches its first row, w * share, by applying polynomial w of `jumps` to `state`. `state` has a row for each
// state word, then a row of counters, and then a row of increments.
#include "fill.cuh"

template <class Value>
__device__ __forceinline__ void fill(unsigned* out, Count rows, unsigned share, const unsigned* state,
                                     const unsigned* jumps) {
    using namespace lockstep::detail;
    const Value value{};
    const unsigned warp = unsigned(threadInGrid() / LANES), me = threadIdx.x % LANES;
    const Count first = Count(warp) * share;
    if (first >= rows) return;

    Lane<ByShuffle> lane;
    lane.loadParameters();
    for (int i = 0; i < DEPTH; i++) lane.words[i] = state[i * LANES + me];
    lane.increment = state[(DEPTH + 1) * LANES + me];
    lane.counter = state[DEPTH * LANES + me] + lane.increment * unsigned(first);
    lane.jump(jumps + warp * POLYNOMIAL_WORDS);

    unsigned* place = out + first * LANES + me;
#pragma unroll 8
    for (int left = int(min(Count(share), rows - first)); left > 0; left--, place += LANES) *place = value(lane.next());
}

extern "C" __global__ void fillBits(unsigned* out, Count rows, unsigned share, const unsigned* state,
                                    const unsigned* jumps) {
    fill<Bits>(out, rows, share, state, jumps);
}

extern "C" __global__ void fillUniform(unsigned* out, Count rows, unsigned share, const unsigned* state,
                                       const unsigned* jumps) {
    fill<Uniform>(out, rows, share, state, jumps);
}

extern "C" __global__ void fillNormal(unsigned* out, Count rows, unsigned share, const unsigned* state,
                                      const unsigned* jumps) {
    fill<Normal>(out, rows, share, state, jumps);
}

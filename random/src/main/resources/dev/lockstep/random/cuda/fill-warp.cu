// Writes `count` values of a warp generator's stream. Each warp makes those of `share` consecutive rows of 32 words.
// Warp w reaches its first row, w * share, by applying polynomial w of `jumps` to `state`. `state` has a row for each
// state word, then a row of counters, and then a row of increments.
#include "fill.cuh"

using namespace lockstep::warp_detail;

// Gives rows that start OFFSET words into the generator's rows.
class OffsetRows : public WarpDraws<OffsetRows> {
public:
    __device__ __forceinline__ explicit OffsetRows(Lane<ByShuffle> start) : lane(start), row(OFFSET == 0 ? 0 : lane.next()) {}

    __device__ __forceinline__ unsigned word() {
        const unsigned earlier = row;
        row = lane.next();
        return OFFSET == 0 ? row : exchange(int(laneNumber()) >= OFFSET ? earlier : row, (laneNumber() + OFFSET) % LANES);
    }

    __device__ __forceinline__ unsigned exchange(unsigned word, unsigned from) { return lane.exchange(word, from); }

private:
    Lane<ByShuffle> lane;
    unsigned row;
};

extern "C" __global__ void fill(Stored* out, Count count, Count a, Count b, unsigned share, const unsigned* state,
                                const unsigned* jumps) {
    const Drawer draw(a, b);
    const unsigned warp = unsigned(threadInGrid() / LANES), me = threadIdx.x % LANES;
    const Count firstRow = Count(warp) * share, first = firstRow * LANES / WORDS;
    if (first >= count) return;

    Lane<ByShuffle> lane;
    lane.loadParameters();
    for (int i = 0; i < DEPTH; i++) lane.words[i] = state[i * LANES + me];
    lane.increment = state[(DEPTH + 1) * LANES + me];
    lane.counter = state[DEPTH * LANES + me] + lane.increment * unsigned(firstRow);
    lane.jump(jumps + warp * POLYNOMIAL_WORDS);
    OffsetRows random(lane);

    const Count own = min(Count(share) * LANES / WORDS, count - first);
    Stored* place = out + first + me;
    constexpr int UNROLL = KIND <= Kind::NORMAL_DOUBLE ? 8 : 1;
#pragma unroll UNROLL
    for (int left = int(own / LANES); left > 0; left--, place += LANES) *place = draw(random);
    const Stored last = draw(random);
    if (me < own % LANES) *place = last;
}

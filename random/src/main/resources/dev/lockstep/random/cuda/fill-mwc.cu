// Writes `count` values of one mwc160 stream, from OFFSET words after the state `start`. Each thread writes runs of RUN
// values, and skips the runs of the others. That skip is quickest when the number of blocks is a power of two.
#include "fill.cuh"

extern "C" __global__ void fill(Stored* out, Count count, Count a, Count b, const lockstep::ThreadGenerator* start) {
    const Drawer draw(a, b);
    lockstep::ThreadGenerator atRun = *start;
    atRun.skip(threadInGrid() * RUN * WORDS + OFFSET);
    for (Count first = threadInGrid() * RUN; first < count; first += threadsInGrid() * RUN) {
        lockstep::ThreadGenerator random = atRun;
#pragma unroll 4
        for (int i = 0; i < RUN; i += GROUP) writeGroup(out, first + i, count, random, draw);
        atRun.skip(threadsInGrid() * RUN * WORDS);
    }
}

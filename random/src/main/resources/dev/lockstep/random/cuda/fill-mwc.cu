// Writes `count` values of one mwc160 stream, from OFFSET words after the state `start`. Each thread writes a group of
// values, and skips the groups of the others. That skip is quickest when the number of blocks is a power of two.
#include "fill.cuh"

extern "C" __global__ void fill(Stored* out, Count count, Count a, Count b, const lockstep::ThreadGenerator* start) {
    const Drawer draw(a, b);
    lockstep::ThreadGenerator atGroup = *start;
    atGroup.skip(threadInGrid() * GROUP * WORDS + OFFSET);
    for (Count first = threadInGrid() * GROUP; first < count; first += threadsInGrid() * GROUP) {
        lockstep::ThreadGenerator random = atGroup;
        writeGroup(out, first, count, random, draw);
        atGroup.skip(threadsInGrid() * GROUP * WORDS);
    }
}

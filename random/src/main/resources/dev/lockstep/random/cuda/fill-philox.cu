// Writes `count` values of one Philox stream, from OFFSET words into block `first`. Any grid will do.
#include "fill.cuh"

extern "C" __global__ void fill(Stored* out, Count count, Count a, Count b, Count seed, Count stream, Count first) {
    constexpr int BLOCKS_IN_GROUP = GROUP * WORDS / 4;
    const Drawer draw(a, b);
    for (Count group = threadInGrid(); group * GROUP < count; group += threadsInGrid()) {
        lockstep::PhiloxGenerator random(seed, stream);
        random.skipBlocks(first + group * BLOCKS_IN_GROUP, OFFSET);
        writeGroup(out, group * GROUP, count, random, draw);
    }
}

// Turns the counts of canvas.cuh into palette indexes, as Indexes.java and HostCanvas.java do, and clears them.
//
// Launch: a thread for each pixel. Java defines the constants of Indexes.java. `states` is 0 unless they are shown.
#include "warp.cuh"

DEVICE int ofCell(int state, int before, bool ageing, int states, int tick) {
    if (ageing) return min(max(before + tick, 1), OLDEST);
    return states > 0 ? FIRST_STATE + (state - 1) * STATES / max(STATES, states - 1) : FULL;
}

DEVICE int ofMany(u64 cells, int level, int before, bool ageing, int tick) {
    const int shade = 1 + int(sqrt(scalbn(double(cells), -2 * level) * ((FULL - 1) * (FULL - 1))));
    if (!ageing) return shade;
    const int fresh = FIRST_TONE + shade * TONES / (FULL + 1) * HOLDS;
    return before >= fresh && before < fresh + HOLDS ? min(before + tick, fresh + HOLDS - 1) : fresh;
}

extern "C" __global__ void finish(u64* counts, unsigned char* pixels, int size, int level, bool ageing, int states,
                                  int tick) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= size) return;
    const u64 count = counts[i];
    int index = 0;
    if (count != 0) {
        counts[i] = 0;
        index = level == 0 ? ofCell(int(count), pixels[i], ageing, states, tick)
                           : ofMany(count, level, pixels[i], ageing, tick);
    }
    pixels[i] = index;
}

// Turns the pixel counts of canvas.cuh into palette indexes, and clears the counts. PaletteIndexes.java and
// HostCanvas.java do the same on the CPU.
//
// Launch: one thread for each pixel. Java defines the constants from PaletteIndexes.java. `ageing` is set in the age
// colouring, and `states` is 0 except in the state colouring. `liveStates` is the bits of LiveStates.java, and
// `marksTrails` is set in the second pass of DrawingPass.java.
#include "warp.cuh"

DEVICE int cellIndex(int state, int before, bool ageing, int states, int ageIncrement, u64 liveStates) {
    const bool alive = liveStates == 0 || (state < 64 && (liveStates >> state & 1) != 0);
    if (!alive && states == 0) return TRAIL;
    if (ageing) return before == TRAIL ? 1 : min(max(before + ageIncrement, 1), MAX_AGE);
    if (states == UNSHARED) return state;
    return states > 0 ? FIRST_STATE + (state - 1) * STATES / max(STATES, states - 1) : FULL;
}

DEVICE int densityIndex(u64 cells, int level, int before, bool ageing, int ageIncrement) {
    const int shade = 1 + int(sqrt(scalbn(double(cells), -2 * level) * ((FULL - 1) * (FULL - 1))));
    if (!ageing) return shade;
    const int youngest = FIRST_TONE + shade * TONES / (FULL + 1) * AGES_PER_TONE;
    return before >= youngest && before < youngest + AGES_PER_TONE ? min(before + ageIncrement, youngest + AGES_PER_TONE - 1) : youngest;
}

extern "C" __global__ void finish(u64* counts, unsigned char* pixels, int size, int level, bool ageing, int states,
                                  int ageIncrement, u64 liveStates, bool marksTrails) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= size) return;
    const u64 count = counts[i];
    if (marksTrails) {
        if (count == 0) return;
        counts[i] = 0;
        if (pixels[i] == 0) pixels[i] = TRAIL;
        return;
    }
    int index = 0;
    if (count != 0) {
        counts[i] = 0;
        index = level == 0 ? cellIndex(int(count), pixels[i], ageing, states, ageIncrement, liveStates)
                           : densityIndex(count, level, pixels[i], ageing, ageIncrement);
    }
    pixels[i] = index;
}

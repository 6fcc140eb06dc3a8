// Reductions, votes and broadcasts over the lanes of a warp. All lanes call them together, and all get the result.
#pragma once
#include "warp.cuh"

DEVICE Word reduceOr(Word value) {
#if __CUDA_ARCH__ >= 800 && !defined(PLAIN_SHUFFLES)
    return __reduce_or_sync(ALL_LANES, value);
#else
    for (int distance = LANES / 2; distance > 0; distance /= 2) value |= __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
#endif
}

DEVICE Word reduceAdd(Word value) {
#if __CUDA_ARCH__ >= 800 && !defined(PLAIN_SHUFFLES)
    return __reduce_add_sync(ALL_LANES, value);
#else
    for (int distance = LANES / 2; distance > 0; distance /= 2) value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
#endif
}

// A mask of the lanes in which a condition holds.
DEVICE unsigned lanesWhere(bool condition) { return __ballot_sync(ALL_LANES, condition); }

DEVICE int lowestBit(unsigned bits) { return __ffs(bits) - 1; }

template <class T>
DEVICE T fromLane(int lane, T value) {
    return __shfl_sync(ALL_LANES, value, lane);
}

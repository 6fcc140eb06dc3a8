// Starts cuRAND's Philox, and folds the four values that its quickest calls return.
#include <curand_kernel.h>

#include "consume.cuh"

// All threads share one key, which lets the compiler compute the round keys once for a warp.
__device__ __forceinline__ curandStatePhilox4_32_10_t startedPhilox(Seed seed) {
    curandStatePhilox4_32_10_t state;
    curand_init(seed, threadInGrid(), 0, &state);
    return state;
}

template <class Fold, class Four>
__device__ __forceinline__ void addFour(Fold& folded, Four four) {
    folded.add(four.x);
    folded.add(four.y);
    folded.add(four.z);
    folded.add(four.w);
}

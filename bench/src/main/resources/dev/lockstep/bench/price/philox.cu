// The baseline: cuRAND's Philox, four normals at a time. Each thread writes the mean payoff of its paths.
#include <curand_kernel.h>

#include "asian.cuh"

extern "C" __global__ void __launch_bounds__(THREADS) philoxAsian(float* means, float drift, float deviation, int paths) {
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    curandStatePhilox4_32_10_t state;
    curand_init(1, thread, 0, &state);
    float total = 0;
    for (int path = 0; path < paths; path++) {
        Asian asian;
#pragma unroll 8
        for (int date = 0; date < DATES; date += 4) {
            asian.step(curand_normal4(&state), drift, deviation);
        }
        total += asian.payoff();
    }
    means[thread] = total / paths;
}

// Prices the Asian call from normals in global memory, which are read coalesced. Each thread simulates one path.
#include "asian.cuh"

extern "C" __global__ void __launch_bounds__(THREADS)
storedAsian(float* payoffs, float drift, float deviation, const float4* __restrict__ normals) {
    const unsigned long long thread = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
    Asian asian;
#pragma unroll 8
    for (int four = 0; four < DATES / 4; four++) {
        asian.step(normals[four * threads + thread], drift, deviation);
    }
    payoffs[thread] = asian.payoff();
}

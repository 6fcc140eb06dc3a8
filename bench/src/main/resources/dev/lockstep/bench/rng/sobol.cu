// Lockstep's Sobol points. Each block takes one dimension, and each of its threads takes `count` consecutive points.
#include "consume.cuh"
#include "lockstep_sobol.cuh"

__device__ __forceinline__ unsigned dimension() { return blockIdx.x % lockstep::SOBOL_DIMENSIONS; }

extern "C" __global__ void plain(unsigned* out, int count, Seed) {
    lockstep::Sobol points(lockstep::sobolDirections(dimension()), threadIdx.x * count);
    consume<SumFold>(out, count, [&] { return points.word(); });
}

extern "C" __global__ void scrambledFromShared(unsigned* out, int count, Seed seed) {
    __shared__ unsigned directions[32];
    if (threadIdx.x < 32) directions[threadIdx.x] = lockstep::sobolDirections(dimension())[threadIdx.x];
    __syncthreads();
    lockstep::ScrambledSobol points(directions, dimension(), seed, 0, threadIdx.x * count);
    consume<SumFold>(out, count, [&] { return points.word(); });
}

extern "C" __global__ void scrambled(unsigned* out, int count, Seed seed) {
    lockstep::ScrambledSobol points(lockstep::sobolDirections(dimension()), dimension(), seed, 0, threadIdx.x * count);
    consume<SumFold>(out, count, [&] { return points.word(); });
}

// cuRAND's Sobol points, shared out as in sobol.cu. Its scrambling is one exclusive or at the start, so it costs nothing.
#include <curand_kernel.h>

#include "consume.cuh"
#include "lockstep_sobol.cuh"

// cuRAND's own direction numbers come from its host library, which NVRTC cannot call. These are the same.
__device__ __forceinline__ unsigned* loadedDirections() {
    __shared__ unsigned directions[32];
    const unsigned* reversed = lockstep::sobolDirections(blockIdx.x % lockstep::SOBOL_DIMENSIONS);
    if (threadIdx.x < 32) directions[threadIdx.x] = __brev(reversed[threadIdx.x]);
    __syncthreads();
    return directions;
}

extern "C" __global__ void plain(unsigned* out, int count, Seed) {
    curandStateSobol32_t state;
    curand_init(loadedDirections(), threadIdx.x * count, &state);
    consume<SumFold>(out, count, [&] { return curand(&state); });
}

// A block's threads keep their states in shared memory, which avoids the local memory that indexing a state needs.
extern "C" __global__ void plainFromShared(unsigned* out, int count, Seed) {
    __shared__ curandStateSobol32_t states[THREADS];
    curand_init(loadedDirections(), threadIdx.x * count, &states[threadIdx.x]);
    consume<SumFold>(out, count, [&] { return curand(&states[threadIdx.x]); });
}

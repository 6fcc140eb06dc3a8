// The code that the fill kernels of all generators share. Blocks have THREADS threads.
#include "lockstep_random.cuh"

using Count = unsigned long long;

__device__ __forceinline__ Count threadInGrid() { return Count(blockIdx.x) * THREADS + threadIdx.x; }

// Each of these functors turns a word into the 32 bits to store. All threads of a block must construct it together.
struct Bits {
    __device__ unsigned operator()(unsigned word) const { return word; }
};

struct Uniform {
    __device__ unsigned operator()(unsigned word) const { return __float_as_uint(lockstep::toUniform(word)); }
};

__shared__ lockstep::NormalTable normalTable;

struct Normal {
    __device__ Normal() { normalTable.load(); }
    __device__ unsigned operator()(unsigned word) const { return __float_as_uint(normalTable.toNormal(word)); }
};

extern "C" __global__ void wordsToDoubles(unsigned long long* values, Count count) {
    for (Count i = threadInGrid(); i < count; i += Count(gridDim.x) * THREADS) {
        values[i] = __double_as_longlong(lockstep::toUniformDouble(values[i]));
    }
}

// Two kernels that write and read global memory, 16 bytes to a thread at a time. Blocks have THREADS threads.

// Each thread writes once. The words differ, so that memory compression in the GPU cannot raise the rate.
extern "C" __global__ void writeAll(uint4* out) {
    const unsigned long long i = blockIdx.x * (unsigned long long)THREADS + threadIdx.x;
    const unsigned product = unsigned(i) * 0x9E3779B1u, word = product ^ product >> 15;
    out[i] = {word, word * 0x85EBCA6Bu, word * 0xC2B2AE35u, word * 0x27D4EB2Fu};
}

// The threads share `count` groups of four floats, and each leaves its sum.
extern "C" __global__ void sumAll(float* sums, const float4* values, unsigned long long count) {
    const unsigned thread = blockIdx.x * THREADS + threadIdx.x;
    float sum = 0;
#pragma unroll 4
    for (unsigned long long i = thread; i < count; i += gridDim.x * THREADS) {
        const float4 four = values[i];
        sum += four.x + four.y + four.z + four.w;
    }
    sums[thread] = sum;
}

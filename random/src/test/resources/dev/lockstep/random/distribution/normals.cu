#include "lockstep_random.cuh"

constexpr int POWERS = 6, BINS_IN_SIGMA = 64, BINS = 14 * BINS_IN_SIGMA;  // as in NormalSample.java

// Each thread draws `count` normals, and adds their powers to `sums` and their histogram to `bins`.
extern "C" __global__ void tally(double* sums, unsigned long long* bins, unsigned long long seed, int count) {
    __shared__ lockstep::NormalTable table;
    __shared__ unsigned ownBins[BINS];
    for (int bin = threadIdx.x; bin < BINS; bin += blockDim.x) ownBins[bin] = 0;
    table.load();

    lockstep::Generator random(seed, (blockIdx.x * blockDim.x + threadIdx.x) / 32);
    double ownSums[POWERS] = {};
    for (int i = 0; i < count; i++) {
        const float z = random.normal(table);
        double power = 1;
        for (double& sum : ownSums) sum += power *= z;
        atomicAdd(&ownBins[__float2int_rd(z * BINS_IN_SIGMA) + BINS / 2], 1);
        __syncwarp();
    }
    __syncthreads();
    for (int i = 0; i < POWERS; i++) atomicAdd(&sums[i], ownSums[i]);
    for (int bin = threadIdx.x; bin < BINS; bin += blockDim.x) atomicAdd(&bins[bin], ownBins[bin]);
}

// Thread t digests every transform of the 65,536 words whose high half is t.
extern "C" __global__ void digestEveryWord(unsigned long long* digests) {
    __shared__ lockstep::NormalTable table;
    table.load();
    const unsigned high = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned long long digest = 0;
    for (unsigned low = 0; low < 1 << 16; low++) {
        const unsigned word = high << 16 | low;
        digest = digest * 31 + __float_as_uint(lockstep::toNormal(word)) + 2ull * __float_as_uint(table.toNormal(word)) +
                 __float_as_uint(lockstep::toUniform(word)) +
                 __double_as_longlong(lockstep::toUniformDouble(0x100000001ull * word));
    }
    digests[high] = digest;
}

// Simulates and sums the samples of any number of options that share a program.
//
// A warp takes one block of samples at a time, from the random stream with that block's number. Each lane adds up its own
// samples in order, the lanes are added as a fixed tree, and the result is added to the option's sums as exact integers. So
// neither the launch shape nor the order of the blocks changes a bit. All 32 lanes run every round, also past the end.
#include "lockstep_random.cuh"
#include "constants.cuh"
#include "portable.cuh"

// Runs a loop, unrolled by hand. The compiler does not unroll a loop of unknown length that contains shuffles.
template <int UNROLL, class Body>
__device__ __forceinline__ void repeat(int iterations, Body body, int iteration = 0) {
#pragma unroll 1
    for (; iteration + UNROLL <= iterations; iteration += UNROLL) {
#pragma unroll
        for (int i = 0; i < UNROLL; i++) {
            body(iteration + i);
        }
    }
    if constexpr (UNROLL > 1) {
        repeat<(UNROLL > 4 ? 4 : 1)>(iterations, body, iteration);
    }
}

// Reads an entry of a table. The bounds are the table's first and last indexes among the inputs.
__device__ __forceinline__ float lookup(const float* inputs, const int* bounds, float index) {
    return inputs[bounds[0] + min(max(__float2int_rz(index), 0), bounds[1] - bounds[0])];
}

#include "sample.cuh"

constexpr int LANES = 32, SUMS = SUMS_PER_OUTPUT * OUTPUTS;

// A range of one option's samples. The offsets count 32-bit words from the start of the data.
struct SampleRange {
    long long blocksBefore, firstBlock, endSample, blockSize, countsOffset, inputsOffset;
};

__device__ __forceinline__ int rangeOf(const SampleRange* ranges, int count, long long block) {
    int low = 0;
    for (int high = count; high - low > 1;) {
        const int middle = (low + high) / 2;
        if (ranges[middle].blocksBefore <= block) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

// Adds a double to an exact sum. All lanes must hold the same value, and each adds the 32 bits that belong to its limb.
// The last limb counts the values that are not finite.
__device__ __forceinline__ void addExactly(unsigned long long* limbs, double value, int lane) {
    const long long bits = __double_as_longlong(value);
    const int exponent = int(bits >> 52) & 0x7FF;
    const unsigned long long digits = (bits & ((1ll << 52) - 1)) | 1ll << 52;
    const int shift = exponent - 1075 + SCALE - 32 * lane;
    const unsigned long long limb = shift <= -64 || shift >= 32 ? 0 : unsigned(shift < 0 ? digits >> -shift : digits << shift);
    if (exponent == 0x7FF && lane == LIMBS - 1) {
        atomicAdd(limbs + lane, 1ull);
    } else if (limb != 0 && lane < LIMBS - 1) {
        atomicAdd(limbs + lane, bits < 0 ? 0 - limb : limb);
    }
}

extern "C" __global__ void __launch_bounds__(THREADS)
simulate(const SampleRange* __restrict__ ranges, int count, long long blocks, const int* __restrict__ data, unsigned long long seed,
         unsigned long long* __restrict__ limbs, unsigned* taken) {
    __shared__ lockstep::NormalTable table;
    table.load();
    const int lane = threadIdx.x % LANES;
    // A warp's first block is fixed, which spreads a small launch over the GPU. It takes further blocks from a counter
    // as it becomes free, because the schedulers let some warps run far ahead. The shuffles also tell the compiler that
    // all lanes loop alike, so that it need not check for divergence at every draw.
    const int warps = gridDim.x * (THREADS / LANES);
    const int warp = __shfl_sync(~0u, threadIdx.x / LANES, 0);
    for (long long unit = warp * gridDim.x + blockIdx.x; unit < blocks;
         unit = warps + __shfl_sync(~0u, lane == 0 ? atomicAdd(taken, 1u) : 0, 0)) {
        const int index = rangeOf(ranges, count, unit);
        const SampleRange& range = ranges[index];
        const long long block = range.firstBlock + unit - range.blocksBefore;
        const int samples = int(min(range.blockSize, range.endSample - block * range.blockSize));
        const int* counts = data + range.countsOffset;
        const float* inputs = reinterpret_cast<const float*>(data + range.inputsOffset);

        lockstep::Generator random(seed, block);
        double sums[SUMS] = {};
        for (int first = 0; first < samples; first += LANES) {
            float outputs[OUTPUTS];
            sample(random, table, counts, inputs, outputs);
            if (first + lane < samples) {
#pragma unroll
                for (int i = 0; i < OUTPUTS; i++) {
                    // A product of two floats is exact in a double, so these round as a product and a sum would.
                    const double value = outputs[i];
                    double* own = sums + SUMS_PER_OUTPUT * i;
                    own[0] += value;
                    own[1] = fma(value, value, own[1]);
                    own[2] = fma(value, double(outputs[0]), own[2]);
                }
            }
            __syncwarp();
        }
#pragma unroll
        for (int i = 0; i < SUMS; i++) {
#pragma unroll
            for (int distance = LANES / 2; distance > 0; distance /= 2) {
                sums[i] += __shfl_xor_sync(~0u, sums[i], distance);
            }
            addExactly(limbs + ((long long) index * SUMS + i) * LIMBS, sums[i], lane);
            __syncwarp();
        }
    }
}

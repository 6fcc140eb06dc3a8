// The basic types and warp helpers that every Life kernel uses.
#pragma once

using Word = unsigned;
using i64 = long long;
using u64 = unsigned long long;

#define DEVICE __device__ __forceinline__
#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); i++)

constexpr int LANES = 32;
constexpr unsigned ALL_LANES = ~0u;

// Returns this warp's index in the launch. Passing it through a shuffle tells the compiler that all lanes agree, so
// that it keeps branches on it uniform and puts no divergence checks around later shuffles.
DEVICE int warpIndex() {
    return __shfl_sync(ALL_LANES, blockIdx.x * (blockDim.x / LANES) + threadIdx.x / LANES, 0);
}

DEVICE int laneIndex() { return threadIdx.x % LANES; }

template <int TABLE>
DEVICE Word lop3(Word a, Word b, Word c) {
    Word result;
    asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(a), "r"(b), "r"(c), "n"(TABLE));
    return result;
}

// Returns a mask of the lowest `count` bits. The count may be negative, or more than 32.
DEVICE Word lowBits(int count) { return count <= 0 ? 0 : count >= 32 ? ~0u : (1u << count) - 1; }

// Atomically sets one bit of a word, whose other bits other threads may be setting, and returns its old value.
DEVICE int exchangeBit(Word* word, int bit, bool value) {
    return (value ? atomicOr(word, 1u << bit) : atomicAnd(word, ~(1u << bit))) >> bit & 1;
}

// Transposes a 32 x 32 matrix of bits across the warp: bit i of lane j is swapped with bit j of lane i.
DEVICE Word transpose(Word word) {
    const int lane = laneIndex();
    // Halves and bytes are swapped in one instruction each, and smaller fields with a rotation and a select.
    word = __byte_perm(word, __shfl_xor_sync(ALL_LANES, word, 16), lane & 16 ? 0x3276 : 0x5410);
    word = __byte_perm(word, __shfl_xor_sync(ALL_LANES, word, 8), lane & 8 ? 0x3715 : 0x6240);
    Word low = 0x0F0F0F0F;
#pragma unroll
    for (int step = 4; step != 0; step >>= 1, low ^= low << step) {
        const Word other = __shfl_xor_sync(ALL_LANES, word, step), kept = lane & step ? ~low : low;
        word = (word & kept) | (__funnelshift_l(other, other, lane & step ? 32 - step : step) & ~kept);
    }
    return word;
}

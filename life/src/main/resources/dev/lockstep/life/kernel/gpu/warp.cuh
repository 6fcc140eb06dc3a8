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

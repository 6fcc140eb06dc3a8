// The words that every Life kernel is written in.
#pragma once

using Word = unsigned;
using i64 = long long;
using u64 = unsigned long long;

#define DEVICE __device__ __forceinline__
#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); i++)

constexpr int LANES = 32;
constexpr unsigned ALL_LANES = ~0u;

// The first of a launch's warps is 0. Passing it through a shuffle tells the compiler that all lanes agree, so that it
// keeps branches on it uniform and puts no divergence checks around later shuffles.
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

// The bits of a word below bit `count`, which may be any number.
DEVICE Word lowBits(int count) { return count <= 0 ? 0 : count >= 32 ? ~0u : (1u << count) - 1; }

// Sets a bit of a word whose other bits other threads may be setting, and returns what it was.
DEVICE int exchangeBit(Word* word, int bit, bool value) {
    return (value ? atomicOr(word, 1u << bit) : atomicAnd(word, ~(1u << bit))) >> bit & 1;
}

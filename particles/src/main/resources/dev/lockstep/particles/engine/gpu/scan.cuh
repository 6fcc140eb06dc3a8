// Computes a prefix sum over a whole launch in one pass, by decoupled look-back (Merrill and Garland, 2016).
//
// A block takes its number from a counter, so every block with a lower number has started, and waiting for one is safe.
// It publishes its own sum, and adds up the sums before it until it meets a block that already knows its inclusive
// prefix. Every thread of a block must call each function here exactly once.
#pragma once
#include "particle.cuh"

constexpr int WARPS = THREADS / LANES;

// The scan's state in global memory: a counter, and then an entry for each block. An entry has a sum in its low half,
// and its high half says whether that is the block's aggregate or its inclusive prefix. The host clears it all.
struct ScanState {
    static constexpr u64 AGGREGATE = 1ull << 32, INCLUSIVE = 2ull << 32;

    u64* words;

    INLINE volatile u64& entry(unsigned number) const { return words[1 + number]; }

    INLINE unsigned takeNumber() const {
        __shared__ unsigned number;
        if (threadIdx.x == 0) number = unsigned(atomicAdd(words, 1ull));
        __syncthreads();
        return number;
    }
};

INLINE unsigned warpPrefix(unsigned value) {
#pragma unroll
    for (unsigned distance = 1; distance < LANES; distance *= 2) {
        const unsigned lower = __shfl_up_sync(ALL_LANES, value, distance);
        if (threadIdx.x % LANES >= distance) value += lower;
    }
    return value;
}

INLINE unsigned warpSum(unsigned value) { return __shfl_sync(ALL_LANES, warpPrefix(value), LANES - 1); }

// Returns the sum of all earlier blocks. One whole warp must call it. Each lane reads one block's entry, and lane 0 the
// nearest.
INLINE unsigned lookBack(ScanState scanState, unsigned number, unsigned own) {
    if (threadIdx.x == 0) scanState.entry(number) = ScanState::AGGREGATE | own;
    unsigned before = 0, inclusive = 0;
    for (int other = int(number) - 1 - int(threadIdx.x); inclusive == 0; other -= LANES) {
        u64 entry;
        do {
            entry = other < 0 ? ScanState::INCLUSIVE : scanState.entry(other);
        } while (__any_sync(ALL_LANES, entry == 0));
        inclusive = __ballot_sync(ALL_LANES, entry >= ScanState::INCLUSIVE);
        before += warpSum(inclusive == 0 || threadIdx.x < __ffs(inclusive) ? unsigned(entry) : 0);
    }
    __threadfence();
    if (threadIdx.x == 0) scanState.entry(number) = ScanState::INCLUSIVE | (before + own);
    return before;
}

// Returns the sum of `warpTotal` over all earlier warps of the launch. By the time it returns, those warps have all
// called it, and the loads that they issued before it have completed.
INLINE unsigned sumOfEarlierWarps(ScanState scanState, unsigned number, unsigned warpTotal) {
    __shared__ unsigned totals[WARPS];
    if (threadIdx.x % LANES == 0) totals[threadIdx.x / LANES] = warpTotal;
    __threadfence();
    __syncthreads();
    if (threadIdx.x < LANES) {
        const unsigned own = threadIdx.x < WARPS ? totals[threadIdx.x] : 0, through = warpPrefix(own);
        const unsigned before = lookBack(scanState, number, __shfl_sync(ALL_LANES, through, LANES - 1));
        if (threadIdx.x < WARPS) totals[threadIdx.x] = before + through - own;
    }
    __syncthreads();
    return totals[threadIdx.x / LANES];
}

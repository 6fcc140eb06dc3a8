// Measures cells: their number, their digest and their bounding box. GpuTotals.java reads the result.
//
// Java defines the digest's DIGEST_A and DIGEST_B.
#pragma once
#include "warp.cuh"

// The arithmetic of Digest.java.
constexpr u64 PRIME = (1ull << 61) - 1;

DEVICE u64 reduce(u64 value) {
    value = (value & PRIME) + (value >> 61);
    return value >= PRIME ? value - PRIME : value;
}

DEVICE u64 multiply(u64 a, u64 b) { return reduce((a * b & PRIME) + (__umul64hi(a, b) << 3 | a * b >> 61)); }

DEVICE u64 power(u64 base, u64 exponent) {
    u64 result = 1;
    for (; exponent != 0; exponent >>= 1, base = multiply(base, base)) {
        if (exponent & 1) result = multiply(result, base);
    }
    return result;
}

// A lookup table of the digest of every value of each byte of a word. It belongs in shared memory.
struct WordDigests {
    static constexpr int BLOCK = 256;
    u64 ofByte[4][BLOCK];

    // All BLOCK threads of a block call this together.
    DEVICE void prepare() {
        u64 entry = 0;
        for (int bit = 7; bit >= 0; bit--) entry = reduce(multiply(entry, DIGEST_A) + (threadIdx.x >> bit & 1));
        for (int i = 0; i < 4; i++, entry = multiply(entry, power(DIGEST_A, 8))) ofByte[i][threadIdx.x] = entry;
        __syncthreads();
    }

    // The digest of 32 cells, given that of their higher planes.
    DEVICE u64 withPlane(u64 higher, Word cells) const {
        u64 sum = 2 * higher;
        for (int i = 0; i < 4; i++) sum += ofByte[i][cells >> 8 * i & 0xFF];
        return reduce(sum);
    }
};

// The totals that kernels add to. They start as zeros and every field only grows, so the left and top bounds are kept
// as distances from FAR.
struct Totals {
    static constexpr u64 FAR = 1ull << 62;
    u64 population, digestLow, digestHigh, fromRight, fromBottom, right, bottom;
};

// One lane's share of the totals.
struct LaneTotals {
    u64 population = 0, digest = 0, left = Totals::FAR, top = Totals::FAR, right = 0, bottom = 0;

    // Counts the cells of a word that starts at (x, y). The digest is left to the caller.
    DEVICE void count(Word occupied, u64 x, u64 y) {
        if (occupied == 0) return;
        population += __popc(occupied);
        left = min(left, x + __ffs(occupied) - 1);
        right = max(right, x + 32 - __clz(occupied));
        top = min(top, y);
        bottom = max(bottom, y + 1);
    }

    // Adds the whole warp's shares to the totals. All lanes call this together.
    DEVICE void addTo(Totals* totals) const {
        add(&totals->population, population);
        add(&totals->digestLow, digest & 0xFFFFFFFF);
        add(&totals->digestHigh, digest >> 32);
        raise(&totals->fromRight, Totals::FAR - left);
        raise(&totals->fromBottom, Totals::FAR - top);
        raise(&totals->right, right);
        raise(&totals->bottom, bottom);
    }

    DEVICE static void add(u64* total, u64 value) {
        for (int step = 16; step != 0; step >>= 1) value += __shfl_xor_sync(ALL_LANES, value, step);
        if (laneIndex() == 0 && value != 0) atomicAdd(total, value);
    }

    DEVICE static void raise(u64* total, u64 value) {
        for (int step = 16; step != 0; step >>= 1) value = max(value, __shfl_xor_sync(ALL_LANES, value, step));
        if (laneIndex() == 0 && value != 0) atomicMax(total, value);
    }
};

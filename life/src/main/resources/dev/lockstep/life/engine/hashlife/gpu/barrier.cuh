// A barrier for all the blocks of a launch, which must all be resident. It also sums two numbers over the blocks, so that
// one read tells a block both that the others have arrived and what to do next.
#pragma once
#include "warp.cuh"

// The host clears this before each launch. Successive stages use the three slots in turn, which leaves a stage in which
// to clear each slot. Every counter has a cache line to itself.
struct BarrierSlots {
    struct Slot {
        // The low 16 bits count blocks, the next 16 their requests to stop, and the high 32 the subproblems they listed.
        alignas(128) u64 arrivals;

        // Gives out the places in the stage's new list.
        alignas(128) unsigned listLength;
    } slots[3];
};

struct GridBarrier {
    struct Sums {
        unsigned listed;
        bool stop;
    };

    // One thread of each block calls this, between two calls of __syncthreads.
    DEVICE static Sums wait(BarrierSlots* barrier, int turn, const Sums& own) {
        if (blockIdx.x == 0) {
            BarrierSlots::Slot& next = barrier->slots[turn == 2 ? 0 : turn + 1];
            next.arrivals = 0;
            next.listLength = 0;
        }
        u64* arrivals = &barrier->slots[turn].arrivals;
        addAndRelease(arrivals, u64(own.listed) << 32 | unsigned(own.stop) << 16 | 1);
        u64 sums;
        do {
            sums = loadAndAcquire(arrivals);
        } while ((sums & 0xFFFF) != gridDim.x);
        return {unsigned(sums >> 32), (sums & 0xFFFF0000) != 0};
    }

#if __CUDA_ARCH__ >= 700
    DEVICE static void addAndRelease(u64* word, u64 value) {
        asm volatile("red.release.gpu.global.add.u64 [%0], %1;" ::"l"(word), "l"(value) : "memory");
    }

    DEVICE static u64 loadAndAcquire(const u64* word) {
        u64 value;
        asm volatile("ld.acquire.gpu.global.u64 %0, [%1];" : "=l"(value) : "l"(word) : "memory");
        return value;
    }
#else
    DEVICE static void addAndRelease(u64* word, u64 value) {
        __threadfence();
        atomicAdd(word, value);
    }

    DEVICE static u64 loadAndAcquire(const volatile u64* word) {
        const u64 value = *word;
        __threadfence();
        return value;
    }
#endif
};

// Resolves the hard-sphere impacts of fast balls. A round is three launches: selectSearchers, proposeImpacts and
// resolveImpacts. HardSphereImpact.java does the same arithmetic, and explains the algorithm.
#pragma once
#include "grid.cuh"

constexpr u64 NO_PROPOSAL = 0x7FFFFFFFFFFFFFFF;

struct HardSphereImpact {
    double diameter, cutoff, minSpeed, restitution;

    INLINE double time(Vec offset, Vec velocity) const {
        const double rDotV = dot(offset, velocity), excess = square(offset) - diameter * diameter;
        if (rDotV >= 0) return INFINITE_DOUBLE;
        if (excess <= 0) return rDotV * rDotV > minSpeed * minSpeed * square(offset) ? 0 : INFINITE_DOUBLE;
        const double discriminant = rDotV * rDotV - square(velocity) * excess;
        return square(velocity) > minSpeed * minSpeed && discriminant > 0 ? excess / (sqrt(discriminant) - rDotV)
                                                                          : INFINITE_DOUBLE;
    }
};

// Returns a ball's squared speed, measured relative to the first ball if `relative` is set.
INLINE double squaredSpeed(Memory memory, unsigned slot, bool relative) {
    return square(memory.vector(VX, slot) - (relative ? memory.vector(VX, 0) : Vec{0, 0, 0}));
}

// Raises the status's total to the maximum of CollisionStepper.speedKey over all balls. It takes any number of blocks.
extern "C" __global__ void findMaxSpeed(double* words, u64 pitch, unsigned count, int relative, Status* status) {
    u64 maximum = 0;
    for (unsigned slot = blockIdx.x * THREADS + threadIdx.x; slot < count; slot += gridDim.x * THREADS) {
        maximum = max(maximum, u64(__float_as_uint(float(squaredSpeed({words, pitch}, slot, relative)))) << 32 |
                                   (0x7FFFFFFF - slot));
    }
    for (unsigned distance = LANES / 2; distance > 0; distance /= 2) {
        maximum = max(maximum, __shfl_down_sync(ALL_LANES, maximum, distance));
    }
    // Few warps raise the total, and a load that shows this is cheaper than the atomic.
    if (threadIdx.x % LANES == 0 && maximum > __ldcg(&status->total)) atomicMax(&status->total, maximum);
}

// Marks the balls that search in this round and clears the proposals, with a thread for each slot.
extern "C" __global__ void selectSearchers(double* words, u64 pitch, unsigned count, int first, int relative,
                                           u64* proposals, bool* searching) {
    constexpr HardSphereImpact impact = IMPACT;
    const unsigned slot = blockIdx.x * THREADS + threadIdx.x;
    if (slot >= count) return;
    searching[slot] = first ? 4 * squaredSpeed({words, pitch}, slot, relative) > impact.minSpeed * impact.minSpeed
                            : proposals[slot] != NO_PROPOSAL;
    proposals[slot] = NO_PROPOSAL;
}

// Proposes each searching ball's earliest impact, with a thread for each sorted index of the wide grid from
// `firstIndex` on.
extern "C" __global__ void proposeImpacts(double* words, u64 pitch, unsigned count, const unsigned* __restrict__ starts,
                                          const SortedBall* __restrict__ sorted, u64* proposals,
                                          const bool* __restrict__ searching, double seconds, unsigned firstIndex) {
    constexpr HardSphereImpact impact = IMPACT;
    const unsigned sortedIndex = firstIndex + blockIdx.x * THREADS + threadIdx.x;
    if (sortedIndex >= count || !searching[sorted[sortedIndex].slot]) return;
    const Memory memory{words, pitch};
    const SortedBall self = sorted[sortedIndex];
    const Vec velocity = memory.vector(VX, self.slot);
    u64 best = NO_PROPOSAL;
    const int found = search(
        IMPACT_GRID, impact.cutoff, MAX_NEIGHBOURS, starts, sorted, sortedIndex, [&](int, unsigned, SortedBall ball) {
            const double time = impact.time(minimumImage(self.at - ball.at), velocity - memory.vector(VX, ball.slot));
            if (time <= seconds) best = min(best, u64(__float_as_uint(float(time))) << 32 | ball.slot);
        });
    if (best == NO_PROPOSAL || found > MAX_NEIGHBOURS) return;
    atomicMin(proposals + self.slot, best);
    atomicMin(proposals + unsigned(best), best >> 32 << 32 | self.slot);
}

// Bounces each pair of balls whose proposals name each other, and sets the status's total to 1 if there are any. It has
// a thread for each slot.
extern "C" __global__ void resolveImpacts(double* words, u64 pitch, unsigned count, const u64* __restrict__ proposals,
                                          Status* status) {
    constexpr HardSphereImpact impact = IMPACT;
    const unsigned slot = blockIdx.x * THREADS + threadIdx.x;
    if (slot >= count || proposals[slot] == NO_PROPOSAL) return;
    const unsigned other = unsigned(proposals[slot]);
    if (other < slot || unsigned(proposals[other]) != slot) return;
    const Memory memory{words, pitch};
    const Vec offset = minimumImage(memory.vector(0, slot) - memory.vector(0, other));
    const Vec own = memory.vector(VX, slot), others = memory.vector(VX, other), relative = own - others;
    const Vec normal = addScaled(impact.time(offset, relative), relative, offset);
    const double change = (1 + impact.restitution) * dot(normal, relative) / square(normal);
    memory.setVector(VX, slot, addScaled(-change * massFraction(memory, slot, other), normal, own));
    memory.setVector(VX, other, addScaled(change * massFraction(memory, other, slot), normal, others));
    status->total = 1;
}

// Resolves the hard-sphere impacts of fast balls. A round is three launches: selectSearchers, proposeImpacts and
// resolveImpacts. HardSphereImpact.java does the same arithmetic, and explains the algorithm.
#pragma once
#include "grid.cuh"

constexpr u64 NO_OFFER = 0x7FFFFFFFFFFFFFFF;

struct Impact {
    double diameter, reach, fast, restitution;

    INLINE double time(Vec offset, Vec velocity) const {
        const double parting = dot(offset, velocity), excess = square(offset) - diameter * diameter;
        if (parting >= 0) return ENDLESS;
        if (excess <= 0) return parting * parting > fast * fast * square(offset) ? 0 : ENDLESS;
        const double discriminant = parting * parting - square(velocity) * excess;
        return square(velocity) > fast * fast && discriminant > 0 ? excess / (sqrt(discriminant) - parting) : ENDLESS;
    }
};

// Returns a ball's squared speed, measured relative to the first ball if `relative` is set.
INLINE double squaredSpeed(Memory memory, unsigned slot, bool relative) {
    return square(memory.vector(VX, slot) - (relative ? memory.vector(VX, 0) : Vec{0, 0, 0}));
}

// Raises the status's total to the maximum of CollisionStepper.speedKey over all balls. It takes any number of blocks.
extern "C" __global__ void fastest(double* words, u64 pitch, unsigned count, int relative, Status* status) {
    u64 most = 0;
    for (unsigned slot = blockIdx.x * THREADS + threadIdx.x; slot < count; slot += gridDim.x * THREADS) {
        most = max(most, u64(__float_as_uint(float(squaredSpeed({words, pitch}, slot, relative)))) << 32 | (0x7FFFFFFF - slot));
    }
    for (unsigned distance = LANES / 2; distance > 0; distance /= 2) most = max(most, __shfl_down_sync(ALL_LANES, most, distance));
    // Few warps raise the total, and a load that shows this is cheaper than the atomic.
    if (threadIdx.x % LANES == 0 && most > __ldcg(&status->total)) atomicMax(&status->total, most);
}

// Marks the balls that search in this round and clears the proposals, with a thread for each slot.
extern "C" __global__ void choose(double* words, u64 pitch, unsigned count, int first, int relative, u64* offers,
                                  bool* searching) {
    constexpr Impact impact = IMPACT;
    const unsigned slot = blockIdx.x * THREADS + threadIdx.x;
    if (slot >= count) return;
    searching[slot] = first ? 4 * squaredSpeed({words, pitch}, slot, relative) > impact.fast * impact.fast : offers[slot] != NO_OFFER;
    offers[slot] = NO_OFFER;
}

// Proposes each searching ball's earliest impact, with a thread for each sorted index of the wide grid from
// `firstIndex` on.
extern "C" __global__ void offer(double* words, u64 pitch, unsigned count, const unsigned* __restrict__ starts,
                                 const Place* __restrict__ places, u64* offers, const bool* __restrict__ searching,
                                 double seconds, unsigned firstPlace) {
    constexpr Impact impact = IMPACT;
    const unsigned place = firstPlace + blockIdx.x * THREADS + threadIdx.x;
    if (place >= count || !searching[places[place].slot]) return;
    const Memory memory{words, pitch};
    const Place self = places[place];
    const Vec velocity = memory.vector(VX, self.slot);
    u64 best = NO_OFFER;
    const int found = search(IMPACT_GRID, impact.reach, MAX_NEIGHBOURS, starts, places, place, [&](int, unsigned, Place ball) {
        const double time = impact.time(nearest(self.at - ball.at), velocity - memory.vector(VX, ball.slot));
        if (time <= seconds) best = min(best, u64(__float_as_uint(float(time))) << 32 | ball.slot);
    });
    if (best == NO_OFFER || found > MAX_NEIGHBOURS) return;
    atomicMin(offers + self.slot, best);
    atomicMin(offers + unsigned(best), best >> 32 << 32 | self.slot);
}

// Bounces each pair of balls whose proposals name each other, and sets the status's total to 1 if there are any. It has
// a thread for each slot.
extern "C" __global__ void accept(double* words, u64 pitch, unsigned count, const u64* __restrict__ offers, Status* status) {
    constexpr Impact impact = IMPACT;
    const unsigned slot = blockIdx.x * THREADS + threadIdx.x;
    if (slot >= count || offers[slot] == NO_OFFER) return;
    const unsigned other = unsigned(offers[slot]);
    if (other < slot || unsigned(offers[other]) != slot) return;
    const Memory memory{words, pitch};
    const Vec offset = nearest(memory.vector(0, slot) - memory.vector(0, other));
    const Vec own = memory.vector(VX, slot), others = memory.vector(VX, other), relative = own - others;
    const Vec normal = addScaled(impact.time(offset, relative), relative, offset);
    const double change = (1 + impact.restitution) * dot(normal, relative) / square(normal);
    memory.setVector(VX, slot, addScaled(-change * share(memory, slot, other), normal, own));
    memory.setVector(VX, other, addScaled(change * share(memory, other, slot), normal, others));
    status->total = 1;
}

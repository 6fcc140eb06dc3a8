// Applies contact forces to overlapping balls, after grid.cuh has sorted them. ContactSpring.java does the same
// arithmetic. A ball adds its contacts in slot order, which makes the sum reproducible.
#pragma once
#include "grid.cuh"

struct ContactSpring {
    double diameter, stiffness, damping;
    bool hard;
};

INLINE Vec separationOffset(double diameter, unsigned slot, unsigned other) {
    constexpr double SEPARATION = 0x1p-80;
    const u64 hash = mix(u64(min(slot, other)) << 32 | max(slot, other));
    return Vec{short(hash) + 0.5, short(hash >> 16) + 0.5, short(hash >> 32) + 0.5} *
           (diameter * (slot < other ? SEPARATION : -SEPARATION));
}

// Returns the smallest key that is at least `bound`. There are few keys, and scanning them all keeps a warp's lanes
// converged, which sorting would not.
INLINE u64 smallestKeyFrom(const u64* keys, int found, u64 bound) {
    u64 minimum = ~0ull;
    for (int i = 0; i < found; i++) {
        if (keys[i] >= bound) minimum = min(minimum, keys[i]);
    }
    return minimum;
}

// Has a thread for each sorted index from `firstIndex` on, so that the balls of a warp share their neighbours.
extern "C" __global__ void applyContacts(double* words, u64 pitch, unsigned count, const unsigned* __restrict__ starts,
                                         const SortedBall* __restrict__ sorted, const Vec* __restrict__ velocities,
                                         unsigned step, Status* status, unsigned firstIndex) {
    constexpr ContactSpring spring = SPRING;
    const unsigned sortedIndex = firstIndex + blockIdx.x * THREADS + threadIdx.x;
    if (sortedIndex >= count) return;
    const Memory memory{words, pitch};
    const SortedBall self = sorted[sortedIndex];

    // Each contact's key has its slot in the high half and its sorted index in the low half.
    u64 keys[MAX_CONTACTS + 1];
    const int found =
        search(CONTACT_GRID, spring.diameter, MAX_CONTACTS, starts, sorted, sortedIndex,
               [&](int index, unsigned other, SortedBall ball) { keys[index] = ball.slot << 32 | other; });
    if (found == 0) return;
    if (found > MAX_CONTACTS) {
        atomicMin(&status->failure, failureKey(step, TOO_MANY_CONTACTS, memory.load(self.slot).id));
        return;
    }

    const Vec own = velocities[sortedIndex];
    Vec v = own;
    u64 key = 0;
    for (int i = 0; i < found; i++, key++) {
        key = smallestKeyFrom(keys, found, key);
        const unsigned other = unsigned(key), otherSlot = unsigned(key >> 32);
        Vec d = minimumImage(self.at - sorted[other].at);
        if (square(d) == 0) d = separationOffset(spring.diameter, self.slot, otherSlot);
        const double distance = length(d), rDotV = dot(d, own - velocities[other]);
        const double push = fma(spring.stiffness, spring.diameter - distance, -spring.damping * (rDotV / distance));
        v = addScaled((spring.hard && fabs(rDotV / distance) >= push ? 0 : push) *
                          massFraction(memory, self.slot, otherSlot) / distance,
                      d, v);
    }
    memory.setVector(VX, self.slot, v);
}

// Contacts through a hashed grid, in four launches: tally, accumulate and scatter sort a copy of the motion by bucket,
// and collide changes the velocities. The twin of Grid.java and Spring.java.
//
// Atomics leave the order within a bucket to chance. That changes nothing, because a particle takes its contacts in the
// order of their slots.
#pragma once
#include "scan.cuh"
#include "walls.cuh"

struct GridAxis {
    double origin, scale;
    int cells;
};

struct Spring {
    float diameter, stiffness, damping;
};

INLINE int cellOf(int axis, float x) {
    constexpr GridAxis axes[] = GRID_AXES;
    const int cell = __double2int_rd((x - axes[axis].origin) * axes[axis].scale);
    return PERIODIC ? min(max(cell, 0), axes[axis].cells - 1) : min(max(cell, -FAR_CELL), FAR_CELL);
}

INLINE int beside(int axis, int cell, int offset) {
    constexpr GridAxis axes[] = GRID_AXES;
    const int next = cell + offset;
    return !PERIODIC ? next : next < 0 ? next + axes[axis].cells : next == axes[axis].cells ? 0 : next;
}

INLINE unsigned bucketOf(int x, int y, int z, unsigned buckets) {
    return (unsigned(x) + unsigned(y) * STRIDE_Y + unsigned(z) * STRIDE_Z) & (buckets - 1);
}

INLINE unsigned bucketAt(Vec at, unsigned buckets) {
    return bucketOf(cellOf(0, at.x), cellOf(1, at.y), cellOf(2, at.z), buckets);
}

// A thread for each particle. `starts` begins as zeros.
extern "C" __global__ void tally(float* words, u64 pitch, unsigned count, unsigned* starts, unsigned buckets) {
    const unsigned slot = blockIdx.x * THREADS + threadIdx.x;
    if (slot < count) atomicAdd(starts + bucketAt(Memory{words, pitch}.vector(0, slot), buckets), 1);
}

// A thread for four buckets. It turns their sizes into their ends.
extern "C" __global__ void accumulate(unsigned* starts, unsigned buckets, u64* links) {
    const Chain chain{links};
    const unsigned number = chain.takeNumber(), index = number * THREADS + threadIdx.x;
    uint4& four = reinterpret_cast<uint4*>(starts)[index];
    const uint4 size = four;
    const unsigned through = warpPrefix(size.x + size.y + size.z + size.w);
    const unsigned end = through + sumOfEarlierWarps(chain, number, __shfl_sync(ALL_LANES, through, LANES - 1));
    four = make_uint4(end - size.w - size.z - size.y, end - size.w - size.z, end - size.w, end);
    if (index == buckets / 4 - 1) starts[buckets] = end;
}

// A thread for each particle. It fills buckets from their ends, which leaves their starts. A place is a position and a slot.
extern "C" __global__ void scatter(float* words, u64 pitch, unsigned count, unsigned* starts, unsigned buckets,
                                   float4* places, Vec* velocities) {
    const unsigned slot = blockIdx.x * THREADS + threadIdx.x;
    if (slot >= count) return;
    const Memory memory{words, pitch};
    const Vec at = memory.vector(0, slot);
    const unsigned place = atomicSub(starts + bucketAt(at, buckets), 1) - 1;
    places[place] = make_float4(at.x, at.y, at.z, __uint_as_float(slot));
    velocities[place] = memory.vector(VX, slot);
}

INLINE Vec offsetFrom(float4 other, float4 self) {
    return {nearest(0, self.x - other.x), nearest(1, self.y - other.y), nearest(2, self.z - other.z)};
}

// The size of nearest(axis, difference), with no branch.
INLINE float gap(int axis, float difference) {
    constexpr Span spans[3] = SPANS;
    return PERIODIC ? fminf(fabsf(difference), (spans[axis].max - spans[axis].min) - fabsf(difference)) : difference;
}

// Adds the contacts among a run of places, each as its slot above its place, and stops at one too many.
INLINE void search(const float4* __restrict__ places, unsigned from, unsigned to, unsigned place, float4 self, u64* keys,
                   int& found) {
    constexpr Spring spring = SPRING;
    for (unsigned other = from; other < to && found <= MAX_CONTACTS; other++) {
        const float4 at = places[other];
        const Vec d = {gap(0, self.x - at.x), gap(1, self.y - at.y), gap(2, self.z - at.z)};
        if (dot(d, d) < spring.diameter * spring.diameter && other != place) {
            keys[found++] = u64(__float_as_uint(at.w)) << 32 | other;
        }
    }
}

// The least key from a bound up. There are few, and reading them all keeps a warp's lanes together, as sorting would not.
INLINE u64 leastFrom(const u64* keys, int found, u64 bound) {
    u64 least = ~0ull;
    for (int i = 0; i < found; i++) {
        if (keys[i] >= bound) least = min(least, keys[i]);
    }
    return least;
}

// A thread for each place from `firstPlace` on, so that a warp's particles share their neighbours.
extern "C" __global__ void collide(float* words, u64 pitch, unsigned count, const unsigned* __restrict__ starts,
                                   unsigned buckets, const float4* __restrict__ places,
                                   const Vec* __restrict__ velocities, unsigned step, Status* status,
                                   unsigned firstPlace) {
    constexpr Spring spring = SPRING;
    const unsigned place = firstPlace + blockIdx.x * THREADS + threadIdx.x;
    // After a fault, NaNs could fill one bucket, and searching it would take for ever.
    if (place >= count || status->fault < faultKey(step, true, 0)) return;
    const Memory memory{words, pitch};
    const float4 self = places[place];
    const unsigned slot = __float_as_uint(self.w);
    const int cellX = cellOf(0, self.x), cellY = cellOf(1, self.y), cellZ = cellOf(2, self.z);
    const bool seam = beside(0, cellX, 1) - beside(0, cellX, -1) != 2;

    u64 keys[MAX_CONTACTS + 1];
    int found = 0;
    // In a crowd, a particle's own bucket soon shows too many contacts, while one beside it may hold millions and none.
    const unsigned home = bucketOf(cellX, cellY, cellZ, buckets);
    if (starts[home + 1] - starts[home] > MAX_CONTACTS) {
        search(places, starts[home], starts[home + 1], place, self, keys, found);
        if (found <= MAX_CONTACTS) found = 0;
    }
    for (int row = 0; row < 9; row++) {
        const int y = beside(1, cellY, row % 3 - 1), z = beside(2, cellZ, row / 3 - 1);
        const int run = !seam && bucketOf(cellX - 1, y, z, buckets) + 3 <= buckets ? 3 : 1;
        for (int offset = -1; offset <= 1; offset += run) {
            const unsigned bucket = bucketOf(beside(0, cellX, offset), y, z, buckets);
            search(places, starts[bucket], starts[bucket + run], place, self, keys, found);
        }
    }
    if (found == 0) return;
    if (found > MAX_CONTACTS) {
        atomicMin(&status->fault, faultKey(step, true, memory.load(slot).id));
        return;
    }

    const Vec own = velocities[place];
    Vec v = own;
    u64 key = 0;
    for (int i = 0; i < found; i++, key++) {
        key = leastFrom(keys, found, key);
        const unsigned other = unsigned(key);
        const Vec d = offsetFrom(places[other], self);
        float share = 0.5f;
        if constexpr (MASS >= 0) {
            const float others = memory.at(MASS, unsigned(key >> 32));
            share = others / (memory.at(MASS, slot) + others);
        }
        const float distance = sqrtf(dot(d, d)), parting = dot(d, own - velocities[other]);
        const float push = fmaf(spring.stiffness, spring.diameter - distance, -spring.damping * (parting / distance));
        v = addScaled(distance == 0 ? 0.0f : push * share / distance, d, v);
    }
    memory.at(VX, slot) = v.x, memory.at(VX + 1, slot) = v.y, memory.at(VX + 2, slot) = v.z;
}

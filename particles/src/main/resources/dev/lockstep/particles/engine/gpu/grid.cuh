// Counting-sorts the balls by the buckets of a hashed grid, in three launches: countBuckets, scanBuckets and
// fillBuckets. CellGrid.java does the same arithmetic. Contacts use a narrow grid and impacts a wide one, with the same
// number of buckets.
//
// Atomics make the order within a bucket arbitrary, but no result depends on it.
#pragma once
#include "scan.cuh"

struct GridAxis {
    double origin, scale;
    int cells;

    INLINE unsigned cell(double x) const {
        const double scaled = floor((x - origin) * scale);
        return unsigned((long long)(PERIODIC ? clamp(scaled, 0, cells - 1) : clamp(scaled, -FAR_CELL, FAR_CELL)));
    }

    INLINE unsigned neighbour(unsigned cell, int offset) const {
        const unsigned next = cell + offset;
        return !PERIODIC ? next : int(next) < 0 ? next + cells : next == cells ? 0 : next;
    }
};

struct CellGrid {
    GridAxis x, y, z;
    int buckets, strideY, strideZ;

    INLINE unsigned bucket(unsigned cellX, unsigned cellY, unsigned cellZ) const {
        return (cellX + cellY * strideY + cellZ * strideZ) & (buckets - 1);
    }

    INLINE unsigned bucketAt(Vec at) const { return bucket(x.cell(at.x), y.cell(at.y), z.cell(at.z)); }
};

constexpr unsigned BUCKETS = CellGrid CONTACT_GRID.buckets;

// A ball in the sorted copy.
struct alignas(16) SortedBall {
    Vec at;
    u64 slot;
};

INLINE unsigned bucketAt(Vec at, bool wide) {
    return wide ? CellGrid IMPACT_GRID.bucketAt(at) : CellGrid CONTACT_GRID.bucketAt(at);
}

// Counts the balls in each bucket, with a thread for each ball. `starts` must begin as zeros.
extern "C" __global__ void countBuckets(double* words, u64 pitch, unsigned count, unsigned* starts, int wide) {
    const unsigned slot = blockIdx.x * THREADS + threadIdx.x;
    if (slot < count) atomicAdd(starts + bucketAt(wrap(Memory{words, pitch}.vector(0, slot)), wide), 1);
}

// Turns the buckets' sizes into their end indexes by a prefix sum, with a thread for every four buckets.
extern "C" __global__ void scanBuckets(unsigned* starts, u64* scanWords) {
    const ScanState scanState{scanWords};
    const unsigned number = scanState.takeNumber(), index = number * THREADS + threadIdx.x;
    uint4& four = reinterpret_cast<uint4*>(starts)[index];
    const uint4 size = four;
    const unsigned through = warpPrefix(size.x + size.y + size.z + size.w);
    const unsigned end = through + sumOfEarlierWarps(scanState, number, __shfl_sync(ALL_LANES, through, LANES - 1));
    four = make_uint4(end - size.w - size.z - size.y, end - size.w - size.z, end - size.w, end);
    if (index == BUCKETS / 4 - 1) starts[BUCKETS] = end;
}

// Writes the sorted copy, with a thread for each ball. It fills each bucket from its end, so `starts` is left holding
// the buckets' starts. Only contacts need the velocities.
extern "C" __global__ void fillBuckets(double* words, u64 pitch, unsigned count, unsigned* starts, int wide,
                                       SortedBall* sorted, Vec* velocities) {
    const unsigned slot = blockIdx.x * THREADS + threadIdx.x;
    if (slot >= count) return;
    const Memory memory{words, pitch};
    const Vec at = wrap(memory.vector(0, slot));
    const unsigned sortedIndex = atomicSub(starts + bucketAt(at, wide), 1) - 1;
    sorted[sortedIndex] = {at, slot};
    if (!wide) velocities[sortedIndex] = memory.vector(VX, slot);
}

// Returns a value with the magnitude of minimumImage(periodicAxis, difference), without a branch.
INLINE double gap(PeriodicAxis periodicAxis, double difference) {
    return PERIODIC ? fmin(fabs(difference), (periodicAxis.max - periodicAxis.min) - fabs(difference)) : difference;
}

// Calls visit(number, sorted index, ball) for each other ball within the cutoff of one ball, and returns how many there
// are. It stops when it has found one more than `maximum`.
template <class Visit>
INLINE int search(CellGrid grid, double cutoff, int maximum, const unsigned* __restrict__ starts,
                  const SortedBall* __restrict__ sorted, unsigned sortedIndex, Visit visit) {
    const Vec at = sorted[sortedIndex].at;
    int found = 0;
    const auto scan = [&](unsigned bucket, int run, bool visiting) {
        for (unsigned other = starts[bucket], end = starts[bucket + run]; other < end && found <= maximum; other++) {
            const SortedBall ball = sorted[other];
            const Vec d = at - ball.at;
            if (square({gap(periodicAxisOf(0), d.x), gap(periodicAxisOf(1), d.y), gap(periodicAxisOf(2), d.z)}) <
                    cutoff * cutoff &&
                other != sortedIndex) {
                if (visiting) visit(found, other, ball);
                found++;
            }
        }
    };
    const unsigned cellX = grid.x.cell(at.x), cellY = grid.y.cell(at.y), cellZ = grid.z.cell(at.z);
    const bool atPeriodicFace = grid.x.neighbour(cellX, 1) - grid.x.neighbour(cellX, -1) != 2;
    // Count an overfull home bucket first. It soon shows too many neighbours, whereas a bucket next to it may hold
    // millions of balls with none inside the cutoff.
    const unsigned home = grid.bucket(cellX, cellY, cellZ);
    if (starts[home + 1] - starts[home] > maximum) {
        scan(home, 1, false);
        if (found <= maximum) found = 0;
    }
    for (int row = 0; row < 9; row++) {
        const unsigned y = grid.y.neighbour(cellY, row % 3 - 1), z = grid.z.neighbour(cellZ, row / 3 - 1);
        const int run = !atPeriodicFace && grid.bucket(cellX - 1, y, z) + 3 <= BUCKETS ? 3 : 1;
        for (int offset = -1; offset <= 1; offset += run) {
            scan(grid.bucket(grid.x.neighbour(cellX, offset), y, z), run, true);
        }
    }
    return found;
}

// Mirrors ContactSpring.massFraction.
INLINE double massFraction(Memory memory, unsigned slot, unsigned other) {
    if constexpr (MASS >= 0) return memory.at(MASS, other) / (memory.at(MASS, slot) + memory.at(MASS, other));
    else return 0.5;
}

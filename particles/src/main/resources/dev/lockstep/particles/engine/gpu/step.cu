// Creates particles, takes them through many steps, and compacts the survivors, all in one launch. A particle is loaded
// once, and then stays in registers.
//
// The launch covers the living particles and then the batch's births, in id order. A warp takes ITEMS rows of 32
// particles. If particles can die, the survivors are written in place and in order, each at its prefix sum. That is
// safe because a survivor only moves to a lower slot, and a block learns its prefix only after all earlier blocks have
// loaded their particles.
//
// A long batch is split into several launches, which take its `blocks` in order, each starting at `firstBlock`.
#include "births.cuh"
#include "tracer.cuh"
#include "scan.cuh"
#ifdef SPRING
#include "contacts.cuh"
#include "impacts.cuh"
#endif

// Mirrors Ageing.java.
struct Ageing {
    double dt, stepsPerSecond;
};

INLINE double nextAge(double age) {
    constexpr Ageing ageing = AGEING;
    const double steps = rint(age * ageing.stepsPerSecond);
    return steps * ageing.dt == age ? (steps + 1) * ageing.dt : age + ageing.dt;
}

INLINE bool expired(double age, double lifetime) { return age >= lifetime * (1 - 0x1p-50); }

// Applies Floats.inRange to each column that a step changes. It compares the high words of the doubles as if they were
// floats, which preserves their order and leaves the double-precision units free.
INLINE bool inRange(Vec position, Vec velocity) {
    constexpr int HIGH_WORD_OF_LIMIT = (1023 + 128) << 20;
    bool all = true;
#pragma unroll
    for (int column = 0; column < MOTION; column++) {
        const double value = column < VX ? position[column] : velocity[column - VX];
        if (CHANGES(column)) all &= fabsf(__int_as_float(__double2hiint(value))) < __int_as_float(HIGH_WORD_OF_LIMIT);
    }
    return all;
}

// Takes a particle through one step or part of one, and returns whether it stays in range.
INLINE bool move(Particle& p, RandomKey randomKey, StepPart part) {
    const Vec start = p.position();
    Kick kicked = {p.velocity(), p.velocity(), Vec GRAVITY * DT, 0};
    if (part.appliesForces) {
        Sums sums = {GRAVITY, {0, 0, 0}};
        FORCES
        kicked = kick(p.velocity(), sums, p.mass());
    }
    Vec end = addScaled((part.to - part.from) * DT, kicked.mean, start);
    const bool valid = inRange(end, kicked.velocity);
    if (valid && mayHitWall(start, end)) end = trace(start, kicked, part);
    p.setPosition(wrap(end));
    p.setVelocity(kicked.velocity);
    if (AGE >= 0 && part.to == 1 && part.substep == SUBSTEPS - 1) p.at<AGE>() = nextAge(p.at<AGE>());
    return valid;
}

// Takes a particle through the batch's steps in [from, to), and returns whether it survives them.
INLINE bool advance(Particle& p, RandomKey start, unsigned from, unsigned to, StepPart part, Status* status) {
    for (unsigned step = from; step < to; step++) {
        if (!move(p, {start.seed, (start.step + step) * SUBSTEPS + part.substep}, part)) {
            atomicMin(&status->failure, failureKey(step, OUT_OF_RANGE, p.id));
            break;
        }
        if (HAS_LIFETIMES && expired(p.at<AGE>(), p.at<LIFETIME>())) return false;
    }
    return true;
}

extern "C" __global__ void __launch_bounds__(THREADS)
    step(double* words, u64 pitch, unsigned living, unsigned born, const BirthGroup* birthGroups,
         unsigned birthGroupCount, u64 seed, u64 firstStep, u64 nextId, unsigned from, unsigned to, u64* scanWords,
         Status* status, unsigned blocks, unsigned firstBlock, unsigned substep, int appliesForces, double partFrom,
         double partTo) {
#ifdef SPRING
    const StepPart part = {substep, appliesForces != 0, partFrom, partTo};
#else
    constexpr StepPart part = {0, true, 0, 1};
#endif
    const Memory memory{words, pitch};
    const ScanState scanState{scanWords};
    const unsigned number = HAS_LIFETIMES ? scanState.takeNumber() : firstBlock + blockIdx.x,
                   lane = threadIdx.x % LANES;
    const unsigned first = (number * THREADS + threadIdx.x - lane) * ITEMS + lane;

    Particle held[ITEMS];
    bool alive[ITEMS];
#pragma unroll
    for (int item = 0; item < ITEMS; item++) {
        if (first + item * LANES < living) held[item] = memory.load(first + item * LANES);
    }
#pragma unroll
    for (int item = 0; item < ITEMS; item++) {
        const unsigned slot = first + item * LANES, birth = slot - living;
        unsigned begin = from;
        if (EMITTERS > 0 && slot >= living && birth < born) {
            const BirthGroup birthGroup = birthGroupOf(birthGroups, birthGroupCount, birth);
            held[item] =
                spawn(birthGroup, birth - birthGroup.first, nextId + birth, {seed, firstStep + birthGroup.step});
            begin = birthGroup.step;
        }
        alive[item] = slot < living + born && advance(held[item], {seed, firstStep}, begin, to, part, status);
    }

    if constexpr (HAS_LIFETIMES) {
        unsigned rank[ITEMS], survivors = 0;
#pragma unroll
        for (int item = 0; item < ITEMS; item++) {
            const unsigned row = __ballot_sync(ALL_LANES, alive[item]);
            rank[item] = survivors + __popc(row & ((1u << lane) - 1));
            survivors += __popc(row);
        }
        const unsigned before = sumOfEarlierWarps(scanState, number, survivors);
#pragma unroll
        for (int item = 0; item < ITEMS; item++) {
            if (alive[item]) memory.store<true>(before + rank[item], held[item]);
        }
        if (number == blocks - 1 && threadIdx.x == THREADS - 1) status->total = before + survivors;
    } else if (first < living) {
        memory.store<false>(first, held[0]);
    } else if (alive[0]) {
        memory.store<true>(first, held[0]);
    }
}

// Adds the particles' hashes to the status's total, as ParticleDigest.java does. It takes any number of blocks.
extern "C" __global__ void digest(double* words, u64 pitch, unsigned count, Status* status) {
    u64 sum = 0;
    for (unsigned slot = blockIdx.x * THREADS + threadIdx.x; slot < count; slot += gridDim.x * THREADS) {
        const Particle p = Memory{words, pitch}.load(slot);
        u64 hash = mix(p.id);
#pragma unroll
        for (int column = 0; column < DOUBLES; column++) hash = mix(hash ^ u64(__double_as_longlong(p.value[column])));
        sum += hash;
    }
    for (unsigned distance = LANES / 2; distance > 0; distance /= 2) sum += __shfl_down_sync(ALL_LANES, sum, distance);
    if (threadIdx.x % LANES == 0) atomicAdd(&status->total, sum);
}

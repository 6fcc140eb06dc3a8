// Births, many steps, deaths and compaction in one launch. A particle is loaded once, and stays in registers.
//
// The launch covers the living and then the leg's births, in the order of their ids. A warp takes ITEMS rows of 32 of
// them. Where particles can die, survivors are written in place and in order, at their prefix sum. That is safe because
// a survivor only moves down, and a block learns its prefix only after all blocks before it have loaded theirs.
//
// A long leg is several launches, which take its `blocks` in order, each from `firstBlock` on.
#include "births.cuh"
#include "forces.cuh"
#include "scan.cuh"
#include "walls.cuh"
#ifdef SPRING
#include "contacts.cuh"
#endif

INLINE void move(Particle& p, Moment moment) {
    Vec a = GRAVITY;
    FORCES
    const Vec v = addScaled(DT, a, p.velocity());
    p.setVelocity({CHANGES(VX) ? v.x : p.value[VX], CHANGES(VX + 1) ? v.y : p.value[VX + 1],
                   CHANGES(VX + 2) ? v.z : p.value[VX + 2]});
    p.setPosition(addScaled(DT, p.velocity(), p.position()));
    WALLS
    p.setPosition({wrap(0, p.value[0]), wrap(1, p.value[1]), wrap(2, p.value[2])});
    if constexpr (AGE >= 0) p.at<AGE>() += DT;
}

// Zero times a number is NaN unless the number is finite.
INLINE bool finite(const Particle& p) {
    float zero = 0;
#pragma unroll
    for (int column = 0; column < FLOATS; column++) {
        if (CHANGES(column)) zero = fmaf(p.value[column], 0.0f, zero);
    }
    return zero == 0;
}

// Takes a particle through the steps of a leg from one up to another, and says whether it survives them.
INLINE bool live(Particle& p, Moment start, unsigned from, unsigned to, Status* status) {
    for (unsigned step = from; step < to; step++) {
        move(p, {start.seed, start.step + step});
        if (!finite(p)) {
            atomicMin(&status->fault, faultKey(step, false, p.id));
            break;
        }
        if (MORTAL && p.at<AGE>() >= p.at<LIFETIME>()) return false;
    }
    return true;
}

extern "C" __global__ void __launch_bounds__(THREADS)
    step(float* words, u64 pitch, unsigned living, unsigned born, const Batch* batches, unsigned batchCount, u64 seed,
         u64 firstStep, u64 nextId, unsigned from, unsigned to, u64* links, Status* status, unsigned blocks,
         unsigned firstBlock) {
    const Memory memory{words, pitch};
    const Chain chain{links};
    const unsigned number = MORTAL ? chain.takeNumber() : firstBlock + blockIdx.x, lane = threadIdx.x % LANES;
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
            const Batch batch = batchOf(batches, batchCount, birth);
            held[item] = spawn(batch, birth - batch.first, nextId + birth, {seed, firstStep + batch.step});
            begin = batch.step;
        }
        alive[item] = slot < living + born && live(held[item], {seed, firstStep}, begin, to, status);
    }

    if constexpr (MORTAL) {
        unsigned rank[ITEMS], survivors = 0;
#pragma unroll
        for (int item = 0; item < ITEMS; item++) {
            const unsigned row = __ballot_sync(ALL_LANES, alive[item]);
            rank[item] = survivors + __popc(row & ((1u << lane) - 1));
            survivors += __popc(row);
        }
        const unsigned before = sumOfEarlierWarps(chain, number, survivors);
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

// The twin of Digest.java.
INLINE u64 mix(u64 value) {
    u64 z = value + 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
}

// Any number of blocks.
extern "C" __global__ void digest(float* words, u64 pitch, unsigned count, Status* status) {
    u64 sum = 0;
    for (unsigned slot = blockIdx.x * THREADS + threadIdx.x; slot < count; slot += gridDim.x * THREADS) {
        const Particle p = Memory{words, pitch}.load(slot);
        u64 hash = mix(p.id);
#pragma unroll
        for (int column = 0; column < FLOATS; column++) hash = mix(hash ^ __float_as_uint(p.value[column]));
        sum += hash;
    }
    for (unsigned distance = LANES / 2; distance > 0; distance /= 2) sum += __shfl_down_sync(ALL_LANES, sum, distance);
    if (threadIdx.x % LANES == 0) atomicAdd(&status->total, sum);
}

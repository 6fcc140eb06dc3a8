// New particles. The twin of Nozzle.java, which says what each field means.
#pragma once
#include "particle.cuh"

struct Range {
    float min, max;
};

struct Nozzle {
    enum { BOX, LATTICE, BALL };

    int kind;
    Vec size;
    int across, up, deep;
    float opening;
    Vec axis, side, front, velocity, spread;
    Range speed;
    Range attributes[FLOATS - MOTION + 1];
};

// The births of one emitter in one step. The next batch's `first` ends it.
struct Batch {
    unsigned first, step, emitter;
    Vec origin;
};

__device__ const Nozzle nozzles[EMITTERS + 1] = NOZZLES;

INLINE float drawFrom(Range range, float uniform) {
    return range.min == range.max ? range.min : fmaf(uniform, range.max - range.min, range.min);
}

INLINE float sine(float x) {
    const float xx = x * x, tail = fmaf(fmaf(-1.0f / 39916800, xx, 1.0f / 362880), xx, -1.0f / 5040);
    return x * fmaf(fmaf(fmaf(tail, xx, 1.0f / 120), xx, -1.0f / 6), xx, 1.0f);
}

INLINE float centre(int place, int places) { return (float(place) + 0.5f) / float(places) - 0.5f; }

INLINE Batch batchOf(const Batch* batches, unsigned count, unsigned birth) {
    unsigned low = 0, high = count - 1;
    while (low < high) {
        const unsigned middle = (low + high + 1) / 2;
        if (batches[middle].first <= birth) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return batches[low];
}

INLINE Vec aim(const Nozzle& nozzle, const Draws& draws) {
    constexpr float RIGHT_ANGLE = 1.5707964f;
    const float drop = draws.uniform(0) * nozzle.opening, ring = sqrtf(drop * (2 - drop));
    const float half = draws.either(1) * RIGHT_ANGLE, s = sine(half), c = sine(RIGHT_ANGLE - fabsf(half));
    const Vec local = {ring * fmaf(c, c, -(s * s)), ring * (2 * s * c), 1 - drop};
    return {dot(local, {nozzle.side.x, nozzle.front.x, nozzle.axis.x}),
            dot(local, {nozzle.side.y, nozzle.front.y, nozzle.axis.y}),
            dot(local, {nozzle.side.z, nozzle.front.z, nozzle.axis.z})};
}

INLINE Particle spawn(Batch batch, int ordinal, u64 id, Moment moment) {
    constexpr unsigned PLACE_BLOCK = 0, AIM_BLOCK = 1, SPREAD_BLOCK = 2, ATTRIBUTE_BLOCK = 3;
    const Nozzle& nozzle = nozzles[batch.emitter];
    const Draws aiming(moment, batch.emitter, AIM_BLOCK, id), placing(moment, batch.emitter, PLACE_BLOCK, id),
        spreading(moment, batch.emitter, SPREAD_BLOCK, id);
    const Vec direction = aim(nozzle, aiming);

    Vec at = {placing.uniform(0) - 0.5f, placing.uniform(1) - 0.5f, placing.uniform(2) - 0.5f};
    if (nozzle.kind == Nozzle::BALL) {
        at = direction * fmaxf(placing.uniform(0), fmaxf(placing.uniform(1), placing.uniform(2)));
    } else if (nozzle.kind == Nozzle::LATTICE) {
        const int row = ordinal / nozzle.across;
        at = {centre(ordinal % nozzle.across, nozzle.across), centre(row / nozzle.deep, nozzle.up),
              centre(row % nozzle.deep, nozzle.deep)};
    }

    Particle p;
    p.id = id;
    p.setPosition({fmaf(at.x, nozzle.size.x, batch.origin.x), fmaf(at.y, nozzle.size.y, batch.origin.y),
                   fmaf(at.z, nozzle.size.z, batch.origin.z)});
    const Vec v = addScaled(drawFrom(nozzle.speed, aiming.uniform(2)), direction, nozzle.velocity);
    p.setVelocity({fmaf(spreading.either(0), nozzle.spread.x, v.x), fmaf(spreading.either(1), nozzle.spread.y, v.y),
                   fmaf(spreading.either(2), nozzle.spread.z, v.z)});
#pragma unroll
    for (int first = MOTION; first < FLOATS; first += 4) {
        const Draws draws(moment, batch.emitter, ATTRIBUTE_BLOCK + (first - MOTION) / 4, id);
#pragma unroll
        for (int i = 0; i < 4; i++) {
            if (first + i < FLOATS) p.value[first + i] = drawFrom(nozzle.attributes[first + i - MOTION], draws.uniform(i));
        }
    }
    return p;
}

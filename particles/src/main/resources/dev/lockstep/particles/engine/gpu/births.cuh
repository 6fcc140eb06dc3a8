// Creates new particles. CompiledEmitter.java does the same arithmetic, and documents each field.
#pragma once
#include "particle.cuh"

struct Range {
    double min, max;
};

struct Nozzle {
    enum { BOX, LATTICE, BALL };

    int kind;
    Vec size;
    int burst, across, up, deep;
    double opening;
    Vec axis, side, front, velocity, spread;
    Range speed;
    Range attributes[DOUBLES - MOTION + 1];
};

// The particles that one emitter creates in one step. The group ends where the next group's `first` begins.
struct Batch {
    unsigned first, step, emitter, padding;
    Vec origin;
};

__device__ const Nozzle nozzles[EMITTERS + 1] = NOZZLES;

INLINE double drawFrom(Range range, double uniform) {
    return range.min == range.max ? range.min : fma(uniform, range.max - range.min, range.min);
}

INLINE double sine(double x) {
    const double xx = x * x, tail = fma(fma(-1.0 / 39916800, xx, 1.0 / 362880), xx, -1.0 / 5040);
    return x * fma(fma(fma(tail, xx, 1.0 / 120), xx, -1.0 / 6), xx, 1.0);
}

INLINE double centre(int place, int places) { return (double(place) + 0.5) / double(places) - 0.5; }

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
    constexpr double RIGHT_ANGLE = 0x1.921fb54442d18p0;
    const double drop = draws.uniform(0) * nozzle.opening, ring = sqrt(drop * (2 - drop));
    const double half = draws.either(1) * RIGHT_ANGLE, s = sine(half), c = sine(RIGHT_ANGLE - fabs(half));
    const Vec local = {ring * fma(c, c, -(s * s)), ring * (2 * s * c), 1 - drop};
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

    Vec at = {placing.uniform(0) - 0.5, placing.uniform(1) - 0.5, placing.uniform(2) - 0.5};
    if (nozzle.kind == Nozzle::BALL) {
        at = direction * fmax(placing.uniform(0), fmax(placing.uniform(1), placing.uniform(2)));
    } else if (nozzle.kind == Nozzle::LATTICE) {
        const int index = ordinal % nozzle.burst, row = index / nozzle.across;
        at = {centre(index % nozzle.across, nozzle.across), centre(row / nozzle.deep, nozzle.up),
              centre(row % nozzle.deep, nozzle.deep)};
    }

    Particle p;
    p.id = id;
    p.setPosition({fma(at.x, nozzle.size.x, batch.origin.x), fma(at.y, nozzle.size.y, batch.origin.y),
                   fma(at.z, nozzle.size.z, batch.origin.z)});
    const Vec v = addScaled(drawFrom(nozzle.speed, aiming.uniform(2)), direction, nozzle.velocity);
    p.setVelocity({fma(spreading.either(0), nozzle.spread.x, v.x), fma(spreading.either(1), nozzle.spread.y, v.y),
                   fma(spreading.either(2), nozzle.spread.z, v.z)});
#pragma unroll
    for (int first = MOTION; first < DOUBLES; first += 4) {
        const Draws draws(moment, batch.emitter, ATTRIBUTE_BLOCK + (first - MOTION) / 4, id);
#pragma unroll
        for (int i = 0; i < 4; i++) {
            if (first + i < DOUBLES) p.value[first + i] = drawFrom(nozzle.attributes[first + i - MOTION], draws.uniform(i));
        }
    }
    return p;
}

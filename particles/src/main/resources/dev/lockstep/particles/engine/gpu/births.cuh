// Creates new particles. CompiledEmitter.java does the same arithmetic, and documents each field.
#pragma once
#include "particle.cuh"

struct Range {
    double min, max;
};

struct CompiledEmitter {
    enum { BOX, LATTICE, SPHERE };

    int kind;
    Vec size;
    int burst, sitesX, sitesY, sitesZ;
    double opening;
    Vec axis, side, front, velocity, spread;
    Range speed;
    Range attributes[DOUBLES - MOTION + 1];
};

// The particles that one emitter creates in one step. The group ends where the next group's `first` begins.
struct BirthGroup {
    unsigned first, step, emitter, padding;
    Vec origin;
};

__device__ const CompiledEmitter compiledEmitters[EMITTERS + 1] = COMPILED_EMITTERS;

INLINE double drawFrom(Range range, double uniform) {
    return range.min == range.max ? range.min : fma(uniform, range.max - range.min, range.min);
}

INLINE double sine(double x) {
    const double xx = x * x, tail = fma(fma(-1.0 / 39916800, xx, 1.0 / 362880), xx, -1.0 / 5040);
    return x * fma(fma(fma(tail, xx, 1.0 / 120), xx, -1.0 / 6), xx, 1.0);
}

INLINE double centre(int site, int sites) { return (double(site) + 0.5) / double(sites) - 0.5; }

INLINE BirthGroup birthGroupOf(const BirthGroup* groups, unsigned count, unsigned birth) {
    unsigned low = 0, high = count - 1;
    while (low < high) {
        const unsigned middle = (low + high + 1) / 2;
        if (groups[middle].first <= birth) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return groups[low];
}

INLINE Vec randomDirection(const CompiledEmitter& emitter, const ParticleRandom& random) {
    constexpr double RIGHT_ANGLE = 0x1.921fb54442d18p0;
    const double drop = random.uniform(0) * emitter.opening, ring = sqrt(drop * (2 - drop));
    const double half = random.signedUniform(1) * RIGHT_ANGLE, s = sine(half), c = sine(RIGHT_ANGLE - fabs(half));
    const Vec local = {ring * fma(c, c, -(s * s)), ring * (2 * s * c), 1 - drop};
    return {dot(local, {emitter.side.x, emitter.front.x, emitter.axis.x}),
            dot(local, {emitter.side.y, emitter.front.y, emitter.axis.y}),
            dot(local, {emitter.side.z, emitter.front.z, emitter.axis.z})};
}

INLINE Particle spawn(BirthGroup group, int ordinal, u64 id, RandomKey randomKey) {
    constexpr unsigned POSITION_BLOCK = 0, DIRECTION_BLOCK = 1, SPREAD_BLOCK = 2, ATTRIBUTE_BLOCK = 3;
    const CompiledEmitter& emitter = compiledEmitters[group.emitter];
    const ParticleRandom directionRandom(randomKey, group.emitter, DIRECTION_BLOCK, id),
        positionRandom(randomKey, group.emitter, POSITION_BLOCK, id),
        spreadRandom(randomKey, group.emitter, SPREAD_BLOCK, id);
    const Vec direction = randomDirection(emitter, directionRandom);

    Vec at = {positionRandom.uniform(0) - 0.5, positionRandom.uniform(1) - 0.5, positionRandom.uniform(2) - 0.5};
    if (emitter.kind == CompiledEmitter::SPHERE) {
        at = direction * fmax(positionRandom.uniform(0), fmax(positionRandom.uniform(1), positionRandom.uniform(2)));
    } else if (emitter.kind == CompiledEmitter::LATTICE) {
        const int index = ordinal % emitter.burst, row = index / emitter.sitesX;
        at = {centre(index % emitter.sitesX, emitter.sitesX), centre(row / emitter.sitesZ, emitter.sitesY),
              centre(row % emitter.sitesZ, emitter.sitesZ)};
    }

    Particle p;
    p.id = id;
    p.setPosition({fma(at.x, emitter.size.x, group.origin.x), fma(at.y, emitter.size.y, group.origin.y),
                   fma(at.z, emitter.size.z, group.origin.z)});
    const Vec v = addScaled(drawFrom(emitter.speed, directionRandom.uniform(2)), direction, emitter.velocity);
    p.setVelocity({fma(spreadRandom.signedUniform(0), emitter.spread.x, v.x),
                   fma(spreadRandom.signedUniform(1), emitter.spread.y, v.y),
                   fma(spreadRandom.signedUniform(2), emitter.spread.z, v.z)});
#pragma unroll
    for (int first = MOTION; first < DOUBLES; first += 4) {
        const ParticleRandom random(randomKey, group.emitter, ATTRIBUTE_BLOCK + (first - MOTION) / 4, id);
#pragma unroll
        for (int i = 0; i < 4; i++) {
            if (first + i < DOUBLES) {
                p.value[first + i] = drawFrom(emitter.attributes[first + i - MOTION], random.uniform(i));
            }
        }
    }
    return p;
}

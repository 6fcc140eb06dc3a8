// Defines a particle in registers, and how it is loaded and stored. It mirrors ParticleColumns.java and
// StorageMap.java.
//
// Memory is a sequence of groups, each with `pitch` elements of WIDTH 64-bit words. Every column number is known at
// compile time, so a word that a scene does not use is never loaded.
#pragma once
#include "philox.cuh"
#include "scene.cuh"

#define INLINE __device__ __forceinline__
#define INFINITE_DOUBLE (1.0 / 0.0)

namespace rng = lockstep::philox4x32;
using u64 = unsigned long long;

constexpr unsigned ALL_LANES = 0xFFFFFFFF, LANES = 32;
constexpr int VX = 3, MOTION = 6;
constexpr bool IDS = WORDS > DOUBLES, HAS_LIFETIMES = LIFETIME >= 0;

// Mirrors Vec.java.
struct Vec {
    double x, y, z;

    INLINE double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    INLINE Vec with(int axis, double value) const {
        return {axis == 0 ? value : x, axis == 1 ? value : y, axis == 2 ? value : z};
    }
};

INLINE Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
INLINE Vec operator*(Vec a, double s) { return {a.x * s, a.y * s, a.z * s}; }
INLINE double dot(Vec a, Vec b) { return fma(a.z, b.z, fma(a.y, b.y, a.x * b.x)); }
INLINE Vec operator/(Vec a, double s) { return {a.x / s, a.y / s, a.z / s}; }
INLINE Vec along(int axis, double length) { return Vec{0, 0, 0}.with(axis, length); }
INLINE Vec cross(Vec a, Vec b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
INLINE double square(Vec a) { return dot(a, a); }
INLINE double length(Vec a) { return sqrt(square(a)); }
INLINE double size(Vec a) { return fabs(a.x) + fabs(a.y) + fabs(a.z); }
INLINE double clamp(double value, double min, double max) { return value < min ? min : value > max ? max : value; }

INLINE Vec clamp(Vec a, Vec min, Vec max) {
    return {clamp(a.x, min.x, max.x), clamp(a.y, min.y, max.y), clamp(a.z, min.z, max.z)};
}

// Returns s·a + b, with a single rounding for each component.
INLINE Vec addScaled(double s, Vec a, Vec b) { return {fma(s, a.x, b.x), fma(s, a.y, b.y), fma(s, a.z, b.z)}; }

struct Particle {
    double value[DOUBLES];
    u64 id;

    INLINE Vec position() const { return {value[0], value[1], value[2]}; }
    INLINE Vec velocity() const { return {value[3], value[4], value[5]}; }
    INLINE void setPosition(Vec v) { value[0] = v.x, value[1] = v.y, value[2] = v.z; }
    INLINE void setVelocity(Vec v) { value[3] = v.x, value[4] = v.y, value[5] = v.z; }

    // Accesses a standard attribute. If the scene lacks it, the calling code never runs, but must still compile.
    template <int COLUMN>
    INLINE double& at() {
        return value[COLUMN < 0 ? 0 : COLUMN];
    }

    INLINE double mass() { return MASS < 0 ? 1.0 : at<MASS>(); }

    INLINE double word(int column) const {
        return column < DOUBLES ? value[column] : __longlong_as_double(id);
    }
};

// One axis of the periodic box. It mirrors PeriodicAxis.java.
struct PeriodicAxis {
    double min, max;
};

INLINE constexpr PeriodicAxis periodicAxisOf(int axis) {
    constexpr PeriodicAxis periodicAxes[3] = PERIODIC_AXES;
    return periodicAxes[axis];
}

INLINE double wrap(PeriodicAxis periodicAxis, double x) {
    if (PERIODIC && (x < periodicAxis.min || x >= periodicAxis.max)) {
        const double length = periodicAxis.max - periodicAxis.min,
                     moved = fma(-floor((x - periodicAxis.min) / length), length, x);
        return moved < periodicAxis.min || moved >= periodicAxis.max ? periodicAxis.min : moved;
    }
    return x;
}

INLINE Vec wrap(Vec at) {
    return {wrap(periodicAxisOf(0), at.x), wrap(periodicAxisOf(1), at.y), wrap(periodicAxisOf(2), at.z)};
}

INLINE double minimumImage(PeriodicAxis periodicAxis, double difference) {
    const double length = periodicAxis.max - periodicAxis.min, half = 0.5 * length;
    return !PERIODIC            ? difference
           : difference > half  ? difference - length
           : difference < -half ? difference + length
                                : difference;
}

INLINE Vec minimumImage(Vec d) {
    return {minimumImage(periodicAxisOf(0), d.x), minimumImage(periodicAxisOf(1), d.y),
            minimumImage(periodicAxisOf(2), d.z)};
}

INLINE constexpr int laneOf(int column) {
    return !FLOAT4_LAYOUT || column < VX || column > MOTION ? column : column == MOTION ? VX : column + 1;
}

struct Memory {
    static constexpr int GROUPS = (WORDS + WIDTH - 1) / WIDTH;
    static constexpr bool PAIRS = WIDTH % 2 == 0;

    double* words;
    u64 pitch;

    INLINE double& at(int column, unsigned slot) const {
        return words[(laneOf(column) / WIDTH * pitch + slot) * WIDTH + laneOf(column) % WIDTH];
    }

    INLINE Vec vector(int column, unsigned slot) const {
        return {at(column, slot), at(column + 1, slot), at(column + 2, slot)};
    }

    INLINE void setVector(int column, unsigned slot, Vec v) const {
        at(column, slot) = v.x, at(column + 1, slot) = v.y, at(column + 2, slot) = v.z;
    }

    // Accesses two adjacent words, starting at an even lane, for a 128-bit load or store.
    INLINE double2& pair(int lane, unsigned slot) const {
        return reinterpret_cast<double2&>(words[(lane / WIDTH * pitch + slot) * WIDTH + lane % WIDTH]);
    }

    INLINE Particle load(unsigned slot) const {
        double lane[GROUPS * WIDTH];
        if constexpr (PAIRS) {
#pragma unroll
            for (int i = 0; i < GROUPS * WIDTH; i += 2) {
                const double2 two = pair(i, slot);
                lane[i] = two.x, lane[i + 1] = two.y;
            }
        } else {
#pragma unroll
            for (int column = 0; column < WORDS; column++) lane[column] = at(column, slot);
        }
        Particle p;
#pragma unroll
        for (int column = 0; column < DOUBLES; column++) p.value[column] = lane[laneOf(column)];
        p.id = IDS ? __double_as_longlong(lane[laneOf(WORDS - 1)]) : slot;
        return p;
    }

    // Stores every word if ALL_WORDS is set. Otherwise it stores only the words that a step can change or, in a layout
    // that is stored in pairs, the elements that contain them.
    template <bool ALL_WORDS>
    INLINE void store(unsigned slot, const Particle& p) const {
        double lane[GROUPS * WIDTH] = {};
        bool changed[GROUPS] = {};
#pragma unroll
        for (int column = 0; column < WORDS; column++) {
            if (PAIRS) {
                lane[laneOf(column)] = p.word(column);
                changed[laneOf(column) / WIDTH] |= ALL_WORDS || CHANGES(column);
            } else if (ALL_WORDS || CHANGES(column)) {
                at(column, slot) = p.word(column);
            }
        }
        if constexpr (PAIRS) {
#pragma unroll
            for (int i = 0; i < GROUPS * WIDTH; i += 2) {
                if (changed[i / WIDTH]) pair(i, slot) = make_double2(lane[i], lane[i + 1]);
            }
        }
    }
};

// What the host reads back after a batch of steps: the lowest failure key, and the result of the last kernel.
struct Status {
    u64 failure, total;
};

// Mirrors StepFailure.Cause and StepFailure.key.
enum Cause { TOO_MANY_CONTACTS, OUT_OF_RANGE };

INLINE u64 failureKey(unsigned step, Cause cause, u64 id) { return u64(step << 2 | cause) << 48 | id; }

// Mirrors ParticleDigest.mix.
INLINE u64 mix(u64 value) {
    u64 z = value + 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
}

// Counter-based random numbers. These mirror ParticleRandom.java.
struct RandomKey {
    u64 seed, step;
};

struct ParticleRandom {
    rng::detail::PhiloxBlock block;

    INLINE ParticleRandom(RandomKey randomKey, unsigned source, unsigned number, u64 id)
        : block(rng::detail::philox(randomKey.seed, {{unsigned(id), unsigned(id >> 32), unsigned(randomKey.step),
                                                      unsigned(randomKey.step >> 32) | number << 16 | source << 22}})) {
    }

    INLINE double uniform(int i) const { return rng::toUniform(block.word[i]); }
    INLINE double normal(int i) const { return rng::toNormal(block.word[i]); }
    INLINE double signedUniform(int i) const { return fma(uniform(i), 2.0, -1.0); }
};

// A particle in registers, and its place in memory. The twin of Columns.java and Placement.java.
//
// Memory is a row of groups, each `pitch` elements of WIDTH words. Every column number is known at compile time, so a
// word that a scene does not use is never loaded.
#pragma once
#include "philox.cuh"
#include "scene.cuh"

#define INLINE __device__ __forceinline__
#define ENDLESS __builtin_huge_valf()

namespace rng = lockstep::philox4x32;
using u64 = unsigned long long;

constexpr unsigned ALL_LANES = 0xFFFFFFFF, LANES = 32;
constexpr int VX = 3, MOTION = 6;
constexpr bool IDS = WORDS > FLOATS, MORTAL = LIFETIME >= 0;

struct Vec {
    float x, y, z;
};

INLINE Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
INLINE Vec operator*(Vec a, float s) { return {a.x * s, a.y * s, a.z * s}; }
INLINE float dot(Vec a, Vec b) { return fmaf(a.z, b.z, fmaf(a.y, b.y, a.x * b.x)); }

// s·a + b, rounded once.
INLINE Vec addScaled(float s, Vec a, Vec b) { return {fmaf(s, a.x, b.x), fmaf(s, a.y, b.y), fmaf(s, a.z, b.z)}; }

struct Particle {
    float value[FLOATS];
    u64 id;

    INLINE Vec position() const { return {value[0], value[1], value[2]}; }
    INLINE Vec velocity() const { return {value[3], value[4], value[5]}; }
    INLINE void setPosition(Vec v) { value[0] = v.x, value[1] = v.y, value[2] = v.z; }
    INLINE void setVelocity(Vec v) { value[3] = v.x, value[4] = v.y, value[5] = v.z; }

    // A standard attribute. Code for one that the scene lacks must compile, and never runs.
    template <int COLUMN>
    INLINE float& at() {
        return value[COLUMN < 0 ? 0 : COLUMN];
    }

    INLINE float mass() { return MASS < 0 ? 1.0f : at<MASS>(); }

    INLINE float word(int column) const {
        return column < FLOATS ? value[column] : __uint_as_float(unsigned(column == FLOATS ? id : id >> 32));
    }
};

INLINE constexpr int laneOf(int column) {
    return !QUADS || column < VX || column > MOTION ? column : column == MOTION ? VX : column + 1;
}

struct Memory {
    static constexpr int GROUPS = (WORDS + WIDTH - 1) / WIDTH;

    float* words;
    u64 pitch;

    INLINE float& at(int column, unsigned slot) const {
        return words[(laneOf(column) / WIDTH * pitch + slot) * WIDTH + laneOf(column) % WIDTH];
    }

    INLINE Vec vector(int column, unsigned slot) const {
        return {at(column, slot), at(column + 1, slot), at(column + 2, slot)};
    }

    INLINE float4& quad(int group, unsigned slot) const {
        return reinterpret_cast<float4*>(words)[group * pitch + slot];
    }

    INLINE Particle load(unsigned slot) const {
        float lane[GROUPS * WIDTH];
        if constexpr (QUADS) {
#pragma unroll
            for (int group = 0; group < GROUPS; group++) {
                const float4 q = quad(group, slot);
                lane[4 * group] = q.x, lane[4 * group + 1] = q.y, lane[4 * group + 2] = q.z, lane[4 * group + 3] = q.w;
            }
        } else {
#pragma unroll
            for (int column = 0; column < WORDS; column++) lane[column] = at(column, slot);
        }
        Particle p;
#pragma unroll
        for (int column = 0; column < FLOATS; column++) p.value[column] = lane[laneOf(column)];
        p.id = slot;
        if constexpr (IDS) {
            p.id = __float_as_uint(lane[laneOf(WORDS - 2)]) | u64(__float_as_uint(lane[laneOf(WORDS - 1)])) << 32;
        }
        return p;
    }

    // Stores every word if WHOLE, and else only those that a step can change, with the rest of their quads.
    template <bool WHOLE>
    INLINE void store(unsigned slot, const Particle& p) const {
        float lane[GROUPS * WIDTH] = {};
        bool changed[GROUPS] = {};
#pragma unroll
        for (int column = 0; column < WORDS; column++) {
            if (QUADS) {
                lane[laneOf(column)] = p.word(column);
                changed[laneOf(column) / WIDTH] |= WHOLE || CHANGES(column);
            } else if (WHOLE || CHANGES(column)) {
                at(column, slot) = p.word(column);
            }
        }
        if constexpr (QUADS) {
#pragma unroll
            for (int group = 0; group < GROUPS; group++) {
                const float* q = lane + 4 * group;
                if (changed[group]) quad(group, slot) = make_float4(q[0], q[1], q[2], q[3]);
            }
        }
    }
};

// What the host reads after a leg: the least key of a fault, and the survivors or the digest.
struct Status {
    u64 fault, total;
};

// The twin of Fault.key.
INLINE u64 faultKey(unsigned step, bool crowded, u64 id) { return u64(2 * step + !crowded) << 48 | id; }

// The twin of Draws.java.
struct Moment {
    u64 seed, step;
};

struct Draws {
    rng::detail::PhiloxBlock block;

    INLINE Draws(Moment moment, unsigned source, unsigned number, u64 id)
        : block(rng::detail::philox(moment.seed, {{unsigned(id), unsigned(id >> 32), unsigned(moment.step),
                                      unsigned(moment.step >> 32) | number << 16 | source << 22}})) {}

    INLINE float uniform(int i) const { return rng::toUniform(block.word[i]); }
    INLINE float normal(int i) const { return rng::toNormal(block.word[i]); }
    INLINE float either(int i) const { return fmaf(uniform(i), 2.0f, -1.0f); }
};

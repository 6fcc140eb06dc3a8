// The walls, one function for each record of Wall.java, and the periodic bounds of Span.java.
#pragma once
#include "particle.cuh"

struct Surface {
    float restitution, friction;
};

INLINE void bounce(Particle& p, Vec normal, Surface surface) {
    const float closing = -dot(p.velocity(), normal);
    if (closing > 0) {
        const Vec along = addScaled(closing, normal, p.velocity());
        const float rebound = surface.restitution * closing, sliding = sqrtf(dot(along, along));
        const float lost = surface.friction * (closing + rebound);
        p.setVelocity(addScaled(rebound, normal, along * (sliding > lost ? 1 - lost / sliding : 0.0f)));
    }
}

INLINE void land(Particle& p, int axis, float level, float side, Surface surface) {
#pragma unroll
    for (int i = 0; i < 3; i++) {
        if (i == axis) p.value[i] = fmaf(p.value[i], 0.0f, level);
    }
    bounce(p, {axis == 0 ? side : 0.0f, axis == 1 ? side : 0.0f, axis == 2 ? side : 0.0f}, surface);
}

INLINE void plane(Particle& p, Vec normal, float offset, Surface surface) {
    const float depth = offset - dot(p.position(), normal);
    if (depth > 0) {
        p.setPosition(addScaled(depth, normal, p.position()));
        bounce(p, normal, surface);
    }
}

INLINE void ball(Particle& p, Vec centre, float radius, float side, Surface surface) {
    const Vec d = p.position() - centre;
    if (side * dot(d, d) < side * (radius * radius)) {
        const float distance = sqrtf(dot(d, d));
        const Vec out = distance > 0 ? Vec{d.x / distance, d.y / distance, d.z / distance} : Vec{0, 1, 0};
        p.setPosition(addScaled(radius, out, centre));
        bounce(p, out * side, surface);
    }
}

INLINE void confine(Particle& p, int axis, float low, float high, Surface surface) {
    const float x = p.value[axis];
    if (x < low || x > high) land(p, axis, x < low ? low : high, x < low ? 1.0f : -1.0f, surface);
}

INLINE void room(Particle& p, Vec min, Vec max, Surface surface) {
    confine(p, 0, min.x, max.x, surface);
    confine(p, 1, min.y, max.y, surface);
    confine(p, 2, min.z, max.z, surface);
}

INLINE void block(Particle& p, Vec min, Vec max, Surface surface) {
    const Vec at = p.position();
    if (at.x > min.x && at.x < max.x && at.y > min.y && at.y < max.y && at.z > min.z && at.z < max.z) {
        const float faces[] = {min.x, max.x, min.y, max.y, min.z, max.z};
        int nearest = 0;
        float level = min.x, least = fabsf(at.x - min.x);
#pragma unroll
        for (int face = 1; face < 6; face++) {
            const float distance = fabsf(p.value[face / 2] - faces[face]);
            if (distance < least) nearest = face, level = faces[face], least = distance;
        }
        land(p, nearest / 2, level, nearest % 2 == 0 ? -1.0f : 1.0f, surface);
    }
}

struct Span {
    float min, max;
};

INLINE float wrap(int axis, float x) {
    constexpr Span spans[3] = SPANS;
    const float min = spans[axis].min, max = spans[axis].max, length = max - min;
    if (PERIODIC && (x < min || x >= max)) {
        const float moved = fmaf(-floorf((x - min) / length), length, x);
        return moved < min || moved >= max ? fmaf(moved, 0.0f, min) : moved;
    }
    return x;
}

INLINE float nearest(int axis, float difference) {
    constexpr Span spans[3] = SPANS;
    if (!PERIODIC) return difference;
    const float length = spans[axis].max - spans[axis].min, half = 0.5f * length;
    return difference > half ? difference - length : difference < -half ? difference + length : difference;
}

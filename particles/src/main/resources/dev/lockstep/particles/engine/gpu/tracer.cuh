// Traces one particle's path among the walls. WallTracer.java does the same arithmetic, and its comments explain it.
#pragma once
#include "drag.cuh"
#include "walls.cuh"

// Mirrors StepPart.java.
struct StepPart {
    unsigned substep;
    bool appliesForces;
    double from, to;
};

INLINE Vec lowerBounds() { return {periodicAxisOf(0).min, periodicAxisOf(1).min, periodicAxisOf(2).min}; }
INLINE Vec upperBounds() { return {periodicAxisOf(0).max, periodicAxisOf(1).max, periodicAxisOf(2).max}; }

// Returns whether a straight move may hit a wall, either directly or after crossing a periodic face.
INLINE bool mayHitWall(Vec start, Vec end) {
    const Vec min = lowerBounds(), max = upperBounds();
    bool mayHit =
        HAS_WALLS && PERIODIC &&
        !(end.x >= min.x && end.x < max.x && end.y >= min.y && end.y < max.y && end.z >= min.z && end.z < max.z);
    FOR_EACH_WALL(mayHit |= wall.mayHit(start, end))
    return mayHit;
}

constexpr double SHALLOW = 0x1p-40;

// Crosses a periodic face, and returns whether it could. If a wall blocks the opposite face, the hit gets that wall's
// material.
INLINE bool crossPeriodicFace(Vec& position, Vec heading, WallHit& hit) {
    const Vec min = lowerBounds(), max = upperBounds();
    const int axis = hit.normal.x != 0 ? 0 : hit.normal.y != 0 ? 1 : 2;
    const Vec beyond = position.with(axis, hit.normal[axis] > 0 ? max[axis] : min[axis]);
    bool open = true;
    FOR_EACH_WALL(if (open && size(wall.pushOut(beyond, heading) - beyond) > SHALLOW * (size(min) + size(max))) {
        open = false, hit.material = wall.material;
    })
    if (open) position = beyond;
    return open;
}

// Returns the particle's final position, and updates the kick's velocities for any bounces.
INLINE Vec trace(Vec position, Kick& kick, StepPart part) {
    constexpr int MAX_HITS = 1024, MAX_STALLS = 8;
    constexpr double MIN_PROGRESS = 0x1p-20, PARALLEL = 0x1p-60;
    Vec &mean = kick.mean, &velocity = kick.velocity, support = {0, 0, 0};
    double now = part.from;
    int stalls = 0;
#pragma unroll 1
    for (int hits = 0;; hits++) {
        FOR_EACH_WALL(position = wall.pushOut(position, mean))
        if (now >= part.to || hits == MAX_HITS) return position;
        const double left = part.to - now;
        const Vec move = mean * (left * DT);
        WallHit hit;
        FOR_EACH_WALL(wall.sweep(hit, position, move))
        if (PERIODIC) leave(hit, WallHit::PERIODIC_FACE, lowerBounds(), upperBounds(), position, move, {});
        if (hit.kind == WallHit::NONE) {
            position = addScaled(1, move, position), now = part.to;
            continue;
        }
        position = hit.point;
        now = hit.time < 1 ? fma(hit.time, left, now) : part.to;
        stalls = hit.time * left < MIN_PROGRESS ? stalls + 1 : 0;
        if (PERIODIC && hit.kind == WallHit::PERIODIC_FACE && crossPeriodicFace(position, mean, hit)) continue;
        if (hit.kind == WallHit::SLIDE) {
            mean = hit.material.turn(mean, hit.normal), velocity = hit.material.turn(velocity, hit.normal);
        } else if (stalls >= 2 * MAX_STALLS) {
            mean = velocity = {0, 0, 0};
        } else {
            const WallMaterial acting = {stalls < MAX_STALLS ? hit.material.restitution : 0, hit.material.friction};
            const double pull = dot(kick.gain, hit.normal);
            const bool rests = acting.rebound(-dot(mean, hit.normal), pull * (now - 0.5)) == 0;
            mean = acting.bounce(mean, hit.normal, pull * (now - 0.5));
            velocity = acting.bounce(velocity, hit.normal, pull * (now - 0.5 - kick.lag));
            const Vec crease = cross(support, hit.normal);
            if (rests && stalls > 0 && closes(mean, support) && square(crease) > PARALLEL) {
                mean = crease * (dot(mean, crease) / square(crease));
                velocity = crease * (dot(velocity, crease) / square(crease));
            }
            support = rests ? hit.normal : Vec{0, 0, 0};
        }
    }
}

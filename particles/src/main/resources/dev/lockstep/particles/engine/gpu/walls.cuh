// Defines the walls, with a struct for each record of the Java package `wall`, whose comments explain the arithmetic.
// The macro FOR_EACH_WALL in scene.cuh runs a statement for each wall of the scene, with that wall in the variable
// `wall`.
#pragma once
#include "particle.cuh"

constexpr double ROUNDING = 0x1p-50;

struct WallMaterial {
    double restitution, friction;

    INLINE double rebound(double closing, double lead) const {
        const double speed = restitution * (closing - lead) - lead;
        return restitution > 0 && speed > 0 ? speed : 0;
    }

    INLINE Vec bounce(Vec velocity, Vec normal, double lead) const {
        const double closing = -dot(velocity, normal);
        if (closing <= 0) return velocity;
        const Vec tangent = addScaled(closing, normal, velocity);
        const double speed = rebound(closing, lead), lost = friction * (closing + speed);
        double kept = 1;
        if (lost > 0) {
            const double sliding = length(tangent);
            kept = sliding > lost ? 1 - lost / sliding : 0;
        }
        return addScaled(speed, normal, tangent * kept);
    }

    INLINE Vec turn(Vec velocity, Vec normal) const {
        const double closing = -dot(velocity, normal);
        const Vec tangent = addScaled(closing, normal, velocity);
        const double sliding = length(tangent), speed = length(velocity) - friction * fabs(closing);
        return tangent * (sliding > 0 && speed > 0 ? speed / sliding : 0);
    }
};

// The earliest hit found so far. If there is none, its time is past the end of the move.
struct WallHit {
    enum Kind { NONE, BOUNCE, SLIDE, PERIODIC_FACE };

    Kind kind = NONE;
    double time = 2;
    Vec point, normal;
    WallMaterial material;

    INLINE void keepEarlier(const WallHit& other) {
        if (other.time < time) *this = other;
    }
};

INLINE bool closes(Vec move, Vec normal) { return -dot(move, normal) > 0x1p-40 * size(move); }

INLINE void leave(WallHit& first, WallHit::Kind kind, Vec min, Vec max, Vec from, Vec move, WallMaterial material) {
#pragma unroll
    for (int axis = 0; axis < 3; axis++) {
        const bool down = move[axis] < 0;
        const double level = down ? min[axis] : max[axis];
        const Vec normal = along(axis, down ? 1 : -1);
        if (closes(move, normal)) {
            const double ratio = (level - from[axis]) / move[axis], time = ratio > 0 ? ratio : 0;
            if (time < 1) {
                first.keepEarlier({kind, time, addScaled(time, move, from).with(axis, level), normal, material});
            }
        }
    }
}

struct HalfSpace {
    Vec point, normal;
    WallMaterial material;

    INLINE double gap(Vec at) const { return dot(at - point, normal); }
    INLINE bool mayHit(Vec from, Vec to) const { return gap(from) < 0 || gap(to) < 0; }
    INLINE Vec pushOut(Vec at, Vec) const { return gap(at) < 0 ? addScaled(-gap(at), normal, at) : at; }

    INLINE void sweep(WallHit& first, Vec from, Vec move) const {
        const double distance = gap(from), closing = -dot(move, normal);
        if (distance >= closing || !closes(move, normal)) return;
        const double time = distance > 0 ? distance / closing : 0;
        const Vec at = addScaled(time, move, from);
        first.keepEarlier({WallHit::BOUNCE, time, addScaled(-gap(at), normal, at), normal, material});
    }
};

struct BoxContainer {
    Vec min, max;
    WallMaterial material;

    INLINE bool outside(Vec at) const {
        return at.x < min.x || at.x > max.x || at.y < min.y || at.y > max.y || at.z < min.z || at.z > max.z;
    }

    INLINE bool mayHit(Vec from, Vec to) const { return outside(from) || outside(to); }
    INLINE Vec pushOut(Vec at, Vec) const { return clamp(at, min, max); }
    INLINE void sweep(WallHit& first, Vec from, Vec move) const {
        leave(first, WallHit::BOUNCE, min, max, from, move, material);
    }
};

struct SphereContainer {
    Vec centre;
    double radius;
    WallMaterial material;

    INLINE bool outside(Vec at) const { return square(at - centre) > radius * radius; }
    INLINE bool mayHit(Vec from, Vec to) const { return outside(from) || outside(to); }

    INLINE Vec pushOut(Vec at, Vec) const {
        return outside(at) ? addScaled(radius, (at - centre) / length(at - centre), centre) : at;
    }

    INLINE void sweep(WallHit& first, Vec from, Vec move) const {
        constexpr double MIN_CHORD = 1.0 / 256, MAX_SLIDE = 1.0 / 8;
        const Vec offset = from - centre;
        const double squared = square(move), outward = dot(offset, move),
                     rounding = 4 * ROUNDING * (size(centre) + radius);
        double room = radius * radius - square(offset);
        if (squared == 0) return;
        if (room <= rounding * radius) {
            const double distance = sqrt(squared), chord = -2 * outward / distance;
            if (chord < -rounding) return hit(first, WallHit::BOUNCE, 0, addScaled(0, move, offset));
            if (chord <= rounding + MIN_CHORD * fmin(distance, radius)) {
                const double time = fmin(1.0, MAX_SLIDE * radius / distance);
                return hit(first, WallHit::SLIDE, time, addScaled(time, move, offset));
            }
            room = 0;
        }
        const double root = sqrt(fma(outward, outward, squared * room));
        const double time = outward > 0 ? room / (outward + root) : (root - outward) / squared;
        if (time < 1) hit(first, WallHit::BOUNCE, time, addScaled(time, move, offset));
    }

    INLINE void hit(WallHit& first, WallHit::Kind kind, double time, Vec offset) const {
        const Vec out = offset / length(offset);
        first.keepEarlier({kind, time, addScaled(radius, out, centre), out * -1, material});
    }
};

struct RoundedBox {
    Vec min, max;
    double radius;
    WallMaterial material;

    struct Nearest {
        double gap;
        Vec point, normal;
    };

    INLINE bool overlaps(double from, double to, double low, double high) const {
        const double start = low - radius, end = high + radius;
        return (from < end || to < end) && (from > start || to > start || (from == start && to == start));
    }

    INLINE bool mayHit(Vec from, Vec to) const {
        return overlaps(from.x, to.x, min.x, max.x) && overlaps(from.y, to.y, min.y, max.y) &&
               overlaps(from.z, to.z, min.z, max.z);
    }

    INLINE Vec pushOut(Vec at, Vec heading) const {
        if (!mayHit(at, at)) return at;
        const Nearest found = nearestTo(*this, at, heading);
        return found.gap < 0 ? found.point : at;
    }

    INLINE void sweep(WallHit& first, Vec from, Vec move) const {
        constexpr int MAX_MOVES = 48;
        if (!mayHit(from, addScaled(1, move, from))) return;
        const double rounding = ROUNDING * (size(from) + size(move) + radius);
        double time = 0;
        for (int moves = 0; time < 1; moves++) {
            const Nearest found = nearestTo(*this, addScaled(time, move, from), move);
            if (!closes(move, found.normal)) return;
            if (found.gap <= rounding || moves == MAX_MOVES) {
                return first.keepEarlier({WallHit::BOUNCE, time, found.point, found.normal, material});
            }
            time += (found.gap - 0.5 * rounding) / -dot(move, found.normal);
        }
    }

    // This is not inlined, so that a scene with hundreds of obstacles still compiles quickly.
    static __device__ __noinline__ Nearest nearestTo(RoundedBox solid, Vec at, Vec heading) {
        Vec core = clamp(at, solid.min, solid.max), normal = {0, 0, 0};
        const double distance = length(at - core);
        if (distance > 0) {
            normal = (at - core) / distance;
            return {distance - solid.radius, addScaled(solid.radius, normal, core), normal};
        }
        double minimum = INFINITE_DOUBLE;
#pragma unroll
        for (int face = 0; face < 6; face++) {
            const int axis = face / 2;
            const double level = face % 2 == 0 ? solid.min[axis] : solid.max[axis], depth = fabs(at[axis] - level);
            const Vec out = along(axis, face % 2 == 0 ? -1 : 1);
            if (depth < minimum || (depth == minimum && dot(heading, out) < dot(heading, normal))) {
                minimum = depth, normal = out, core = at.with(axis, level);
            }
        }
        return {-minimum - solid.radius, addScaled(solid.radius, normal, core), normal};
    }
};

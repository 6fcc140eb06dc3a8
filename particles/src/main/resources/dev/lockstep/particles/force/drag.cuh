// Applies the summed forces and drag to a particle's velocity. DragModel.java does the same arithmetic, and documents
// each field.
#pragma once
#include "forces.cuh"

// The effect of the forces in one step: the final velocity, the mean velocity at which the particle moves, and the gain
// and lag that WallTracer.java describes.
struct Kick {
    Vec velocity, mean, gain;
    double lag;
};

#ifdef DRAG_MODEL
struct DragModel {
    double linear, quadratic;
    Vec wind;
    bool oscillates, thermal;
};

INLINE double langevin(double y) {
    constexpr double LARGE = 8;
    constexpr int DEPTH = 25;
    double above = DEPTH, below = 1;
#pragma unroll
    for (int odd = DEPTH - 2; odd > 1; odd -= 2) {
        const double next = fma(double(odd), above, y * y * below);
        below = above, above = next;
    }
    const double ratio = (y >= LARGE ? 1.0 : y * below) / (y >= LARGE ? y : above);
    return y >= LARGE ? 1 - ratio : ratio;
}

INLINE double logarithmicMean(double x) {
    constexpr double NEAR_ONE = 1.25;
    constexpr int MAX_ROOTS = 12;
    double root = x, mean = 1;
    for (int roots = 0; roots < MAX_ROOTS && root > NEAR_ONE; roots++) {
        root = sqrt(root);
        mean *= 0.5 * (1 + root);
    }
    return mean * (1 + root + 4 * sqrt(root)) / 6;
}

INLINE double settledUnderQuadratic(double k, double half, double y, double yCothY) {
    constexpr double WEAK = 0.125;
    if (k + y < WEAK) return (k + half) / 3;
    const double ratio = (yCothY + half + k) / (yCothY + y);
    return 1 - 2 * (ratio / logarithmicMean(ratio) - (yCothY - y)) / (y + half + k);
}

INLINE double gain(double push, double change) { return push < 0 ? clamp(change, push, 0) : clamp(change, 0, push); }

// Without quadratic drag the response is the same in every step, so the compiler computes it only once.
INLINE Kick kick(Vec before, Sums sums, double mass) {
    constexpr DragModel drag = DRAG_MODEL;
    constexpr bool QUADRATIC = drag.quadratic != 0;
    const double inverseMass = 1 / mass;
    const Vec steady = addScaled(inverseMass, drag.wind, sums.steady);
    const double linearRate = drag.linear * inverseMass, half = 0.5 * DT * linearRate;
    const double quadraticRate = QUADRATIC ? drag.quadratic * inverseMass * length(before) : 0;
    const double pull = length(addScaled(1, sums.noise, steady));
    const double y = QUADRATIC ? sqrt(fma(half, half, DT * DT * drag.quadratic * inverseMass * pull)) : half;
    const double bend = langevin(y), yCothY = fma(y, bend, 1.0);
    const double settled = QUADRATIC ? settledUnderQuadratic(DT * quadraticRate, half, y, yCothY) : bend;
    const double boost = drag.thermal ? sqrt(yCothY) : 1, recoil = drag.thermal ? 0.5 * DT * bend / (1 + boost) : 0;
    const double time = DT / fma(DT, quadraticRate, yCothY + half);
    const double lag = 0.5 * (1 - settled) * (drag.oscillates ? settled : 1);

    const Vec net = addScaled(boost, sums.noise, addScaled(-(linearRate + quadraticRate), before, steady));
    const Vec after = addScaled(time, net, before), push = steady * time, change = after - before;
    return {after,
            addScaled(-recoil, sums.noise, addScaled(lag, before - after, after)),
            {gain(push.x, change.x), gain(push.y, change.y), gain(push.z, change.z)},
            lag};
}
#else
INLINE Kick kick(Vec before, Sums sums, double) {
    const Vec v = addScaled(DT, HAS_RANDOM_FORCE ? addScaled(1, sums.noise, sums.steady) : sums.steady, before);
    const Vec after = {CHANGES(VX) ? v.x : before.x, CHANGES(VX + 1) ? v.y : before.y,
                       CHANGES(VX + 2) ? v.z : before.z};
    return {after, after, sums.steady * DT, 0};
}
#endif

// Defines the forces, with a function for each ForceTerm record in this package. Each adds to the sums of
// accelerations.
#pragma once
#include "particle.cuh"

// The steady part of an acceleration, and the random part.
struct Sums {
    Vec steady, noise;
};

INLINE void attractor(Particle& p, Sums& sums, Moment, Vec centre, double strength, double softeningSquared) {
    const Vec d = centre - p.position();
    const double squared = square(d) + softeningSquared;
    sums.steady = addScaled(strength / (squared * sqrt(squared)), d, sums.steady);
}

INLINE void vortex(Particle& p, Sums& sums, Moment, Vec centre, Vec axis, double strength, double coreSquared) {
    const Vec round = cross(axis, p.position() - centre);
    sums.steady = addScaled(strength / (dot(round, round) + coreSquared), round, sums.steady);
}

INLINE void brownian(Particle& p, Sums& sums, Moment moment, unsigned source, double amplitude) {
    const Draws draws(moment, source, 0, p.id);
    sums.noise = addScaled(amplitude, {draws.normal(0), draws.normal(1), draws.normal(2)}, sums.noise);
}

INLINE void cooling(Particle& p, Sums&, Moment, double ambient, double share) {
    double& temperature = p.at<TEMPERATURE>();
    temperature = fma(ambient - temperature, share, temperature);
}

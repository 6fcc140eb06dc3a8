// Defines the forces, with a function for each ForceTerm record in this package. Each adds to the sums of
// accelerations.
#pragma once
#include "particle.cuh"

// The steady part of an acceleration, and the random part.
struct Sums {
    Vec steady, noise;
};

INLINE void attractor(Particle& p, Sums& sums, RandomKey, Vec centre, double strength, double softeningSquared) {
    const Vec d = centre - p.position();
    const double squared = square(d) + softeningSquared;
    sums.steady = addScaled(strength / (squared * sqrt(squared)), d, sums.steady);
}

INLINE void vortex(Particle& p, Sums& sums, RandomKey, Vec centre, Vec axis, double strength, double coreSquared) {
    const Vec round = cross(axis, p.position() - centre);
    sums.steady = addScaled(strength / (dot(round, round) + coreSquared), round, sums.steady);
}

INLINE void brownian(Particle& p, Sums& sums, RandomKey randomKey, unsigned source, double amplitude) {
    const ParticleRandom random(randomKey, source, 0, p.id);
    sums.noise = addScaled(amplitude, {random.normal(0), random.normal(1), random.normal(2)}, sums.noise);
}

INLINE void cooling(Particle& p, Sums&, RandomKey, double ambient, double fraction) {
    double& temperature = p.at<TEMPERATURE>();
    temperature = fma(ambient - temperature, fraction, temperature);
}

// The forces, one function for each Term in this package. Each adds to the acceleration `a`.
#pragma once
#include "particle.cuh"

INLINE void drag(Particle& p, Vec& a, Moment, float linear, float quadratic) {
    const Vec v = p.velocity();
    const float speed = quadratic == 0 ? 0.0f : sqrtf(dot(v, v));
    a = addScaled(-fmaf(quadratic, speed, linear) / p.mass(), v, a);
}

INLINE void wind(Particle& p, Vec& a, Moment, Vec velocity, float drag) {
    a = addScaled(drag / p.mass(), velocity - p.velocity(), a);
}

INLINE void attractor(Particle& p, Vec& a, Moment, Vec centre, float strength, float softeningSquared) {
    const Vec d = centre - p.position();
    const float square = dot(d, d) + softeningSquared;
    a = addScaled(strength / (square * sqrtf(square)), d, a);
}

INLINE void vortex(Particle& p, Vec& a, Moment, Vec centre, Vec axis, float strength, float coreSquared) {
    const Vec d = p.position() - centre;
    const Vec round = {axis.y * d.z - axis.z * d.y, axis.z * d.x - axis.x * d.z, axis.x * d.y - axis.y * d.x};
    a = addScaled(strength / (dot(round, round) + coreSquared), round, a);
}

INLINE void brownian(Particle& p, Vec& a, Moment moment, unsigned source, float amplitude) {
    const Draws draws(moment, source, 0, p.id);
    a = addScaled(amplitude, {draws.normal(0), draws.normal(1), draws.normal(2)}, a);
}

INLINE void cooling(Particle& p, Vec&, Moment, float ambient, float share) {
    float& temperature = p.at<TEMPERATURE>();
    temperature = fmaf(ambient - temperature, share, temperature);
}

package dev.lockstep.particles.force;

import static java.lang.Math.fma;

import dev.lockstep.particles.physics.ParticleRandom;
import dev.lockstep.particles.state.ParticleColumns;

/** Adds a normally distributed acceleration on each axis, with the amplitude as its standard deviation. */
public record Brownian(int source, double amplitude) implements ForceTerm {
    @Override
    public void apply(ScalarForceSum sums) {
        ParticleRandom random = sums.draw(source);
        sums.addNoise(amplitude, random.normal(0), random.normal(1), random.normal(2));
    }

    @Override
    public void apply(ArrayForceSum sums, int n) {
        for (int i = 0; i < n; i++) {
            ParticleRandom random = sums.draw(source, i);
            for (int axis = 0; axis < ParticleColumns.AXES; axis++) {
                double[] noise = sums.noise(axis);
                noise[i] = fma(amplitude, random.normal(axis), noise[i]);
            }
        }
    }
}

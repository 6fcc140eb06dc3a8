package dev.lockstep.particles.force;

import static java.lang.Math.fma;

import dev.lockstep.particles.physics.Draws;
import dev.lockstep.particles.state.Columns;

/** Adds a normally distributed acceleration on each axis, with the amplitude as its standard deviation. */
public record Brownian(int source, double amplitude) implements Term {
    @Override
    public void apply(One one) {
        Draws draws = one.draw(source);
        one.shake(amplitude, draws.normal(0), draws.normal(1), draws.normal(2));
    }

    @Override
    public void apply(Many many, int n) {
        for (int i = 0; i < n; i++) {
            Draws draws = many.draw(source, i);
            for (int axis = 0; axis < Columns.AXES; axis++) {
                double[] noise = many.noise(axis);
                noise[i] = fma(amplitude, draws.normal(axis), noise[i]);
            }
        }
    }
}

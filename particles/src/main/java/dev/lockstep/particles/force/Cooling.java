package dev.lockstep.particles.force;

import static java.lang.Math.fma;

import dev.lockstep.particles.Particle;

/** Moves the temperature a fixed fraction of the way to the ambient temperature in each step. */
public record Cooling(double ambient, double share) implements Term {
    @Override
    public void apply(One one) {
        double[] p = one.values();
        int temperature = one.column(Particle.TEMPERATURE);
        p[temperature] = fma(ambient - p[temperature], share, p[temperature]);
    }

    @Override
    public void apply(Many many, int n) {
        approach(many.column(Particle.TEMPERATURE), ambient, share, n);
    }

    private static void approach(double[] values, double goal, double share, int n) {
        for (int i = 0; i < n; i++) {
            values[i] = fma(goal - values[i], share, values[i]);
        }
    }
}

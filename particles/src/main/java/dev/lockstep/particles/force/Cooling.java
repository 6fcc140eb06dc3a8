package dev.lockstep.particles.force;

import static java.lang.Math.fma;

import dev.lockstep.particles.Particle;

/** Moves the temperature a fixed fraction of the way to the ambient temperature in each step. */
public record Cooling(double ambient, double fraction) implements ForceTerm {
    @Override
    public void apply(ScalarForceSum sums) {
        double[] p = sums.values();
        int temperature = sums.column(Particle.TEMPERATURE);
        p[temperature] = fma(ambient - p[temperature], fraction, p[temperature]);
    }

    @Override
    public void apply(ArrayForceSum sums, int n) {
        approach(sums.column(Particle.TEMPERATURE), ambient, fraction, n);
    }

    private static void approach(double[] values, double goal, double fraction, int n) {
        for (int i = 0; i < n; i++) {
            values[i] = fma(goal - values[i], fraction, values[i]);
        }
    }
}

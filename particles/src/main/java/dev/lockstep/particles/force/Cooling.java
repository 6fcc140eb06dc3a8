package dev.lockstep.particles.force;

import static java.lang.Math.fma;

import dev.lockstep.particles.Particle;

/** Takes a share of the way to the ambient temperature. */
public record Cooling(float ambient, float share) implements Term {
    @Override
    public void apply(One one) {
        float[] p = one.values();
        int temperature = one.column(Particle.TEMPERATURE);
        p[temperature] = fma(ambient - p[temperature], share, p[temperature]);
    }

    @Override
    public void apply(Many many, int n) {
        approach(many.column(Particle.TEMPERATURE), ambient, share, n);
    }

    private static void approach(float[] values, float goal, float share, int n) {
        for (int i = 0; i < n; i++) {
            values[i] = fma(goal - values[i], share, values[i]);
        }
    }
}

package dev.lockstep.particles.physics;

/** Ages particles, and decides when they die. {@code nextAge} and {@code expired} in step.cu do the same arithmetic. */
public record Ageing(double dt, double stepsPerSecond) {
    /**
     * This tolerance makes a lifetime of a whole number of steps end on that step, although 3 × 0.3 rounds to less than
     * 0.9.
     */
    private static final double JUST_BELOW_ONE = 1 - 0x1p-50;

    public static Ageing of(double dt) {
        return new Ageing(dt, 1 / dt);
    }

    /**
     * Returns the age one step later. An age that is a whole number of steps is recomputed, so that rounding errors do
     * not accumulate.
     */
    public double nextAge(double age) {
        double steps = Math.rint(age * stepsPerSecond);
        return steps * dt == age ? (steps + 1) * dt : age + dt;
    }

    public static boolean expired(double age, double lifetime) {
        return age >= lifetime * JUST_BELOW_ONE;
    }
}

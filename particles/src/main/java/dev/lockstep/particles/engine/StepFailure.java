package dev.lockstep.particles.engine;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.physics.ContactSpring;
import java.util.List;
import java.util.Optional;

/**
 * Says why a batch of steps failed. When several particles fail, the failure with the lowest {@link #key} is reported,
 * so that all engines report the same one.
 *
 * @param step the step, counted from the first of the batch
 */
public record StepFailure(int step, Cause cause, long id) {
    /** The key that means no failure. It is above all other keys. */
    public static final long NONE = Long.MAX_VALUE;

    private static final int ID_BITS = 48;
    private static final int CAUSE_BITS = 2;

    /** What went wrong. The order must match {@code Cause} in particle.cuh. */
    public enum Cause {
        TOO_MANY_CONTACTS("touches more than " + ContactSpring.MAX_CONTACTS
                + " others; spread the particles out, or lower the radius"),
        OUT_OF_RANGE(
                "has a position or velocity that is not finite, or is past 3.4e38; lower dt, or soften the forces"),
        TOO_FAST("moves more than " + CollisionStepper.MAX_PARTS / 2 + " of its radii in a step; lower dt");

        private final String description;

        Cause(String description) {
            this.description = description;
        }

        /** Returns the part of the error message that follows the particle's id. */
        public String description() {
            return description;
        }
    }

    private static final List<Cause> CAUSES = List.of(Cause.values());

    /** Packs the step, cause and id into one ordered number, as {@code failureKey} in particle.cuh does. */
    public long key() {
        return ((long) step << CAUSE_BITS | CAUSES.indexOf(cause)) << ID_BITS | id;
    }

    public static Optional<StepFailure> of(long key) {
        int rank = (int) (key >>> ID_BITS);
        return key == NONE
                ? Optional.empty()
                : Optional.of(new StepFailure(
                        rank >> CAUSE_BITS, CAUSES.get(rank & ((1 << CAUSE_BITS) - 1)), key & (Particle.MAX_IDS - 1)));
    }
}

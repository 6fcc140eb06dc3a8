package dev.lockstep.particles.physics;

/**
 * The portion of a step that an engine runs at once. It is the whole step, unless colliding balls need substeps or
 * impacts.
 *
 * @param substep which of the step's equal substeps this is, or is a part of
 * @param appliesForces whether births and forces are applied before the particles move
 * @param from the fraction of the substep at which the move starts; it ends at {@code to}
 */
public record StepPart(int substep, boolean appliesForces, double from, double to) {
    public static final StepPart WHOLE = new StepPart(0, true, 0, 1);

    /** Returns whether this is the last part of its step, after which particles age. */
    public boolean endsStep(int substeps) {
        return to == 1 && substep == substeps - 1;
    }

    /** Returns the substep's number within the whole run, which keys its random forces. */
    public long number(int substeps, long step) {
        return step * substeps + substep;
    }
}

package dev.lockstep.particles.engine;

import dev.lockstep.particles.physics.HardSphereImpact;
import dev.lockstep.particles.physics.StepPart;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.plan.StepBatch;
import dev.lockstep.particles.state.Vec;
import java.util.Optional;

/**
 * Steps colliding balls. The algorithm is the same for every engine, and subclasses supply its operations.
 *
 * <p>A step consists of one or more equal substeps. When all balls are slow, a substep applies the contact forces and
 * then moves the balls once. When any ball is fast, the move is split into parts in which no two balls can approach by
 * more than {@link HardSphereImpact#maxApproach}, and each part's impacts are resolved before it moves.
 */
public abstract class CollisionStepper {
    /** The maximum number of parts in a substep. A ball that is fast enough to need more ends the run. */
    static final int MAX_PARTS = 1 << 15;

    private final SimulationPlan plan;
    private final HardSphereImpact impact;
    private final double maxBirthSpeed;

    protected CollisionStepper(SimulationPlan plan) {
        this.plan = plan;
        impact = plan.impact().orElseThrow();
        maxBirthSpeed = plan.maxBirthSpeed();
    }

    protected abstract int count();

    protected abstract long id(int slot);

    /** Applies the contact forces to the velocities of overlapping balls. */
    protected abstract void applyContacts(int step);

    /**
     * Returns the maximum {@link #speedKey} of all balls, or 0 if there are none.
     *
     * @param relative whether speeds are measured relative to the first ball, rather than to the scene
     */
    protected abstract long maxSpeedKey(boolean relative);

    /** Moves all balls through part of one of the batch's steps. */
    protected abstract void move(StepBatch batch, int step, StepPart part);

    /**
     * Resolves one round of the impacts that fall within the next {@code seconds}, and returns whether there were any.
     *
     * @param first whether this is the first round since the balls last moved
     */
    protected abstract boolean resolveImpacts(boolean first, boolean relative, double seconds);

    /** Returns the batch's failure, if any, as of the last {@link #maxSpeedKey} or {@link #move}. */
    protected abstract Optional<StepFailure> failure();

    /**
     * Returns a key that orders balls by squared speed. Among equal speeds the lowest slot has the highest key. The
     * kernel {@code findMaxSpeed} in impacts.cuh computes the same key.
     */
    public static long speedKey(Vec velocity, int slot) {
        return (long) Float.floatToRawIntBits((float) velocity.square()) << Integer.SIZE | (Integer.MAX_VALUE - slot);
    }

    private static double speed(long key) {
        return Math.sqrt(Float.intBitsToFloat((int) (key >>> Integer.SIZE)));
    }

    /** Runs a batch of steps. The batch may contain births only if it is a single step. */
    public final Optional<StepFailure> advance(StepBatch batch) {
        Optional<StepFailure> failure = Optional.empty();
        for (int step = 0; step < batch.steps(); step++) {
            for (int i = 0; i < plan.substeps() && failure.isEmpty(); i++) {
                failure = substep(i == 0 ? batch : batch.withoutBirths(), step, i);
            }
        }
        return failure;
    }

    private Optional<StepFailure> substep(StepBatch batch, int step, int substep) {
        applyContacts(step);
        // Walls and emitters do not move, so where there are any, a velocity that all balls share matters too.
        boolean relative = plan.walls().isEmpty() && batch.born() == 0;
        double speed = Math.max(speed(maxSpeedKey(relative)), batch.born() > 0 ? maxBirthSpeed : 0);
        if (failure().isPresent()) {
            return failure();
        }
        if (2 * speed <= impact.minSpeed() || count() + batch.born() < 2) {
            move(batch, step, new StepPart(substep, true, 0, 1));
            return failure();
        }
        move(batch, step, new StepPart(substep, true, 0, 0));
        return failure().or(() -> moveInParts(batch.withoutBirths(), step, substep));
    }

    private Optional<StepFailure> moveInParts(StepBatch batch, int step, int substep) {
        boolean relative = plan.walls().isEmpty();
        for (double from = 0; from < 1 && failure().isEmpty(); ) {
            long key = maxSpeedKey(relative);
            if (safeFraction(key) < 1.0 / MAX_PARTS) {
                return Optional.of(
                        new StepFailure(step, StepFailure.Cause.TOO_FAST, id(Integer.MAX_VALUE - (int) key)));
            }
            double fraction = Math.min(1 - from, safeFraction(key));
            int rounds = 0;
            while (rounds < HardSphereImpact.MAX_ROUNDS
                    && resolveImpacts(rounds == 0, relative, fraction * plan.dt())) {
                rounds++;
            }
            // After an impact, a light ball can be faster than any ball was before it.
            double to = Math.min(
                    1,
                    from
                            + (rounds == 0
                                    ? safeFraction(key)
                                    : Math.min(safeFraction(key), safeFraction(maxSpeedKey(relative)))));
            move(batch, step, new StepPart(substep, false, from, to));
            from = to;
        }
        return failure();
    }

    /**
     * Returns the fraction of a substep in which no two balls can approach by more than the impact search allows for.
     */
    private double safeFraction(long speedKey) {
        return impact.maxApproach() / (2 * speed(speedKey) * plan.dt());
    }
}

package dev.lockstep.particles.engine;

import dev.lockstep.particles.physics.Impact;
import dev.lockstep.particles.physics.Leg;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.StepPart;
import dev.lockstep.particles.state.Vec;
import java.util.Optional;

/**
 * Steps colliding balls. The algorithm is the same for every engine, and subclasses supply its operations.
 *
 * <p>A step consists of one or more equal substeps. When all balls are slow, a substep applies the contact forces and
 * then moves the balls once. When any ball is fast, the move is split into parts in which no two balls can approach by
 * more than {@link HardSphereImpact#maxApproach}, and each part's impacts are resolved before it moves.
 */
public abstract class BallSteps {
    /** The maximum number of parts in a substep. A ball that is fast enough to need more ends the run. */
    static final int MAX_PARTS = 1 << 15;

    private final Plan plan;
    private final Impact impact;
    private final double birthSpeed;

    protected BallSteps(Plan plan) {
        this.plan = plan;
        impact = plan.impact().orElseThrow();
        birthSpeed = plan.birthSpeed();
    }

    protected abstract int count();

    protected abstract long id(int slot);

    /** Applies the contact forces to the velocities of overlapping balls. */
    protected abstract void pushContacts(int step);

    /**
     * Returns the maximum {@link #speedKey} of all balls, or 0 if there are none.
     *
     * @param relative whether speeds are measured relative to the first ball, rather than to the scene
     */
    protected abstract long fastest(boolean relative);

    /** Moves all balls through part of one of the batch's steps. */
    protected abstract void move(Leg leg, int step, StepPart part);

    /**
     * Resolves one round of the impacts that fall within the next {@code seconds}, and returns whether there were any.
     *
     * @param first whether this is the first round since the balls last moved
     */
    protected abstract boolean bounce(boolean first, boolean relative, double seconds);

    /** Returns the batch's failure, if any, as of the last {@link #maxSpeedKey} or {@link #move}. */
    protected abstract Optional<Fault> fault();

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
    public final Optional<Fault> advance(Leg leg) {
        Optional<Fault> fault = Optional.empty();
        for (int step = 0; step < leg.steps(); step++) {
            for (int i = 0; i < plan.substeps() && fault.isEmpty(); i++) {
                fault = substep(i == 0 ? leg : leg.withoutBirths(), step, i);
            }
        }
        return fault;
    }

    private Optional<Fault> substep(Leg leg, int step, int substep) {
        pushContacts(step);
        // Walls and emitters do not move, so where there are any, a velocity that all balls share matters too.
        boolean relative = plan.walls().isEmpty() && leg.born() == 0;
        double speed = Math.max(speed(fastest(relative)), leg.born() > 0 ? birthSpeed : 0);
        if (fault().isPresent()) {
            return fault();
        }
        if (2 * speed <= impact.fast() || count() + leg.born() < 2) {
            move(leg, step, new StepPart(substep, true, 0, 1));
            return fault();
        }
        move(leg, step, new StepPart(substep, true, 0, 0));
        return fault().or(() -> moveInParts(leg.withoutBirths(), step, substep));
    }

    private Optional<Fault> moveInParts(Leg leg, int step, int substep) {
        boolean relative = plan.walls().isEmpty();
        for (double from = 0; from < 1 && fault().isEmpty(); ) {
            long key = fastest(relative);
            if (share(key) < 1.0 / MAX_PARTS) {
                return Optional.of(new Fault(step, Fault.Cause.TOO_FAST, id(Integer.MAX_VALUE - (int) key)));
            }
            double share = Math.min(1 - from, share(key));
            int rounds = 0;
            while (rounds < Impact.MAX_ROUNDS && bounce(rounds == 0, relative, share * plan.dt())) {
                rounds++;
            }
            // After an impact, a light ball can be faster than any ball was before it.
            double to = Math.min(1, from + (rounds == 0 ? share(key) : Math.min(share(key), share(fastest(relative)))));
            move(leg, step, new StepPart(substep, false, from, to));
            from = to;
        }
        return fault();
    }

    /**
     * Returns the fraction of a substep in which no two balls can approach by more than the impact search allows for.
     */
    private double share(long fastestKey) {
        return impact.travel() / (2 * speed(fastestKey) * plan.dt());
    }
}

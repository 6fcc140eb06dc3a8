package dev.lockstep.particles.engine;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.physics.Impact;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.Span;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Storage;
import dev.lockstep.particles.state.Vec;
import java.util.Optional;
import java.util.function.IntToLongFunction;

/** The part of a collision stepper that the CPU and reference engines share, for balls in host memory. */
public abstract class HostBallSteps extends BallSteps {
    protected final Storage storage;
    protected final Impact impact;
    protected final int mass;
    private final Span[] spans;
    private Optional<Fault> fault = Optional.empty();

    protected HostBallSteps(Plan plan, Storage storage) {
        super(plan);
        this.storage = storage;
        impact = plan.impact().orElseThrow();
        mass = plan.columns().of(Particle.MASS);
        spans = plan.spans().toArray(Span[]::new);
    }

    @Override
    protected final long id(int slot) {
        return storage.id(slot);
    }

    @Override
    protected final Optional<Fault> fault() {
        return fault;
    }

    protected final void report(Optional<Fault> outcome) {
        fault = outcome;
    }

    /** Returns the velocity relative to which speeds are measured. */
    protected final Vec common(boolean relative) {
        return relative && count() > 0 ? storage.vector(Columns.VX, 0) : Vec.ZERO;
    }

    /** Returns the maximum speed key of the slots in the range [from, to). */
    protected final long fastest(Vec common, int from, int to) {
        long most = 0;
        for (int slot = from; slot < to; slot++) {
            most = Math.max(most, speedKey(storage.vector(Columns.VX, slot).minus(common), slot));
        }
        return most;
    }

    /**
     * Bounces a ball off the ball that its proposal names, if that ball's proposal names this one. Only the ball in the
     * lower slot acts, so each pair bounces once.
     */
    protected final void accept(int slot, IntToLongFunction offers) {
        long offer = offers.applyAsLong(slot);
        int other = (int) offer;
        if (offer != Impact.NO_OFFER && other > slot && (int) offers.applyAsLong(other) == slot) {
            Vec offset = storage.vector(Columns.X, slot).minus(storage.vector(Columns.X, other));
            for (int axis = 0; axis < spans.length; axis++) {
                offset = offset.with(axis, spans[axis].nearest(offset.get(axis)));
            }
            impact.bounce(storage, mass, slot, other, offset);
        }
    }
}

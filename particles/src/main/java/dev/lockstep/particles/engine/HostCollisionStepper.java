package dev.lockstep.particles.engine;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.physics.HardSphereImpact;
import dev.lockstep.particles.physics.PeriodicAxis;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.Vec;
import java.util.Optional;
import java.util.function.IntToLongFunction;

/** The part of a collision stepper that the CPU and reference engines share, for balls in host memory. */
public abstract class HostCollisionStepper extends CollisionStepper {
    protected final ParticleStorage storage;
    protected final HardSphereImpact impact;
    protected final int mass;
    private final PeriodicAxis[] periodicAxes;
    private Optional<StepFailure> failure = Optional.empty();

    protected HostCollisionStepper(SimulationPlan plan, ParticleStorage storage) {
        super(plan);
        this.storage = storage;
        impact = plan.impact().orElseThrow();
        mass = plan.columns().of(Particle.MASS);
        periodicAxes = plan.periodicAxes().toArray(PeriodicAxis[]::new);
    }

    @Override
    protected final long id(int slot) {
        return storage.id(slot);
    }

    @Override
    protected final Optional<StepFailure> failure() {
        return failure;
    }

    protected final void report(Optional<StepFailure> outcome) {
        failure = outcome;
    }

    /** Returns the velocity relative to which speeds are measured. */
    protected final Vec referenceVelocity(boolean relative) {
        return relative && count() > 0 ? storage.vector(ParticleColumns.VX, 0) : Vec.ZERO;
    }

    /** Returns the maximum speed key of the slots in the range [from, to). */
    protected final long maxSpeedKey(Vec referenceVelocity, int from, int to) {
        long maximum = 0;
        for (int slot = from; slot < to; slot++) {
            maximum = Math.max(
                    maximum, speedKey(storage.vector(ParticleColumns.VX, slot).minus(referenceVelocity), slot));
        }
        return maximum;
    }

    /**
     * Bounces a ball off the ball that its proposal names, if that ball's proposal names this one. Only the ball in the
     * lower slot acts, so each pair bounces once.
     */
    protected final void resolveImpact(int slot, IntToLongFunction proposals) {
        long proposal = proposals.applyAsLong(slot);
        int other = (int) proposal;
        if (proposal != HardSphereImpact.NO_PROPOSAL && other > slot && (int) proposals.applyAsLong(other) == slot) {
            Vec offset = storage.vector(ParticleColumns.X, slot).minus(storage.vector(ParticleColumns.X, other));
            for (int axis = 0; axis < periodicAxes.length; axis++) {
                offset = offset.with(axis, periodicAxes[axis].minimumImage(offset.get(axis)));
            }
            impact.bounce(storage, mass, slot, other, offset);
        }
    }
}

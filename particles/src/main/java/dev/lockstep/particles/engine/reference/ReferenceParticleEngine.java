package dev.lockstep.particles.engine.reference;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.engine.HostCollisionStepper;
import dev.lockstep.particles.engine.HostParticleEngine;
import dev.lockstep.particles.engine.StepFailure;
import dev.lockstep.particles.force.DragModel;
import dev.lockstep.particles.force.ForceTerm;
import dev.lockstep.particles.force.ScalarForceSum;
import dev.lockstep.particles.physics.Ageing;
import dev.lockstep.particles.physics.HardSphereImpact;
import dev.lockstep.particles.physics.MutableParticle;
import dev.lockstep.particles.physics.ParticleRandom;
import dev.lockstep.particles.physics.StepPart;
import dev.lockstep.particles.plan.BirthGroup;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.plan.StepBatch;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.ParticleDigest;
import dev.lockstep.particles.state.Vec;
import dev.lockstep.particles.wall.Wall;
import dev.lockstep.particles.wall.WallTracer;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The plain engine against which the others are checked. It takes one step and one particle at a time, with no grid,
 * tiles, threads or fused steps.
 */
public final class ReferenceParticleEngine extends HostParticleEngine {
    private final MutableParticle particle;
    private final WallTracer tracer;
    private final int age;
    private final int lifetime;

    public ReferenceParticleEngine(SimulationPlan plan, Layout layout) {
        super(plan, layout);
        particle = new MutableParticle(plan.columns());
        tracer = new WallTracer(plan.walls(), plan.periodicAxes(), plan.dt());
        age = plan.columns().of(Particle.AGE);
        lifetime = plan.columns().of(Particle.LIFETIME);
    }

    @Override
    public long digest() {
        return ParticleDigest.of(storage, 0, count);
    }

    @Override
    public Optional<StepFailure> advance(StepBatch batch) {
        if (plan.spring().isPresent()) {
            return new ReferenceCollisionStepper().advance(batch);
        }
        Optional<StepFailure> failure = Optional.empty();
        for (int step = 0; step < batch.steps() && failure.isEmpty(); step++) {
            failure = pass(batch, step, StepPart.WHOLE);
        }
        return failure;
    }

    private Optional<StepFailure> pass(StepBatch batch, int step, StepPart part) {
        var random = new ParticleRandom(batch.start().seed());
        giveBirth(batch, step, random);
        int survivors = 0;
        for (int slot = 0; slot < count; slot++) {
            fetch(slot);
            if (!move(batch.start().step() + step, random, part)) {
                return Optional.of(new StepFailure(step, StepFailure.Cause.OUT_OF_RANGE, particle.id));
            }
            if (lifetime == ParticleColumns.ABSENT
                    || !Ageing.expired(particle.values[age], particle.values[lifetime])) {
                put(survivors++);
            }
        }
        count = survivors;
        return Optional.empty();
    }

    private void giveBirth(StepBatch batch, int step, ParticleRandom random) {
        for (BirthGroup birthGroup : batch.birthGroups()) {
            for (int i = 0; birthGroup.step() == step && i < birthGroup.count(); i++) {
                particle.id = batch.start().nextId() + birthGroup.first() + i;
                plan.compiledEmitters()
                        .get(birthGroup.emitter())
                        .spawn(particle, birthGroup, i, batch.start().step() + step, random);
                put(count++);
            }
        }
    }

    /** Steps the current particle, and returns whether it stays in range. */
    private boolean move(long step, ParticleRandom random, StepPart part) {
        double[] p = particle.values;
        Vec start = Vec.of(p, ParticleColumns.X);
        Vec before = Vec.of(p, ParticleColumns.VX);
        Kick kick = part.appliesForces()
                ? kick(
                        before,
                        new ScalarForceSum(
                                plan.columns(), particle, plan.gravity(), part.number(plan.substeps(), step), random))
                : new Kick(before, before, plan.gravity().times(plan.dt()), 0);
        Vec velocity = kick.velocity();
        Vec end = start.addScaled((part.to() - part.from()) * plan.dt(), kick.mean());
        if (!end.inRange() || !velocity.inRange()) {
            return false;
        }
        if (mayHitWall(start, end)) {
            tracer.position.set(start);
            tracer.velocity.set(velocity);
            tracer.mean.set(kick.mean());
            tracer.gain.set(kick.gain());
            tracer.trace(kick.lag(), part);
            end = tracer.position.get();
            velocity = tracer.velocity.get();
        }
        end.copyTo(p, ParticleColumns.X);
        velocity.copyTo(p, ParticleColumns.VX);
        for (int axis = 0; axis < plan.periodicAxes().size(); axis++) {
            p[axis] = plan.periodicAxes().get(axis).wrap(p[axis]);
        }
        if (age != ParticleColumns.ABSENT && part.endsStep(plan.substeps())) {
            p[age] = plan.ageing().nextAge(p[age]);
        }
        return true;
    }

    /** The effect of the forces on a particle in one step, in the form that a {@link WallTracer} takes. */
    private record Kick(Vec velocity, Vec mean, Vec gain, double lag) {}

    private Kick kick(Vec before, ScalarForceSum sums) {
        for (ForceTerm term : plan.terms()) {
            term.apply(sums);
        }
        if (plan.dragModel().isEmpty()) {
            Vec all = plan.hasRandomForce() ? sums.acceleration().addScaled(1, sums.noise()) : sums.acceleration();
            Vec after = before.addScaled(plan.dt(), all);
            return new Kick(after, after, sums.acceleration().times(plan.dt()), 0);
        }
        DragModel dragModel = plan.dragModel().get();
        double inverseMass = 1 / sums.mass();
        Vec steady = sums.acceleration().addScaled(inverseMass, dragModel.wind());
        DragModel.Response response = dragModel.respond(
                plan.dt(),
                inverseMass,
                before.length(),
                steady.addScaled(1, sums.noise()).length());
        Vec after = before.addScaled(
                response.time(), steady.addScaled(-response.rate(), before).addScaled(response.boost(), sums.noise()));
        Vec mean = after.addScaled(response.lag(), before.minus(after)).addScaled(-response.recoil(), sums.noise());
        return new Kick(
                after, mean, DragModel.gain(steady.times(response.time()), after.minus(before)), response.lag());
    }

    /** Returns whether a straight move may hit a wall, either directly or after crossing a periodic face. */
    private boolean mayHitWall(Vec start, Vec end) {
        boolean mayHit = false;
        for (Wall wall : plan.walls()) {
            mayHit |= wall.mayHit(start.x(), start.y(), start.z(), end.x(), end.y(), end.z());
            for (int axis = 0; axis < plan.periodicAxes().size(); axis++) {
                mayHit |= !plan.periodicAxes().get(axis).contains(end.get(axis));
            }
        }
        return mayHit;
    }

    private void fetch(int slot) {
        particle.id = storage.id(slot);
        for (int column = 0; column < particle.values.length; column++) {
            particle.values[column] = storage.get(column, slot);
        }
    }

    private void put(int slot) {
        storage.setId(slot, particle.id);
        for (int column = 0; column < particle.values.length; column++) {
            storage.set(column, slot, particle.values[column]);
        }
    }

    /** Steps colliding balls, and finds their neighbours by {@link SweepAndPrune}. */
    private final class ReferenceCollisionStepper extends HostCollisionStepper {
        private long[] proposals = {};
        private @Nullable SweepAndPrune sweep;

        ReferenceCollisionStepper() {
            super(plan, ReferenceParticleEngine.this.storage);
        }

        @Override
        protected int count() {
            return count;
        }

        @Override
        protected void applyContacts(int step) {
            int overfull = new SweepAndPrune(plan, storage, count)
                    .applyContacts(plan.spring().orElseThrow());
            if (overfull >= 0) {
                report(Optional.of(new StepFailure(step, StepFailure.Cause.TOO_MANY_CONTACTS, id(overfull))));
            }
        }

        @Override
        protected long maxSpeedKey(boolean relative) {
            return maxSpeedKey(referenceVelocity(relative), 0, count);
        }

        @Override
        protected void move(StepBatch batch, int step, StepPart part) {
            report(pass(batch, step, part));
        }

        @Override
        protected boolean resolveImpacts(boolean first, boolean relative, double seconds) {
            long[] before = proposals;
            Vec referenceVelocity = referenceVelocity(relative);
            IntPredicate isFast = slot -> first
                    ? impact.isFast(storage.vector(ParticleColumns.VX, slot).minus(referenceVelocity))
                    : before[slot] != HardSphereImpact.NO_PROPOSAL;
            if (first || sweep == null) {
                sweep = new SweepAndPrune(plan, storage, count);
            }
            proposals = sweep.proposals(impact, isFast, seconds);
            for (int slot = 0; slot < count; slot++) {
                resolveImpact(slot, index -> proposals[index]);
            }
            return Arrays.stream(proposals).anyMatch(proposal -> proposal != HardSphereImpact.NO_PROPOSAL);
        }
    }
}

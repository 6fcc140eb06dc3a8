package dev.lockstep.particles.engine.reference;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.engine.Fault;
import dev.lockstep.particles.engine.HostBallSteps;
import dev.lockstep.particles.engine.HostEngine;
import dev.lockstep.particles.force.One;
import dev.lockstep.particles.force.Resistance;
import dev.lockstep.particles.force.Term;
import dev.lockstep.particles.physics.Ageing;
import dev.lockstep.particles.physics.Batch;
import dev.lockstep.particles.physics.Body;
import dev.lockstep.particles.physics.Draws;
import dev.lockstep.particles.physics.Impact;
import dev.lockstep.particles.physics.Leg;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.StepPart;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Digest;
import dev.lockstep.particles.state.Vec;
import dev.lockstep.particles.wall.Flight;
import dev.lockstep.particles.wall.Wall;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The plain engine against which the others are checked. It takes one step and one particle at a time, with no grid,
 * tiles, threads or fused steps.
 */
public final class ReferenceEngine extends HostEngine {
    private final Body body;
    private final Flight flight;
    private final int age;
    private final int lifetime;

    public ReferenceEngine(Plan plan, Layout layout) {
        super(plan, layout);
        body = new Body(plan.columns());
        flight = new Flight(plan.walls(), plan.spans(), plan.dt());
        age = plan.columns().of(Particle.AGE);
        lifetime = plan.columns().of(Particle.LIFETIME);
    }

    @Override
    public long digest() {
        return Digest.of(storage, 0, count);
    }

    @Override
    public Optional<Fault> advance(Leg leg) {
        if (plan.spring().isPresent()) {
            return new Balls().advance(leg);
        }
        Optional<Fault> fault = Optional.empty();
        for (int step = 0; step < leg.steps() && fault.isEmpty(); step++) {
            fault = pass(leg, step, StepPart.WHOLE);
        }
        return fault;
    }

    private Optional<Fault> pass(Leg leg, int step, StepPart part) {
        var draws = new Draws(leg.start().seed());
        giveBirth(leg, step, draws);
        int survivors = 0;
        for (int slot = 0; slot < count; slot++) {
            fetch(slot);
            if (!move(leg.start().step() + step, draws, part)) {
                return Optional.of(new Fault(step, Fault.Cause.OUT_OF_RANGE, body.id));
            }
            if (lifetime == Columns.ABSENT || !Ageing.expired(body.values[age], body.values[lifetime])) {
                put(survivors++);
            }
        }
        count = survivors;
        return Optional.empty();
    }

    private void giveBirth(Leg leg, int step, Draws draws) {
        for (Batch batch : leg.batches()) {
            for (int i = 0; batch.step() == step && i < batch.count(); i++) {
                body.id = leg.start().nextId() + batch.first() + i;
                plan.nozzles()
                        .get(batch.emitter())
                        .spawn(body, batch, i, leg.start().step() + step, draws);
                put(count++);
            }
        }
    }

    /** Steps the current particle, and returns whether it stays in range. */
    private boolean move(long step, Draws draws, StepPart part) {
        double[] p = body.values;
        Vec start = Vec.of(p, Columns.X);
        Vec before = Vec.of(p, Columns.VX);
        Kick kick = part.kicks()
                ? kick(before, new One(plan.columns(), body, plan.gravity(), part.number(plan, step), draws))
                : new Kick(before, before, plan.gravity().times(plan.dt()), 0);
        Vec velocity = kick.velocity();
        Vec end = start.addScaled((part.to() - part.from()) * plan.dt(), kick.mean());
        if (!end.inRange() || !velocity.inRange()) {
            return false;
        }
        if (needsFlight(start, end)) {
            flight.position.set(start);
            flight.velocity.set(velocity);
            flight.mean.set(kick.mean());
            flight.gain.set(kick.gain());
            flight.fly(kick.lag(), part);
            end = flight.position.get();
            velocity = flight.velocity.get();
        }
        end.copyTo(p, Columns.X);
        velocity.copyTo(p, Columns.VX);
        for (int axis = 0; axis < plan.spans().size(); axis++) {
            p[axis] = plan.spans().get(axis).wrap(p[axis]);
        }
        if (age != Columns.ABSENT && part.endsStep(plan)) {
            p[age] = plan.ageing().older(p[age]);
        }
        return true;
    }

    /** The effect of the forces on a particle in one step, in the form that a {@link WallTracer} takes. */
    private record Kick(Vec velocity, Vec mean, Vec gain, double lag) {}

    private Kick kick(Vec before, One one) {
        for (Term term : plan.terms()) {
            term.apply(one);
        }
        if (plan.resistance().isEmpty()) {
            Vec all = plan.noisy() ? one.acceleration().addScaled(1, one.noise()) : one.acceleration();
            Vec after = before.addScaled(plan.dt(), all);
            return new Kick(after, after, one.acceleration().times(plan.dt()), 0);
        }
        Resistance resistance = plan.resistance().get();
        double inverseMass = 1 / one.mass();
        Vec steady = one.acceleration().addScaled(inverseMass, resistance.wind());
        Resistance.Response response = resistance.respond(
                plan.dt(),
                inverseMass,
                before.length(),
                steady.addScaled(1, one.noise()).length());
        Vec after = before.addScaled(
                response.time(), steady.addScaled(-response.rate(), before).addScaled(response.boost(), one.noise()));
        Vec mean = after.addScaled(response.lag(), before.minus(after)).addScaled(-response.recoil(), one.noise());
        return new Kick(
                after, mean, Resistance.gain(steady.times(response.time()), after.minus(before)), response.lag());
    }

    /** Returns whether a straight move may hit a wall, either directly or after crossing a periodic face. */
    private boolean needsFlight(Vec start, Vec end) {
        boolean near = false;
        for (Wall wall : plan.walls()) {
            near |= wall.near(start.x(), start.y(), start.z(), end.x(), end.y(), end.z());
            for (int axis = 0; axis < plan.spans().size(); axis++) {
                near |= !plan.spans().get(axis).holds(end.get(axis));
            }
        }
        return near;
    }

    private void fetch(int slot) {
        body.id = storage.id(slot);
        for (int column = 0; column < body.values.length; column++) {
            body.values[column] = storage.get(column, slot);
        }
    }

    private void put(int slot) {
        storage.setId(slot, body.id);
        for (int column = 0; column < body.values.length; column++) {
            storage.set(column, slot, body.values[column]);
        }
    }

    /** Steps colliding balls, and finds their neighbours by {@link SweepAndPrune}. */
    private final class Balls extends HostBallSteps {
        private long[] offers = {};
        private @Nullable Sweep sweep;

        Balls() {
            super(plan, ReferenceEngine.this.storage);
        }

        @Override
        protected int count() {
            return count;
        }

        @Override
        protected void pushContacts(int step) {
            int crowded = new Sweep(plan, storage, count).push(plan.spring().orElseThrow());
            if (crowded >= 0) {
                report(Optional.of(new Fault(step, Fault.Cause.CROWDED, id(crowded))));
            }
        }

        @Override
        protected long fastest(boolean relative) {
            return fastest(common(relative), 0, count);
        }

        @Override
        protected void move(Leg leg, int step, StepPart part) {
            report(pass(leg, step, part));
        }

        @Override
        protected boolean bounce(boolean first, boolean relative, double seconds) {
            long[] before = offers;
            Vec common = common(relative);
            IntPredicate searches = slot -> first
                    ? impact.searches(storage.vector(Columns.VX, slot).minus(common))
                    : before[slot] != Impact.NO_OFFER;
            if (first || sweep == null) {
                sweep = new Sweep(plan, storage, count);
            }
            offers = sweep.offers(impact, searches, seconds);
            for (int slot = 0; slot < count; slot++) {
                accept(slot, index -> offers[index]);
            }
            return Arrays.stream(offers).anyMatch(offer -> offer != Impact.NO_OFFER);
        }
    }
}

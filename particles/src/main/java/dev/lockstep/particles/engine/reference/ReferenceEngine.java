package dev.lockstep.particles.engine.reference;

import static java.lang.Math.fma;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.engine.Fault;
import dev.lockstep.particles.engine.HostEngine;
import dev.lockstep.particles.force.One;
import dev.lockstep.particles.force.Term;
import dev.lockstep.particles.physics.Batch;
import dev.lockstep.particles.physics.Body;
import dev.lockstep.particles.physics.Draws;
import dev.lockstep.particles.physics.Leg;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.Wall;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Digest;
import java.util.Optional;

/** Takes one step at a time, and one particle at a time. It uses no grid, tiles, threads or fusion. */
public final class ReferenceEngine extends HostEngine {
    private final Body body;
    private final int age;
    private final int lifetime;

    public ReferenceEngine(Plan plan, Layout layout) {
        super(plan, layout);
        body = new Body(plan.columns());
        age = plan.columns().of(Particle.AGE);
        lifetime = plan.columns().of(Particle.LIFETIME);
    }

    @Override
    public long digest() {
        return Digest.of(storage, 0, count);
    }

    @Override
    public Optional<Fault> advance(Leg leg) {
        var draws = new Draws(leg.start().seed());
        for (int step = 0; step < leg.steps(); step++) {
            if (plan.spring().isPresent()) {
                int crowded = new Sweep(plan, plan.spring().get(), storage, count).collide();
                if (crowded >= 0) {
                    return Optional.of(new Fault(step, true, storage.id(crowded)));
                }
            }
            giveBirth(leg, step, draws);
            int survivors = 0;
            for (int slot = 0; slot < count; slot++) {
                fetch(slot);
                move(leg.start().step() + step, draws);
                if (!finite()) {
                    return Optional.of(new Fault(step, false, body.id));
                }
                if (lifetime == Columns.ABSENT || body.values[age] < body.values[lifetime]) {
                    put(survivors++);
                }
            }
            count = survivors;
        }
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

    private void move(long step, Draws draws) {
        float[] p = body.values;
        float[] a = {plan.gravity(0), plan.gravity(1), plan.gravity(2)};
        var one = new One(plan.columns(), body, a, step, draws);
        for (Term term : plan.terms()) {
            term.apply(one);
        }
        for (int axis = 0; axis < Columns.AXES; axis++) {
            p[Columns.VX + axis] = fma(a[axis], plan.dt(), p[Columns.VX + axis]);
            p[axis] = fma(p[Columns.VX + axis], plan.dt(), p[axis]);
        }
        for (Wall wall : plan.walls()) {
            if (wall.touches(p[0], p[1], p[2])) {
                wall.resolve(p);
            }
        }
        for (int axis = 0; axis < plan.spans().size(); axis++) {
            p[axis] = plan.spans().get(axis).wrap(p[axis]);
        }
        if (age != Columns.ABSENT) {
            p[age] += plan.dt();
        }
    }

    private boolean finite() {
        for (int column = 0; column < body.values.length; column++) {
            if (column != lifetime && !Float.isFinite(body.values[column])) {
                return false;
            }
        }
        return true;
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
}

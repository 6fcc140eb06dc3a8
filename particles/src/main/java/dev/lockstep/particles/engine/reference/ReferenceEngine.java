package dev.lockstep.particles.engine.reference;

import static java.lang.Math.fma;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.engine.Fault;
import dev.lockstep.particles.engine.HostEngine;
import dev.lockstep.particles.physics.Batch;
import dev.lockstep.particles.physics.Body;
import dev.lockstep.particles.physics.Draws;
import dev.lockstep.particles.physics.Leg;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.Term;
import dev.lockstep.particles.physics.Vectors;
import dev.lockstep.particles.physics.Wall;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Digest;
import java.util.Optional;

/** Takes one step at a time, and one particle at a time. It uses no grid, tiles, threads or fusion. */
public final class ReferenceEngine extends HostEngine {
    private final Body body;
    private final int mass;
    private final int age;
    private final int lifetime;

    public ReferenceEngine(Plan plan, Layout layout) {
        super(plan, layout);
        body = new Body(plan.columns());
        mass = plan.columns().of(Particle.MASS);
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
        for (Term term : plan.terms()) {
            apply(term, p, a, step, draws);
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

    private void apply(Term term, float[] p, float[] a, long step, Draws draws) {
        float weight = mass == Columns.ABSENT ? 1 : p[mass];
        switch (term) {
            case Term.Drag(float linear, float quadratic) -> {
                float speed = quadratic == 0 ? 0 : Vectors.sqrt(Vectors.square(p[3], p[4], p[5]));
                add(a, -fma(quadratic, speed, linear) / weight, p[3], p[4], p[5]);
            }
            case Term.Wind(Vec3 wind, float drag) ->
                add(a, drag / weight, wind.x() - p[3], wind.y() - p[4], wind.z() - p[5]);
            case Term.Attractor(Vec3 centre, float strength, float softening) -> {
                float dx = centre.x() - p[0];
                float dy = centre.y() - p[1];
                float dz = centre.z() - p[2];
                float square = Vectors.square(dx, dy, dz) + softening;
                add(a, strength / (square * Vectors.sqrt(square)), dx, dy, dz);
            }
            case Term.Vortex(Vec3 centre, Vec3 axis, float strength, float core) -> {
                float dx = p[0] - centre.x();
                float dy = p[1] - centre.y();
                float dz = p[2] - centre.z();
                float tx = axis.y() * dz - axis.z() * dy;
                float ty = axis.z() * dx - axis.x() * dz;
                float tz = axis.x() * dy - axis.y() * dx;
                add(a, strength / (Vectors.square(tx, ty, tz) + core), tx, ty, tz);
            }
            case Term.Brownian(int source, float amplitude) -> {
                draws.draw(source, 0, body.id, step);
                add(a, amplitude, draws.normal(0), draws.normal(1), draws.normal(2));
            }
            case Term.Cooling(float ambient, float share) -> {
                int temperature = plan.columns().of(Particle.TEMPERATURE);
                p[temperature] = fma(ambient - p[temperature], share, p[temperature]);
            }
        }
    }

    private static void add(float[] a, float scale, float x, float y, float z) {
        a[0] = fma(scale, x, a[0]);
        a[1] = fma(scale, y, a[1]);
        a[2] = fma(scale, z, a[2]);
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

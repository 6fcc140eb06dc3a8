package dev.lockstep.particles.force;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.physics.Body;
import dev.lockstep.particles.physics.Draws;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Vec;

/** Sums the forces on one particle in one step, for the reference engine. */
public final class One {
    private final Columns columns;
    private final Body body;
    private final long step;
    private final Draws draws;
    private Vec acceleration;
    private Vec noise = Vec.ZERO;

    public One(Columns columns, Body body, Vec gravity, long step, Draws draws) {
        this.columns = columns;
        this.body = body;
        this.acceleration = gravity;
        this.step = step;
        this.draws = draws;
    }

    public Vec acceleration() {
        return acceleration;
    }

    /** Returns the random part of the acceleration, which is summed separately because drag treats it differently. */
    public Vec noise() {
        return noise;
    }

    public double mass() {
        int mass = column(Particle.MASS);
        return mass == Columns.ABSENT ? 1 : body.values[mass];
    }

    /** Returns the particle's values, indexed by column. */
    double[] values() {
        return body.values;
    }

    int column(String attribute) {
        return columns.of(attribute);
    }

    Draws draw(int source) {
        draws.draw(source, 0, body.id, step);
        return draws;
    }

    void accelerate(double scale, double x, double y, double z) {
        acceleration = acceleration.addScaled(scale, new Vec(x, y, z));
    }

    void shake(double scale, double x, double y, double z) {
        noise = noise.addScaled(scale, new Vec(x, y, z));
    }
}

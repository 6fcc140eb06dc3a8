package dev.lockstep.particles.force;

import static java.lang.Math.fma;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.physics.Body;
import dev.lockstep.particles.physics.Draws;
import dev.lockstep.particles.state.Columns;

/** One particle in one step, and the acceleration that forces add to. */
public final class One {
    private final Columns columns;
    private final Body body;
    private final float[] acceleration;
    private final long step;
    private final Draws draws;

    public One(Columns columns, Body body, float[] acceleration, long step, Draws draws) {
        this.columns = columns;
        this.body = body;
        this.acceleration = acceleration;
        this.step = step;
        this.draws = draws;
    }

    /** Its floats, by column. */
    float[] values() {
        return body.values;
    }

    int column(String attribute) {
        return columns.of(attribute);
    }

    float mass() {
        int mass = column(Particle.MASS);
        return mass == Columns.ABSENT ? 1 : body.values[mass];
    }

    Draws draw(int source) {
        draws.draw(source, 0, body.id, step);
        return draws;
    }

    void accelerate(float scale, float x, float y, float z) {
        acceleration[0] = fma(scale, x, acceleration[0]);
        acceleration[1] = fma(scale, y, acceleration[1]);
        acceleration[2] = fma(scale, z, acceleration[2]);
    }
}

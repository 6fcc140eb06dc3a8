package dev.lockstep.particles.force;

import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.state.Columns;
import java.util.Arrays;

/** Drags a particle towards a velocity. */
public record Wind(Vec3 velocity, float drag) implements Term {
    @Override
    public void apply(One one) {
        float[] p = one.values();
        one.accelerate(drag / one.mass(), velocity.x() - p[3], velocity.y() - p[4], velocity.z() - p[5]);
    }

    @Override
    public void apply(Many many, int n) {
        Arrays.fill(many.scale, 0, n, drag);
        many.perMass(n);
        many.aim(velocity, Columns.VX, n);
        many.accelerate(many.direction, 0, n);
    }
}

package dev.lockstep.particles.wall;

import dev.lockstep.particles.state.Vec;

/** A wall's restitution and friction, and how they change the velocity of a particle that hits it. */
public record WallMaterial(double restitution, double friction) {
    static final WallMaterial NONE = new WallMaterial(0, 0);

    /**
     * Returns the normal speed with which a particle leaves the surface. It is 0 if the particle would not get clear,
     * and so rests.
     *
     * @param lead how much the true normal velocity at the moment of the hit exceeds the stepped one. It is the
     *     true velocity that is reflected, so that a restitution of 1 conserves energy.
     */
    double rebound(double closing, double lead) {
        double rebound = restitution * (closing - lead) - lead;
        return restitution > 0 && rebound > 0 ? rebound : 0;
    }

    /**
     * Bounces a velocity off a surface with a unit normal. A velocity that does not approach the surface is unchanged.
     */
    void bounce(MutableVec velocity, MutableVec unit, double lead) {
        Vec normal = unit.get();
        double closing = -velocity.get().dot(normal);
        if (closing <= 0) {
            return;
        }
        double rebound = rebound(closing, lead);
        Vec along = velocity.get().addScaled(closing, normal);
        double lost = friction * (closing + rebound);
        double kept = 1;
        if (lost > 0) {
            double sliding = along.length();
            kept = sliding > lost ? 1 - lost / sliding : 0;
        }
        velocity.set(along.times(kept).addScaled(rebound, normal));
    }

    /** Turns a velocity to follow a curved surface. Only friction reduces its speed. */
    void turn(MutableVec velocity, MutableVec unit) {
        double closing = -velocity.get().dot(unit.get());
        Vec along = velocity.get().addScaled(closing, unit.get());
        double sliding = along.length();
        double speed = velocity.get().length() - friction * Math.abs(closing);
        velocity.set(along.times(sliding > 0 && speed > 0 ? speed / sliding : 0));
    }
}

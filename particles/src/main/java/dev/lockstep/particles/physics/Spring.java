package dev.lockstep.particles.physics;

import static java.lang.Math.fma;

import dev.lockstep.particles.Collisions;

/**
 * The contact of two balls: a linear spring and damper on their reduced mass. The constants make a bounce last the given
 * steps and end with the given restitution, whatever the masses.
 *
 * @param stiffness the change of speed in one step for each unit of overlap
 * @param damping the change of speed in one step for each unit of closing speed
 */
public record Spring(float diameter, float stiffness, float damping) {
    /** More contacts than this end a run. Hard balls have 12, and the work grows with the square. */
    public static final int MAX_CONTACTS = 128;

    static Spring of(Collisions balls, double dt) {
        double steps = balls.contactSteps();
        double log = StrictMath.log(balls.restitution());
        // The roots of the stepped oscillator, not of the continuous one, are e^((log ± iπ) / steps).
        double decay = StrictMath.exp(log / steps);
        double stiffness = 1 + decay * decay - 2 * decay * StrictMath.cos(Math.PI / steps);
        return new Spring(2 * balls.radius(), (float) (stiffness / dt), (float) (1 - decay * decay));
    }

    public boolean touches(float distanceSquared) {
        return distanceSquared < diameter * diameter;
    }

    /**
     * What to multiply the offset from another ball by, to get this ball's change of velocity.
     *
     * @param parting the dot product of that offset and the relative velocity
     * @param share the other ball's part of the two masses
     */
    public float push(float distanceSquared, float parting, float share) {
        if (distanceSquared == 0) {
            return 0;
        }
        float distance = Vectors.sqrt(distanceSquared);
        return fma(stiffness, diameter - distance, -damping * (parting / distance)) * share / distance;
    }
}

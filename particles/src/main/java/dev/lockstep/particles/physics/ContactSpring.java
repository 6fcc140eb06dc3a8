package dev.lockstep.particles.physics;

import static java.lang.Math.fma;

import dev.lockstep.particles.Collisions;
import dev.lockstep.particles.Floats;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.ParticleDigest;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.Vec;

/**
 * The contact force between two balls: a linear spring and dashpot on their reduced mass. The constants make a bounce
 * last the given number of steps and end with the given restitution, whatever the masses. {@code applyContacts} in
 * contacts.cuh does the same arithmetic.
 *
 * @param stiffness the change of speed in one step for each unit of overlap
 * @param damping the change of speed in one step for each unit of closing speed
 * @param hard whether every bounce is a {@link HardSphereImpact}. The spring then only separates balls that overlap
 *     and hardly move, as initial particles may.
 */
public record ContactSpring(double diameter, double stiffness, double damping, boolean hard) {
    /**
     * A ball with more contacts than this ends the run. Hard spheres have at most 12, and the work grows with the
     * square.
     */
    public static final int MAX_CONTACTS = 128;

    /** Two balls at the same point are treated as if they were this fraction of a diameter apart. */
    private static final double SEPARATION = 0x1p-80;

    public static ContactSpring of(Collisions balls, double dt, boolean hard) {
        double steps = balls.contactSteps();
        double log = StrictMath.log(Floats.widen(balls.restitution()));
        // Choose the constants so that the roots of the discrete oscillator, not the continuous one, are e^((log ± iπ)
        // / steps).
        double decay = StrictMath.exp(log / steps);
        double stiffness = 1 + decay * decay - 2 * decay * StrictMath.cos(Math.PI / steps);
        return new ContactSpring(2 * Floats.widen(balls.radius()), stiffness / dt, 1 - decay * decay, hard);
    }

    /**
     * Returns the other ball's fraction of the pair's mass. This ball takes that fraction of any change in their
     * relative velocity.
     */
    public static double massFraction(ParticleStorage storage, int mass, int slot, int other) {
        if (mass == ParticleColumns.ABSENT) {
            return 0.5;
        }
        double others = storage.get(mass, other);
        return others / (storage.get(mass, slot) + others);
    }

    /**
     * Returns a tiny offset along which two balls at the same point separate. It depends only on their slots, and is
     * opposite for the other ball.
     */
    public Vec separationOffset(int slot, int other) {
        long hash = ParticleDigest.mix((long) Math.min(slot, other) << Integer.SIZE | Math.max(slot, other));
        var direction = new Vec((short) hash + 0.5, (short) (hash >> 16) + 0.5, (short) (hash >> 32) + 0.5);
        return direction.times(diameter * (slot < other ? SEPARATION : -SEPARATION));
    }

    /**
     * Returns the factor by which to multiply the offset from another ball to get this ball's change of velocity.
     *
     * @param rDotV the dot product of that offset and the relative velocity, which is positive if the
     *     balls separate
     */
    public double push(double distanceSquared, double rDotV, double massFraction) {
        double distance = Math.sqrt(distanceSquared);
        double push = fma(stiffness, diameter - distance, -damping * (rDotV / distance));
        return (hard && Math.abs(rDotV / distance) >= push ? 0 : push) * massFraction / distance;
    }
}

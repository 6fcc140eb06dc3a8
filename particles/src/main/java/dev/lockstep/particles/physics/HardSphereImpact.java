package dev.lockstep.particles.physics;

import dev.lockstep.particles.Collisions;
import dev.lockstep.particles.Floats;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.Vec;

/**
 * Bounces two balls instantly, as hard spheres, when they meet too fast for the {@link ContactSpring} and would pass
 * through each other's centres. impacts.cuh does the same arithmetic.
 *
 * <p>Impacts are resolved in rounds, before the balls move. Each searching ball finds its earliest impact, and proposes
 * it to itself and to the other ball. Two balls bounce if the earliest proposal of each names the other. In the first
 * round the fast balls search. In later rounds, the balls that had a proposal in the previous round search.
 *
 * @param cutoff how far from a ball to look for others
 * @param minSpeed the minimum closing speed of an impact. At this speed, the spring would let two balls overlap by
 *     a radius.
 */
public record HardSphereImpact(double diameter, double cutoff, double minSpeed, double restitution) {
    /**
     * Means that a ball has no proposal, and is above every real one. A proposal has the bits of a float time in its
     * high half and the other ball's slot in its low half, so the earliest is the smallest.
     */
    public static final long NO_PROPOSAL = Long.MAX_VALUE;

    /** The maximum number of rounds. Impacts that remain wait for the next part of the step. */
    public static final int MAX_ROUNDS = 64;

    /** A ball with more neighbours than this proposes nothing, which keeps the work linear in a dense cluster. */
    public static final int MAX_NEIGHBOURS = 4 * ContactSpring.MAX_CONTACTS;

    public static HardSphereImpact of(Collisions balls, double dt, boolean alwaysHard) {
        double radius = Floats.widen(balls.radius());
        return new HardSphereImpact(
                2 * radius,
                3 * radius,
                alwaysHard ? 0 : radius * Math.PI / (balls.contactSteps() * dt),
                Floats.widen(balls.restitution()));
    }

    /** Returns how far two balls may approach before the neighbour search must be repeated. */
    public double maxApproach() {
        return cutoff - diameter;
    }

    /**
     * Returns whether a ball is fast, given its velocity relative to any common frame. Every impact involves at least
     * one fast ball.
     */
    public boolean isFast(Vec velocity) {
        return 4 * velocity.square() > minSpeed * minSpeed;
    }

    /**
     * Returns the seconds until two balls with this offset and relative velocity have an impact, or infinity if they do
     * not.
     */
    public double time(Vec offset, Vec velocity) {
        return time(offset.x(), offset.y(), offset.z(), velocity.x(), velocity.y(), velocity.z());
    }

    public double time(double x, double y, double z, double vx, double vy, double vz) {
        double rDotV = Vec.dot(x, y, z, vx, vy, vz);
        if (rDotV >= 0) {
            return Double.POSITIVE_INFINITY;
        }
        double squaredDistance = Vec.square(x, y, z);
        double squaredSpeed = Vec.square(vx, vy, vz);
        double excess = squaredDistance - diameter * diameter;
        if (excess <= 0) {
            return rDotV * rDotV > minSpeed * minSpeed * squaredDistance ? 0 : Double.POSITIVE_INFINITY;
        }
        double discriminant = rDotV * rDotV - squaredSpeed * excess;
        return squaredSpeed > minSpeed * minSpeed && discriminant > 0
                ? excess / (Math.sqrt(discriminant) - rDotV)
                : Double.POSITIVE_INFINITY;
    }

    public static long proposal(double time, int other) {
        return (long) Float.floatToRawIntBits((float) time) << Integer.SIZE | other;
    }

    /** Returns the same proposal from the other ball's side, so that it names {@code slot}. */
    public static long mirrored(long proposal, int slot) {
        return proposal >>> Integer.SIZE << Integer.SIZE | slot;
    }

    /** Bounces two balls in a storage. The offset points from the second ball to the first. */
    public void bounce(ParticleStorage storage, int mass, int slot, int other, Vec offset) {
        Vec own = storage.vector(ParticleColumns.VX, slot);
        Vec others = storage.vector(ParticleColumns.VX, other);
        Vec relative = own.minus(others);
        Vec normal = offset.addScaled(time(offset, relative), relative);
        double change = (1 + restitution) * normal.dot(relative) / normal.square();
        storage.setVector(
                ParticleColumns.VX,
                slot,
                own.addScaled(-change * ContactSpring.massFraction(storage, mass, slot, other), normal));
        storage.setVector(
                ParticleColumns.VX,
                other,
                others.addScaled(change * ContactSpring.massFraction(storage, mass, other, slot), normal));
    }
}

package dev.lockstep.particles.physics;

import dev.lockstep.particles.Collisions;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.force.Resistance;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Floats;
import dev.lockstep.particles.state.Storage;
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
public record Impact(double diameter, double reach, double fast, double restitution) {
    /**
     * Means that a ball has no proposal, and is above every real one. A proposal has the bits of a float time in its
     * high half and the other ball's slot in its low half, so the earliest is the smallest.
     */
    public static final long NO_OFFER = Long.MAX_VALUE;

    /** The maximum number of rounds. Impacts that remain wait for the next part of the step. */
    public static final int MAX_ROUNDS = 64;

    /** A ball with more neighbours than this proposes nothing, which keeps the work linear in a dense cluster. */
    public static final int MAX_NEIGHBOURS = 4 * Spring.MAX_CONTACTS;

    /**
     * Returns whether every bounce is a hard-sphere impact, which is so when nothing in the scene dissipates energy. An
     * impact conserves energy exactly, whereas a stepped spring gains or loses about 1% in each bounce, and those
     * errors would accumulate. Balls that the scene explicitly makes softer stay soft.
     */
    static boolean alwaysHard(Scene scene) {
        return scene.collisions()
                        .filter(balls -> balls.equals(new Collisions(balls.radius(), 1)))
                        .isPresent()
                && Resistance.of(scene).isEmpty()
                && scene.colliders().stream().allMatch(wall -> wall.restitution() == 1 && wall.friction() == 0);
    }

    static Impact of(Collisions balls, double dt, boolean alwaysHard) {
        double radius = Floats.widen(balls.radius());
        return new Impact(
                2 * radius,
                3 * radius,
                alwaysHard ? 0 : radius * Math.PI / (balls.contactSteps() * dt),
                Floats.widen(balls.restitution()));
    }

    /** Returns how far two balls may approach before the neighbour search must be repeated. */
    public double travel() {
        return reach - diameter;
    }

    /**
     * Returns whether a ball is fast, given its velocity relative to any common frame. Every impact involves at least
     * one fast ball.
     */
    public boolean searches(Vec velocity) {
        return 4 * velocity.square() > fast * fast;
    }

    /**
     * Returns the seconds until two balls with this offset and relative velocity have an impact, or infinity if they do
     * not.
     */
    public double time(Vec offset, Vec velocity) {
        return time(offset.x(), offset.y(), offset.z(), velocity.x(), velocity.y(), velocity.z());
    }

    public double time(double x, double y, double z, double vx, double vy, double vz) {
        double parting = Vec.dot(x, y, z, vx, vy, vz);
        if (parting >= 0) {
            return Double.POSITIVE_INFINITY;
        }
        double squaredDistance = Vec.square(x, y, z);
        double squaredSpeed = Vec.square(vx, vy, vz);
        double excess = squaredDistance - diameter * diameter;
        if (excess <= 0) {
            return parting * parting > fast * fast * squaredDistance ? 0 : Double.POSITIVE_INFINITY;
        }
        double discriminant = parting * parting - squaredSpeed * excess;
        return squaredSpeed > fast * fast && discriminant > 0
                ? excess / (Math.sqrt(discriminant) - parting)
                : Double.POSITIVE_INFINITY;
    }

    public static long offer(double time, int other) {
        return (long) Float.floatToRawIntBits((float) time) << Integer.SIZE | other;
    }

    /** Returns the same proposal from the other ball's side, so that it names {@code slot}. */
    public static long mirrored(long offer, int slot) {
        return offer >>> Integer.SIZE << Integer.SIZE | slot;
    }

    /** Bounces two balls in a storage. The offset points from the second ball to the first. */
    public void bounce(Storage storage, int mass, int slot, int other, Vec offset) {
        Vec own = storage.vector(Columns.VX, slot);
        Vec others = storage.vector(Columns.VX, other);
        Vec relative = own.minus(others);
        Vec normal = offset.addScaled(time(offset, relative), relative);
        double change = (1 + restitution) * normal.dot(relative) / normal.square();
        storage.setVector(Columns.VX, slot, own.addScaled(-change * Spring.share(storage, mass, slot, other), normal));
        storage.setVector(
                Columns.VX, other, others.addScaled(change * Spring.share(storage, mass, other, slot), normal));
    }
}

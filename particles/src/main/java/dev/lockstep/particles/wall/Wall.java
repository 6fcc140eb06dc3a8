package dev.lockstep.particles.wall;

import dev.lockstep.particles.Collider;
import dev.lockstep.particles.Floats;
import dev.lockstep.particles.SceneException;
import dev.lockstep.particles.state.Vec;

/**
 * A collider's surface, offset by the particle radius so that it can be tested against particle centres. Its methods
 * may overwrite the scratch hit that they are given.
 */
public sealed interface Wall permits HalfSpace, RoundedBox, BoxContainer, SphereContainer {
    /**
     * Returns whether a straight move between two points may hit the wall. The test is cheap, and may give false
     * positives.
     */
    boolean mayHit(double x, double y, double z, double toX, double toY, double toZ);

    /** Moves a point that is on the wrong side to the nearest point of the surface. The heading breaks ties. */
    void pushOut(MutableVec position, MutableVec heading, WallHit scratch);

    /**
     * Finds where a straight move first hits the wall, and stores that in {@code first} if it is earlier than the hit
     * already there.
     */
    void sweep(MutableVec start, MutableVec displacement, WallHit first, WallHit scratch);

    WallMaterial material();

    /** Returns the wall that keeps balls of the given radius clear of a collider. */
    static Wall of(Collider collider, double radius) {
        var material = new WallMaterial(Floats.widen(collider.restitution()), Floats.widen(collider.friction()));
        return switch (collider) {
            case Collider.Plane plane -> {
                Vec normal = Vec.of(plane.normal()).unit();
                yield new HalfSpace(Vec.of(plane.position()).addScaled(radius, normal), normal, material);
            }
            case Collider.Sphere sphere
            when sphere.inside() -> {
                requireRoom(sphere.preciseRadius() > radius);
                yield new SphereContainer(Vec.of(sphere.position()), sphere.preciseRadius() - radius, material);
            }
            case Collider.Sphere sphere ->
                new RoundedBox(
                        Vec.of(sphere.position()),
                        Vec.of(sphere.position()),
                        sphere.preciseRadius() + radius,
                        material);
            case Collider.Box box
            when box.inside() -> {
                Vec min = Vec.of(box.min()).shifted(radius);
                Vec max = Vec.of(box.max()).shifted(-radius);
                // A box that is exactly as deep as a ball is wide may seem too small because of rounding.
                double slack = WallHit.ROUNDING * (min.size() + max.size() + radius);
                Vec depth = max.minus(min);
                requireRoom(Math.min(depth.x(), Math.min(depth.y(), depth.z())) >= -slack);
                yield new BoxContainer(min, max.clamped(min, Vec.of(box.max())), material);
            }
            case Collider.Box box -> new RoundedBox(Vec.of(box.min()), Vec.of(box.max()), radius, material);
        };
    }

    private static void requireRoom(boolean fits) {
        if (!fits) {
            throw new SceneException("a collider with inside = true is too small for the radius of the collisions");
        }
    }
}

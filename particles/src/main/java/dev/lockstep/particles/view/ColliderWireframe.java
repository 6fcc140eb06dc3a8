package dev.lockstep.particles.view;

import dev.lockstep.particles.Collider;
import dev.lockstep.particles.scene.SceneSpec;
import dev.lockstep.particles.state.Vec;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds the lines that show a scene's colliders: a fading grid on a plane, the edges of a box, and rings round a
 * sphere.
 */
final class ColliderWireframe {
    /** A straight line, and its brightness from 0 to 1. */
    record Line(Vec from, Vec to, double light) {}

    private static final int SQUARES = 12;
    private static final int ARCS = 48;
    private static final int RINGS = 6;

    private final List<Line> lines = new ArrayList<>();

    private ColliderWireframe() {}

    static List<Line> of(SceneSpec scene, SceneBounds bounds) {
        var wireframe = new ColliderWireframe();
        scene.periodic().ifPresent(box -> wireframe.addBox(Vec.of(box.min()), Vec.of(box.max()), 0.5));
        for (Collider collider : scene.colliders()) {
            switch (collider) {
                case Collider.Plane plane ->
                    wireframe.addPlane(plane, Vec.of(bounds.middle()), 0.6 * bounds.diagonal());
                case Collider.Box box -> wireframe.addBox(Vec.of(box.min()), Vec.of(box.max()), 1);
                case Collider.Sphere ball -> wireframe.addBall(Vec.of(ball.position()), ball.preciseRadius());
            }
        }
        return wireframe.lines;
    }

    private void addPlane(Collider.Plane plane, Vec middle, double halfWidth) {
        Vec normal = Vec.of(plane.normal()).unit();
        Vec centre = middle.addScaled(normal.dot(Vec.of(plane.position()).minus(middle)), normal);
        Vec across = normal.cross(Math.abs(normal.z()) < 0.9 ? new Vec(0, 0, 1) : new Vec(0, 1, 0))
                .unit();
        Vec along = normal.cross(across);
        double side = halfWidth / SQUARES;
        for (int i = -SQUARES; i <= SQUARES; i++) {
            for (int j = -SQUARES; j < SQUARES; j++) {
                double light = 0.7 * (1 - Math.sqrt(i * i + (j + 0.5) * (j + 0.5)) / SQUARES);
                if (light > 0) {
                    Vec one = centre.addScaled(i * side, across).addScaled(j * side, along);
                    Vec other = centre.addScaled(i * side, along).addScaled(j * side, across);
                    lines.add(new Line(one, one.addScaled(side, along), light));
                    lines.add(new Line(other, other.addScaled(side, across), light));
                }
            }
        }
    }

    private void addBox(Vec min, Vec max, double light) {
        for (int corner = 0; corner < 8; corner++) {
            for (int axis = 1; axis < 8; axis *= 2) {
                if ((corner & axis) == 0) {
                    lines.add(new Line(corner(min, max, corner), corner(min, max, corner | axis), light));
                }
            }
        }
    }

    private static Vec corner(Vec min, Vec max, int bits) {
        return new Vec(
                (bits & 1) == 0 ? min.x() : max.x(),
                (bits & 2) == 0 ? min.y() : max.y(),
                (bits & 4) == 0 ? min.z() : max.z());
    }

    private void addBall(Vec centre, double radius) {
        for (int ring = 0; ring < RINGS; ring++) {
            double fixed = Math.PI * ring / RINGS;
            for (int arc = 0; arc < ARCS; arc++) {
                double from = 2 * Math.PI * arc / ARCS;
                double to = 2 * Math.PI * (arc + 1) / ARCS;
                lines.add(new Line(
                        centre.addScaled(radius, onBall(fixed, from)),
                        centre.addScaled(radius, onBall(fixed, to)),
                        0.5));
                lines.add(new Line(
                        centre.addScaled(radius, onBall(from, fixed)),
                        centre.addScaled(radius, onBall(to, fixed)),
                        0.5));
            }
        }
    }

    private static Vec onBall(double fromPole, double round) {
        double ring = StrictMath.sin(fromPole);
        return new Vec(ring * StrictMath.cos(round), StrictMath.cos(fromPole), ring * StrictMath.sin(round));
    }
}

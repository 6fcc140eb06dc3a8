package dev.lockstep.particles.view;

import dev.lockstep.particles.Collider;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Vec3;
import java.util.ArrayList;
import java.util.List;

/** Lines that hint at a scene's colliders: a fading grid on a plane, the edges of a box, and rings round a ball. */
final class Scenery {
    /** A straight line, and its brightness from 0 to 1. */
    record Line(Point from, Point to, double light) {}

    record Point(double x, double y, double z) {
        static Point of(Vec3 vector) {
            return new Point(vector.x(), vector.y(), vector.z());
        }

        Point plus(Point direction, double times) {
            return new Point(x + direction.x * times, y + direction.y * times, z + direction.z * times);
        }

        double dot(Point other) {
            return x * other.x + y * other.y + z * other.z;
        }

        Point cross(Point other) {
            return new Point(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
        }

        Point unit() {
            return new Point(0, 0, 0).plus(this, 1 / Math.sqrt(dot(this)));
        }
    }

    private static final int SQUARES = 12;
    private static final int ARCS = 48;
    private static final int RINGS = 6;

    private final List<Line> lines = new ArrayList<>();

    private Scenery() {}

    static List<Line> of(Scene scene, Survey survey) {
        var scenery = new Scenery();
        scene.periodic().ifPresent(box -> scenery.addBox(box.min(), box.max(), 0.5));
        for (Collider collider : scene.colliders()) {
            switch (collider) {
                case Collider.Plane plane -> scenery.addPlane(plane, Point.of(survey.middle()), 0.6 * survey.span());
                case Collider.Box box -> scenery.addBox(box.min(), box.max(), 1);
                case Collider.Sphere ball -> scenery.addBall(Point.of(ball.position()), ball.radius());
            }
        }
        return scenery.lines;
    }

    private void addPlane(Collider.Plane plane, Point middle, double reach) {
        Point normal = Point.of(plane.normal()).unit();
        Point centre = middle.plus(normal, normal.dot(Point.of(plane.position())) - normal.dot(middle));
        Point across = normal.cross(Math.abs(normal.z) < 0.9 ? new Point(0, 0, 1) : new Point(0, 1, 0))
                .unit();
        Point along = normal.cross(across);
        double side = reach / SQUARES;
        for (int i = -SQUARES; i <= SQUARES; i++) {
            for (int j = -SQUARES; j < SQUARES; j++) {
                double light = 0.7 * (1 - Math.sqrt(i * i + (j + 0.5) * (j + 0.5)) / SQUARES);
                if (light > 0) {
                    Point one = centre.plus(across, i * side).plus(along, j * side);
                    Point other = centre.plus(along, i * side).plus(across, j * side);
                    lines.add(new Line(one, one.plus(along, side), light));
                    lines.add(new Line(other, other.plus(across, side), light));
                }
            }
        }
    }

    private void addBox(Vec3 min, Vec3 max, double light) {
        for (int corner = 0; corner < 8; corner++) {
            for (int axis = 1; axis < 8; axis *= 2) {
                if ((corner & axis) == 0) {
                    lines.add(new Line(corner(min, max, corner), corner(min, max, corner | axis), light));
                }
            }
        }
    }

    private static Point corner(Vec3 min, Vec3 max, int bits) {
        return new Point(
                (bits & 1) == 0 ? min.x() : max.x(),
                (bits & 2) == 0 ? min.y() : max.y(),
                (bits & 4) == 0 ? min.z() : max.z());
    }

    private void addBall(Point centre, double radius) {
        for (int ring = 0; ring < RINGS; ring++) {
            double fixed = Math.PI * ring / RINGS;
            for (int arc = 0; arc < ARCS; arc++) {
                double from = 2 * Math.PI * arc / ARCS;
                double to = 2 * Math.PI * (arc + 1) / ARCS;
                lines.add(new Line(
                        centre.plus(onBall(fixed, from), radius), centre.plus(onBall(fixed, to), radius), 0.5));
                lines.add(new Line(
                        centre.plus(onBall(from, fixed), radius), centre.plus(onBall(to, fixed), radius), 0.5));
            }
        }
    }

    private static Point onBall(double fromPole, double round) {
        double ring = StrictMath.sin(fromPole);
        return new Point(ring * StrictMath.cos(round), StrictMath.cos(fromPole), ring * StrictMath.sin(round));
    }
}

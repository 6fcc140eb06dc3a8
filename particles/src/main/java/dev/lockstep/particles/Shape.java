package dev.lockstep.particles;

/** Where an emitter puts particles, about its position, and which way its speed points. Later releases may add shapes. */
public sealed interface Shape {
    /** At the position, and in any direction. */
    record Point() implements Shape {}

    /** Anywhere in a box, and in any direction. */
    record Box(Vec3 size) implements Shape {
        public Box {
            SceneChecks.extent("size", size);
        }
    }

    /** Evenly spaced in a box, from the bottom up, so that colliding particles start apart. For bursts only. */
    record Lattice(Vec3 size) implements Shape {
        public Lattice {
            SceneChecks.extent("size", size);
        }
    }

    /** Anywhere in a ball, and away from its centre. */
    record Sphere(float radius) implements Shape {
        public Sphere {
            SceneChecks.notNegative("radius", radius);
        }
    }

    /** At the position, and at most {@code angle} degrees from the axis. */
    record Cone(Vec3 axis, float angle) implements Shape {
        public Cone {
            SceneChecks.direction("axis", axis);
            SceneChecks.between("angle", angle, 0, 180);
        }
    }
}

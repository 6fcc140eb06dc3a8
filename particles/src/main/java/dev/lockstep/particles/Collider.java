package dev.lockstep.particles;

/** A fixed surface that particles bounce off. Later releases may add colliders. */
public sealed interface Collider {
    /** Returns the fraction of its speed towards the surface that a particle keeps after a bounce, from 0 to 1. */
    float restitution();

    /**
     * Returns the Coulomb friction coefficient: the maximum sliding speed that a particle loses for each unit by which
     * the bounce changes its normal velocity.
     */
    float friction();

    /** Keeps particles on the side to which the normal points. */
    record Plane(Vec3 position, Vec3 normal, float restitution, float friction) implements Collider {
        public Plane {
            SceneChecks.direction("normal", normal);
            SceneChecks.material(restitution, friction);
        }
    }

    /** Keeps particles out of a sphere, or in it if {@code inside} is true. */
    record Sphere(Vec3 position, double preciseRadius, boolean inside, float restitution, float friction)
            implements Collider {
        public Sphere {
            SceneChecks.positive("radius", preciseRadius);
            SceneChecks.material(restitution, friction);
        }

        public Sphere(Vec3 position, float radius, boolean inside, float restitution, float friction) {
            this(position, Floats.widen(radius), inside, restitution, friction);
        }

        /** Returns the radius, rounded to a float. */
        public float radius() {
            return (float) preciseRadius;
        }
    }

    /** Keeps particles out of an axis-aligned box, or in it if {@code inside} is true. */
    record Box(Vec3 min, Vec3 max, boolean inside, float restitution, float friction) implements Collider {
        public Box {
            SceneChecks.corners(min, max);
            SceneChecks.material(restitution, friction);
        }
    }
}

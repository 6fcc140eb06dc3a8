package dev.lockstep.particles.physics;

import static java.lang.Math.fma;

import dev.lockstep.particles.Collider;
import dev.lockstep.particles.SceneException;
import dev.lockstep.particles.Vec3;

/** A collider as the centres of particles meet it. Each kind is a function of the same name in walls.cuh. */
public sealed interface Wall {
    /** Whether a point is on the wrong side. */
    boolean touches(float x, float y, float z);

    /** Puts a particle that {@link #touches} back on the surface, and bounces it. The array starts with its motion. */
    void resolve(float[] p);

    /** The wall that keeps balls of a radius clear of a collider. */
    static Wall of(Collider collider, float radius) {
        var surface = new Surface(collider.restitution(), collider.friction());
        return switch (collider) {
            case Collider.Plane plane -> {
                Vec3 n = Vectors.unit(plane.normal());
                Vec3 at = plane.position();
                yield new Plane(n, Vectors.dot(at.x(), at.y(), at.z(), n.x(), n.y(), n.z()) + radius, surface);
            }
            case Collider.Sphere sphere -> {
                float reach = sphere.radius() + (sphere.inside() ? -radius : radius);
                requireRoom(reach > 0);
                yield new Ball(sphere.position(), reach, sphere.inside() ? -1 : 1, surface);
            }
            case Collider.Box box
            when box.inside() -> {
                Vec3 min = Vectors.shifted(box.min(), radius);
                Vec3 max = Vectors.shifted(box.max(), -radius);
                requireRoom(min.x() <= max.x() && min.y() <= max.y() && min.z() <= max.z());
                yield new Room(min, max, surface);
            }
            case Collider.Box box ->
                new Block(Vectors.shifted(box.min(), -radius), Vectors.shifted(box.max(), radius), surface);
        };
    }

    private static void requireRoom(boolean fits) {
        if (!fits) {
            throw new SceneException("a collider with inside = true is too small for the radius of the collisions");
        }
    }

    /** How a wall gives back a particle's speed. */
    record Surface(float restitution, float friction) {
        /** Bounces a particle that moves against a unit normal. */
        void bounce(float[] p, float nx, float ny, float nz) {
            float closing = -Vectors.dot(p[3], p[4], p[5], nx, ny, nz);
            if (closing > 0) {
                float tx = fma(closing, nx, p[3]);
                float ty = fma(closing, ny, p[4]);
                float tz = fma(closing, nz, p[5]);
                float rebound = restitution * closing;
                float sliding = Vectors.sqrt(Vectors.square(tx, ty, tz));
                float lost = friction * (closing + rebound);
                float kept = sliding > lost ? 1 - lost / sliding : 0;
                p[3] = fma(rebound, nx, tx * kept);
                p[4] = fma(rebound, ny, ty * kept);
                p[5] = fma(rebound, nz, tz * kept);
            }
        }

        /** Puts a particle on a face across an axis. An infinite coordinate becomes NaN, so that it is not hidden. */
        void land(float[] p, int axis, float level, float side) {
            p[axis] = fma(p[axis], 0f, level);
            bounce(p, axis == 0 ? side : 0, axis == 1 ? side : 0, axis == 2 ? side : 0);
        }
    }

    /** The points p with p·normal below the offset are solid. */
    record Plane(Vec3 normal, float offset, Surface surface) implements Wall {
        private float depth(float x, float y, float z) {
            return offset - Vectors.dot(x, y, z, normal.x(), normal.y(), normal.z());
        }

        @Override
        public boolean touches(float x, float y, float z) {
            return depth(x, y, z) > 0;
        }

        @Override
        public void resolve(float[] p) {
            float depth = depth(p[0], p[1], p[2]);
            p[0] = fma(depth, normal.x(), p[0]);
            p[1] = fma(depth, normal.y(), p[1]);
            p[2] = fma(depth, normal.z(), p[2]);
            surface.bounce(p, normal.x(), normal.y(), normal.z());
        }
    }

    /** A sphere, whose side is 1 to keep particles out and −1 to keep them in. */
    record Ball(Vec3 centre, float radius, float side, Surface surface) implements Wall {
        @Override
        public boolean touches(float x, float y, float z) {
            return side * Vectors.square(x - centre.x(), y - centre.y(), z - centre.z()) < side * (radius * radius);
        }

        @Override
        public void resolve(float[] p) {
            float dx = p[0] - centre.x();
            float dy = p[1] - centre.y();
            float dz = p[2] - centre.z();
            float distance = Vectors.sqrt(Vectors.square(dx, dy, dz));
            // A particle at the very centre leaves by the top.
            float nx = distance > 0 ? dx / distance : 0;
            float ny = distance > 0 ? dy / distance : 1;
            float nz = distance > 0 ? dz / distance : 0;
            p[0] = fma(radius, nx, centre.x());
            p[1] = fma(radius, ny, centre.y());
            p[2] = fma(radius, nz, centre.z());
            surface.bounce(p, side * nx, side * ny, side * nz);
        }
    }

    /** A box that keeps particles in. */
    record Room(Vec3 min, Vec3 max, Surface surface) implements Wall {
        @Override
        public boolean touches(float x, float y, float z) {
            return x < min.x() || x > max.x() || y < min.y() || y > max.y() || z < min.z() || z > max.z();
        }

        @Override
        public void resolve(float[] p) {
            confine(p, 0, min.x(), max.x());
            confine(p, 1, min.y(), max.y());
            confine(p, 2, min.z(), max.z());
        }

        private void confine(float[] p, int axis, float low, float high) {
            if (p[axis] < low) {
                surface.land(p, axis, low, 1);
            } else if (p[axis] > high) {
                surface.land(p, axis, high, -1);
            }
        }
    }

    /** A solid box. A particle leaves by the nearest face, and of equals by the first. */
    record Block(Vec3 min, Vec3 max, Surface surface) implements Wall {
        @Override
        public boolean touches(float x, float y, float z) {
            return x > min.x() && x < max.x() && y > min.y() && y < max.y() && z > min.z() && z < max.z();
        }

        @Override
        public void resolve(float[] p) {
            float[] faces = {min.x(), max.x(), min.y(), max.y(), min.z(), max.z()};
            int nearest = 0;
            for (int face = 1; face < faces.length; face++) {
                if (Math.abs(p[face / 2] - faces[face]) < Math.abs(p[nearest / 2] - faces[nearest])) {
                    nearest = face;
                }
            }
            surface.land(p, nearest / 2, faces[nearest], nearest % 2 == 0 ? -1 : 1);
        }
    }
}

package dev.lockstep.particles;

/** Periodic boundaries: a particle that leaves this box through one face comes back through the opposite face. */
public record PeriodicBox(Vec3 min, Vec3 max) {
    public PeriodicBox {
        SceneChecks.corners(min, max);
    }
}

package dev.lockstep.particles;

/** A box whose opposite faces are joined: what leaves by one comes back by the other. */
public record PeriodicBox(Vec3 min, Vec3 max) {
    public PeriodicBox {
        Require.corners(min, max);
    }
}

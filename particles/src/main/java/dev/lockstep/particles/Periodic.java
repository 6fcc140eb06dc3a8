package dev.lockstep.particles;

/** A box whose opposite faces are joined: what leaves by one comes back by the other. */
public record Periodic(Vec3 min, Vec3 max) {
    public Periodic {
        Require.corners(min, max);
    }
}

package dev.lockstep.particles.wall;

import dev.lockstep.particles.state.Vec;

/** A box that keeps particles in. */
public record BoxContainer(Vec min, Vec max, WallMaterial material) implements Wall {
    private boolean outside(double x, double y, double z) {
        return x < min.x() || x > max.x() || y < min.y() || y > max.y() || z < min.z() || z > max.z();
    }

    @Override
    public boolean mayHit(double x, double y, double z, double toX, double toY, double toZ) {
        return outside(x, y, z) || outside(toX, toY, toZ);
    }

    @Override
    public void pushOut(MutableVec position, MutableVec heading, WallHit scratch) {
        position.set(position.get().clamped(min, max));
    }

    @Override
    public void sweep(MutableVec start, MutableVec displacement, WallHit first, WallHit scratch) {
        first.leave(WallHit.Kind.BOUNCE, min, max, start, displacement, material);
    }
}

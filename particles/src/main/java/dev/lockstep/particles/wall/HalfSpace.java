package dev.lockstep.particles.wall;

import dev.lockstep.particles.state.Vec;

/** A plane through a point, which keeps particles on the side to which its unit normal points. */
public record HalfSpace(Vec point, Vec normal, WallMaterial material) implements Wall {
    private double gap(double x, double y, double z) {
        return Vec.dot(x - point.x(), y - point.y(), z - point.z(), normal.x(), normal.y(), normal.z());
    }

    @Override
    public boolean mayHit(double x, double y, double z, double toX, double toY, double toZ) {
        return gap(x, y, z) < 0 || gap(toX, toY, toZ) < 0;
    }

    @Override
    public void pushOut(MutableVec position, MutableVec heading, WallHit scratch) {
        Vec at = position.get();
        double gap = gap(at.x(), at.y(), at.z());
        if (gap < 0) {
            position.set(at.addScaled(-gap, normal));
        }
    }

    @Override
    public void sweep(MutableVec start, MutableVec displacement, WallHit first, WallHit scratch) {
        Vec from = start.get();
        Vec move = displacement.get();
        double gap = gap(from.x(), from.y(), from.z());
        double closing = -move.dot(normal);
        if (gap < closing
                && WallHit.closes(move, normal)
                && first.advanceTo(gap > 0 ? gap / closing : 0, WallHit.Kind.BOUNCE, material)) {
            Vec at = from.addScaled(first.time, move);
            first.point.set(at.addScaled(-gap(at.x(), at.y(), at.z()), normal));
            first.normal.set(normal);
        }
    }
}

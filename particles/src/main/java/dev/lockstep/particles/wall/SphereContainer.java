package dev.lockstep.particles.wall;

import static java.lang.Math.fma;

import dev.lockstep.particles.state.Vec;

/** A sphere that keeps particles in. */
public record SphereContainer(Vec centre, double radius, WallMaterial material) implements Wall {
    /**
     * A particle on the surface slides along it if its next chord is shorter than this fraction of both its move and
     * the radius.
     */
    private static final double MIN_CHORD = 1.0 / 256;

    /**
     * A slide that is longer than this fraction of the radius is split into pieces, because each piece is a straight
     * move.
     */
    private static final double MAX_SLIDE = 1.0 / 8;

    private boolean outside(double x, double y, double z) {
        return Vec.square(x - centre.x(), y - centre.y(), z - centre.z()) > radius * radius;
    }

    @Override
    public boolean mayHit(double x, double y, double z, double toX, double toY, double toZ) {
        return outside(x, y, z) || outside(toX, toY, toZ);
    }

    @Override
    public void pushOut(MutableVec position, MutableVec heading, WallHit scratch) {
        Vec at = position.get();
        if (outside(at.x(), at.y(), at.z())) {
            position.set(centre.addScaled(radius, at.minus(centre).unit()));
        }
    }

    @Override
    public void sweep(MutableVec start, MutableVec displacement, WallHit first, WallHit scratch) {
        Vec offset = start.get().minus(centre);
        double square = displacement.get().square();
        double outward = offset.dot(displacement.get());
        double room = radius * radius - offset.square();
        if (square == 0) {
            return;
        }
        // Far from the origin, rounding leaves a point further from the surface, and tilts its normal more.
        double rounding = 4 * WallHit.ROUNDING * (centre.size() + radius);
        if (room <= rounding * radius) {
            double length = Math.sqrt(square);
            double chord = -2 * outward / length;
            if (chord < -rounding) {
                hit(first, WallHit.Kind.BOUNCE, 0, start, displacement);
                return;
            }
            if (chord <= rounding + MIN_CHORD * Math.min(length, radius)) {
                hit(first, WallHit.Kind.SLIDE, Math.min(1, MAX_SLIDE * radius / length), start, displacement);
                return;
            }
            room = 0;
        }
        double root = Math.sqrt(fma(outward, outward, square * room));
        double time = outward > 0 ? room / (outward + root) : (root - outward) / square;
        if (time < 1) {
            hit(first, WallHit.Kind.BOUNCE, time, start, displacement);
        }
    }

    private void hit(WallHit first, WallHit.Kind kind, double time, MutableVec start, MutableVec displacement) {
        if (first.advanceTo(time, kind, material)) {
            Vec out = start.get()
                    .minus(centre)
                    .addScaled(time, displacement.get())
                    .unit();
            first.point.set(centre.addScaled(radius, out));
            first.normal.set(out.times(-1));
        }
    }
}

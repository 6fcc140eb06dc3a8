package dev.lockstep.particles.wall;

import dev.lockstep.particles.state.Vec;

/**
 * An obstacle that keeps particle centres a radius away from a box. That models a solid box as points or balls meet it,
 * and a solid sphere if the box is a single point. The box includes its lower faces but not its upper ones, so nothing
 * slips between two boxes that touch.
 */
public record RoundedBox(Vec min, Vec max, double radius, WallMaterial material) implements Wall {
    /** A search that has not ended after this many moves is at the surface to within rounding. */
    private static final int MAX_MOVES = 48;

    private static final int FACES = 6;

    @Override
    public boolean mayHit(double x, double y, double z, double toX, double toY, double toZ) {
        return overlaps(x, toX, min.x(), max.x())
                && overlaps(y, toY, min.y(), max.y())
                && overlaps(z, toZ, min.z(), max.z());
    }

    private boolean overlaps(double from, double to, double low, double high) {
        double start = low - radius;
        double end = high + radius;
        return (from < end || to < end) && (from > start || to > start || (from == start && to == start));
    }

    @Override
    public void pushOut(MutableVec position, MutableVec heading, WallHit nearest) {
        Vec at = position.get();
        if (mayHit(at.x(), at.y(), at.z(), at.x(), at.y(), at.z())) {
            nearest.point.set(at);
            if (project(nearest, heading) < 0) {
                position.set(nearest.point.get());
            }
        }
    }

    /**
     * Finds the first hit by conservative advancement. It repeatedly moves to the tangent plane at the nearest point of
     * the surface, which is safe because the obstacle lies wholly behind that plane.
     */
    @Override
    public void sweep(MutableVec start, MutableVec displacement, WallHit first, WallHit nearest) {
        Vec from = start.get();
        Vec move = displacement.get();
        if (!mayHit(from.x(), from.y(), from.z(), from.x() + move.x(), from.y() + move.y(), from.z() + move.z())) {
            return;
        }
        double rounding = WallHit.ROUNDING * (from.size() + move.size() + radius);
        double time = 0;
        for (int moves = 0; time < 1; moves++) {
            nearest.point.set(from.addScaled(time, move));
            double gap = project(nearest, displacement);
            if (!WallHit.closes(move, nearest.normal.get())) {
                return;
            }
            if (gap <= rounding || moves == MAX_MOVES) {
                if (first.advanceTo(time, WallHit.Kind.BOUNCE, material)) {
                    first.point.set(nearest.point.get());
                    first.normal.set(nearest.normal.get());
                }
                return;
            }
            // Stop just short, so that rounding cannot carry the point past a face, into or through a very thin box.
            time += (gap - 0.5 * rounding) / -move.dot(nearest.normal.get());
        }
    }

    /**
     * Moves the hit's point to the nearest point of the surface, and sets the normal there. Returns the distance, which
     * is negative inside.
     */
    private double project(WallHit nearest, MutableVec heading) {
        Vec at = nearest.point.get();
        Vec core = at.clamped(min, max);
        Vec offset = at.minus(core);
        double distance = offset.length();
        if (distance > 0) {
            nearest.normal.set(offset.dividedBy(distance));
            nearest.point.set(core.addScaled(radius, nearest.normal.get()));
            return distance - radius;
        }
        // Inside the box, choose the nearest face. Of equally near faces, choose the one that most opposes the heading.
        double minimum = Double.POSITIVE_INFINITY;
        for (int face = 0; face < FACES; face++) {
            int axis = face / 2;
            double level = face % 2 == 0 ? min.get(axis) : max.get(axis);
            double depth = Math.abs(at.get(axis) - level);
            Vec out = Vec.along(axis, face % 2 == 0 ? -1 : 1);
            if (depth < minimum
                    || (depth == minimum
                            && heading.get().dot(out) < heading.get().dot(nearest.normal.get()))) {
                minimum = depth;
                nearest.normal.set(out);
                nearest.point.set(at.with(axis, level).addScaled(radius, out));
            }
        }
        return -minimum - radius;
    }
}

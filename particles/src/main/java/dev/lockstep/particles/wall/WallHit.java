package dev.lockstep.particles.wall;

import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.Vec;

/** The earliest point found so far at which a straight move hits a surface. */
public final class WallHit {
    /** A gap below this fraction of the coordinates is a rounding error. */
    static final double ROUNDING = 0x1p-50;

    /** A move runs along a surface if it approaches it by less than this fraction of its length. */
    private static final double PARALLEL = 0x1p-40;

    enum Kind {
        NONE,
        BOUNCE,
        /** The particle has slid along the inside of a sphere. */
        SLIDE,
        /** The particle leaves through a face of the periodic box. */
        PERIODIC_FACE
    }

    Kind kind = Kind.NONE;

    /** The fraction of the move that comes before the hit. */
    double time;

    final MutableVec point = new MutableVec();

    /** The unit vector that points away from the surface, to the particle's side. */
    final MutableVec normal = new MutableVec();

    WallMaterial material = WallMaterial.NONE;

    WallHit() {}

    void clear() {
        kind = Kind.NONE;
        time = Double.POSITIVE_INFINITY;
    }

    /**
     * Replaces this hit if the given time is earlier, and returns whether it did. The caller then sets the point and
     * the normal.
     */
    boolean advanceTo(double earlier, Kind itsKind, WallMaterial itsMaterial) {
        if (earlier >= time) {
            return false;
        }
        time = earlier;
        kind = itsKind;
        material = itsMaterial;
        return true;
    }

    /** Returns whether a move heads into a surface with this normal. */
    static boolean closes(Vec move, Vec normal) {
        return -move.dot(normal) > PARALLEL * move.size();
    }

    /** Records where a move first leaves a box, if that is earlier than this hit. */
    void leave(Kind itsKind, Vec min, Vec max, MutableVec start, MutableVec displacement, WallMaterial itsMaterial) {
        Vec from = start.get();
        Vec move = displacement.get();
        for (int axis = 0; axis < ParticleColumns.AXES; axis++) {
            boolean down = move.get(axis) < 0;
            double level = down ? min.get(axis) : max.get(axis);
            Vec inward = Vec.along(axis, down ? 1 : -1);
            double ratio = (level - from.get(axis)) / move.get(axis);
            if (closes(move, inward) && ratio < 1 && advanceTo(ratio > 0 ? ratio : 0, itsKind, itsMaterial)) {
                point.set(from.addScaled(time, move).with(axis, level));
                normal.set(inward);
            }
        }
    }
}

package dev.lockstep.particles.wall;

import static java.lang.Math.fma;

import dev.lockstep.particles.physics.PeriodicAxis;
import dev.lockstep.particles.physics.StepPart;
import dev.lockstep.particles.state.Vec;
import java.util.List;

/**
 * Traces one particle's path through a step in which it may hit a wall. The particle moves straight to the first wall
 * or periodic face, bounces or crosses it, and continues for the rest of the step. tracer.cuh does the same arithmetic.
 * Only one thread may use an instance at a time.
 */
public final class WallTracer {
    /** A particle that hits walls this often in one step stays at the last hit for the rest of the step. */
    private static final int MAX_HITS = 1024;

    /**
     * A hit that comes less than this fraction of a step after the previous one makes no progress, and counts as a
     * stall.
     */
    private static final double MIN_PROGRESS = 0x1p-20;

    /**
     * After this many stalls in a row a particle stops bouncing. After twice as many it is wedged, and its velocity
     * becomes zero.
     */
    private static final int MAX_STALLS = 8;

    /** Two surfaces are parallel if the squared sine of the angle between them is below this. */
    private static final double PARALLEL = 0x1p-60;

    /** A point is on a wall's surface if its depth in the wall is less than this fraction of its coordinates. */
    private static final double SHALLOW = 0x1p-40;

    private final Wall[] walls;
    private final boolean periodic;
    private final Vec min;
    private final Vec max;
    private final double dt;

    /** The particle's starting position. Tracing replaces it with the final position. */
    public final MutableVec position = new MutableVec();

    /** The velocity at the end of the step if the particle hits nothing. Tracing replaces it with the actual one. */
    public final MutableVec velocity = new MutableVec();

    /**
     * The mean velocity over the step, at which the particle moves. It differs from the final velocity only with drag.
     */
    public final MutableVec mean = new MutableVec();

    /** The velocity that steady forces add during the step. */
    public final MutableVec gain = new MutableVec();

    /** The normal of the last surface that was hit, if the particle is resting on it, and otherwise zero. */
    private final MutableVec support = new MutableVec();

    private final MutableVec displacement = new MutableVec();
    private final MutableVec beyond = new MutableVec();
    private final WallHit hit = new WallHit();
    private final WallHit scratch = new WallHit();

    public WallTracer(List<Wall> walls, List<PeriodicAxis> periodicAxes, double dt) {
        this.walls = walls.toArray(Wall[]::new);
        this.dt = dt;
        periodic = !periodicAxes.isEmpty();
        min = periodic
                ? new Vec(
                        periodicAxes.get(0).min(),
                        periodicAxes.get(1).min(),
                        periodicAxes.get(2).min())
                : Vec.ZERO;
        max = periodic
                ? new Vec(
                        periodicAxes.get(0).max(),
                        periodicAxes.get(1).max(),
                        periodicAxes.get(2).max())
                : Vec.ZERO;
    }

    /**
     * Traces the particle through part of a step. Its position, velocity, mean velocity and gain must have been set.
     *
     * @param lag the fraction of the way from the final velocity to the initial one at which the mean velocity lies
     */
    public void trace(double lag, StepPart part) {
        double now = part.from();
        int stalls = 0;
        support.set(Vec.ZERO);
        for (int hits = 0; ; hits++) {
            for (Wall wall : walls) {
                wall.pushOut(position, mean, scratch);
            }
            if (now >= part.to() || hits == MAX_HITS) {
                return;
            }
            double left = part.to() - now;
            if (!moveToFirstHit(left * dt)) {
                now = part.to();
                continue;
            }
            now = hit.time < 1 ? fma(hit.time, left, now) : part.to();
            stalls = hit.time * left < MIN_PROGRESS ? stalls + 1 : 0;
            if (hit.kind == WallHit.Kind.SLIDE) {
                hit.material.turn(mean, hit.normal);
                hit.material.turn(velocity, hit.normal);
            } else if (hit.kind == WallHit.Kind.BOUNCE || !cross()) {
                bounce(now, lag, stalls);
            }
        }
    }

    /**
     * Moves the particle for up to the given time, and returns whether it hit anything. If it reaches a wall and a
     * periodic face at the same time, the wall wins.
     */
    private boolean moveToFirstHit(double seconds) {
        displacement.set(mean.get().times(seconds));
        hit.clear();
        for (Wall wall : walls) {
            wall.sweep(position, displacement, hit, scratch);
        }
        if (periodic) {
            hit.leave(WallHit.Kind.PERIODIC_FACE, min, max, position, displacement, WallMaterial.NONE);
        }
        if (hit.kind == WallHit.Kind.NONE) {
            position.set(position.get().addScaled(1, displacement.get()));
            return false;
        }
        position.set(hit.point.get());
        return true;
    }

    /**
     * Crosses a periodic face, and returns whether it could. If a wall blocks the opposite face, the hit gets that
     * wall's material instead.
     */
    private boolean cross() {
        Vec normal = hit.normal.get();
        int axis = normal.x() != 0 ? 0 : normal.y() != 0 ? 1 : 2;
        Vec opposite = position.get().with(axis, normal.get(axis) > 0 ? max.get(axis) : min.get(axis));
        for (Wall wall : walls) {
            beyond.set(opposite);
            wall.pushOut(beyond, mean, scratch);
            if (beyond.get().minus(opposite).size() > SHALLOW * (min.size() + max.size())) {
                hit.material = wall.material();
                return false;
            }
        }
        position.set(opposite);
        return true;
    }

    private void bounce(double now, double lag, int stalls) {
        if (stalls >= 2 * MAX_STALLS) {
            mean.set(Vec.ZERO);
            velocity.set(Vec.ZERO);
            return;
        }
        WallMaterial material = stalls < MAX_STALLS ? hit.material : new WallMaterial(0, hit.material.friction());
        double pull = gain.get().dot(hit.normal.get());
        boolean rests = material.rebound(-mean.get().dot(hit.normal.get()), pull * (now - 0.5)) == 0;
        material.bounce(mean, hit.normal, pull * (now - 0.5));
        material.bounce(velocity, hit.normal, pull * (now - 0.5 - lag));
        if (!rests) {
            support.set(Vec.ZERO);
            return;
        }
        if (stalls > 0 && WallHit.closes(mean.get(), support.get())) {
            followCrease();
        }
        support.set(hit.normal.get());
    }

    /** Restricts a particle that rests on two surfaces to the line where they meet. */
    private void followCrease() {
        Vec line = support.get().cross(hit.normal.get());
        double square = line.square();
        if (square > PARALLEL) {
            mean.set(line.times(mean.get().dot(line) / square));
            velocity.set(line.times(velocity.get().dot(line) / square));
        }
    }
}

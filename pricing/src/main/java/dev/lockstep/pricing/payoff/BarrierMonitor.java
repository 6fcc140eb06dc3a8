package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.PathState;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Variable;

/**
 * Records whether a path hits a barrier. For a continuous barrier, it accumulates the probability that a Brownian
 * bridge between two dates touches the barrier. It also draws each bridge's nearest approach, so that the hit can be
 * decided for a shifted spot at the end of the path.
 */
final class BarrierMonitor {
    /** Avoids a division by zero. */
    private static final float MIN_VARIANCE = 1e-32f;

    private final PathView path;
    private final BarrierTilts barrier;
    private final boolean continuous;
    private final boolean paysOnHit;
    private final Real side;

    /** The log distance from the barrier at the latest date. The next field is the minimum distance so far. */
    private final Variable distance;

    private final Variable minDistance;

    /**
     * The probability of a hit. That of survival is kept separately, because either may be too small to get by
     * subtraction.
     */
    private final Variable hit;

    private final Variable survival;

    /**
     * If {@code paysOnHit} is set, the paying event is that the barrier is hit. Otherwise it is that it is never hit.
     */
    BarrierMonitor(PathView path, BarrierTilts barrier, boolean continuous, boolean paysOnHit) {
        this.path = path;
        this.barrier = barrier;
        this.continuous = continuous;
        this.paysOnHit = paysOnHit;
        this.side = path.parameter(barrier.side());
        this.distance =
                path.recorder().variable(path.bridgeShift().start().fma(side, path.parameter(barrier.distance(0))));
        this.minDistance = path.recorder().variable(Float.MAX_VALUE);
        this.hit = path.recorder().variable(0);
        this.survival = path.recorder().variable(1);
        path.onDate(this::onMove);
    }

    private void onMove(PathState.Move move) {
        Real before = distance.get();
        Real after = move.to().fma(side, path.series(barrier::distance));
        minDistance.set(minDistance.get().min(continuous ? nearestOnBridge(before, after, move) : after));
        Real from = before.atLeast(0);
        Real to = after.atLeast(0);
        Real variance = varianceToward(from.plus(to).times(0.5f), move);
        Real exponent = from.times(to)
                .times(-2)
                .over(variance.fma(path.bridgeShift().variance(), variance))
                .bounded();
        Real alive = survival.get();
        hit.set(alive.fma(exponent.exp(), hit.get()));
        survival.set(alive.times(exponent.expm1()).times(-1));
        distance.set(after);
    }

    /** Returns the probability of the paying event from a shifted spot. Call it at the end of the path. */
    Real chance(SpotShift shift) {
        return continuous && shift.equals(path.shift()) ? (paysOnHit ? hit : survival).get() : chanceAt(shift.log());
    }

    /**
     * Returns 1 if the paying event happens when the whole path's log price is shifted by this much, and otherwise 0.
     */
    private Real chanceAt(Real shift) {
        return shift.fma(side, minDistance.get())
                .ifPositive(path.parameter(paysOnHit ? 0 : 1), path.parameter(paysOnHit ? 1 : 0));
    }

    /** Returns the shift of the log price at which the path just touches the barrier. */
    Real shiftToTouch() {
        return minDistance.get().times(side).times(-1);
    }

    /** Returns how the paying event's probability jumps as the shift rises past {@link #shiftToTouch}: 1 or -1. */
    double jumpSign() {
        return paysOnHit ? -barrier.side() : barrier.side();
    }

    /**
     * Returns the variance that applies to a move towards the barrier, which is the variance expected halfway there.
     */
    private Real varianceToward(Real travel, PathState.Move move) {
        return travel.times(side)
                .times(-0.5f)
                .fma(move.leverage(), move.variance())
                .max(move.variance().times(0.25f))
                .atLeast(MIN_VARIANCE);
    }

    private Real nearestOnBridge(Real from, Real to, PathState.Move move) {
        Real half = from.minus(to).times(0.5f).squared();
        Real exponential = move.spare().log().times(-0.5f);
        Real travel = move.variance().fma(exponential, half).sqrt();
        return from.plus(to)
                .times(0.5f)
                .minus(varianceToward(travel, move).fma(exponential, half).sqrt());
    }
}

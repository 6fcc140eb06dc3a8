package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.PathState;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Variable;

/**
 * Follows whether a path hits a barrier. For a continuous one it has the chance that Brownian bridges between the dates touch
 * it. It also draws each bridge's nearest point, so that the spot can be shifted at the end.
 */
final class BarrierMonitor {
    /** Spares a division by zero. */
    private static final float MIN_VARIANCE = 1e-32f;

    private final PathView path;
    private final BarrierTilts barrier;
    private final boolean continuous;
    private final boolean paysOnHit;
    private final Real side;

    /** From the barrier: at the last date, and the least so far. */
    private final Variable distance;

    private final Variable minDistance;

    /** Both chances are kept, since either may be tiny. */
    private final Variable hit;

    private final Variable survival;

    /** With {@code followsHits}, the outcome that it follows is a hit, and otherwise that there is none. */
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

    /** At the end, the chance of the outcome from a shifted spot. */
    Real chance(SpotShift shift) {
        return continuous && shift.equals(path.shift()) ? (paysOnHit ? hit : survival).get() : chanceAt(shift.log());
    }

    /** 1 if the path has the outcome when its logarithm is shifted so much, and else 0. */
    private Real chanceAt(Real shift) {
        return shift.fma(side, minDistance.get())
                .ifPositive(path.parameter(paysOnHit ? 0 : 1), path.parameter(paysOnHit ? 1 : 0));
    }

    /** The shift of the logarithm at which the path just touches the barrier. */
    Real shiftToTouch() {
        return minDistance.get().times(side).times(-1);
    }

    /** By how much the chance of the outcome rises there: 1 or -1. */
    double jumpSign() {
        return paysOnHit ? -barrier.side() : barrier.side();
    }

    /** The variance that counts for going some way toward the barrier is the one halfway there. */
    private Real varianceToward(Real distanceToward, PathState.Move move) {
        return distanceToward
                .times(side)
                .times(-0.5f)
                .fma(move.leverage(), move.variance())
                .max(move.variance().times(0.25f))
                .atLeast(MIN_VARIANCE);
    }

    private Real nearestOnBridge(Real from, Real to, PathState.Move move) {
        Real half = from.minus(to).times(0.5f).squared();
        Real exponential = move.spare().log().times(-0.5f);
        Real distanceToward = move.variance().fma(exponential, half).sqrt();
        return from.plus(to)
                .times(0.5f)
                .minus(varianceToward(distanceToward, move)
                        .fma(exponential, half)
                        .sqrt());
    }
}

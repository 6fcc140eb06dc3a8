package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.BarrierType;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.LognormalDynamics;
import dev.lockstep.pricing.model.Tilt;
import java.util.ArrayList;
import java.util.List;

/** Describes where a barrier lies, and finds the tilts towards the likeliest paths that reach it and still pay. */
final class BarrierTilts {
    private final ScaledMarket market;
    private final ContractTerms terms;
    private final double maturity;
    private final double side;

    /**
     * The power of the base measure. A call's payoff grows with the asset, so its paths count with the asset as
     * numeraire.
     */
    private final double basePower;

    /** The log return at which the option is at the money at maturity. */
    private final double strikeReturn;

    BarrierTilts(ScaledMarket market, ContractTerms terms) {
        this.market = market;
        this.terms = terms;
        this.maturity = market.maturity();
        this.side = terms.barrierType() == BarrierType.DOWN_OUT || terms.barrierType() == BarrierType.DOWN_IN ? 1 : -1;
        this.basePower = terms.sign() > 0 ? 1 : 0;
        this.strikeReturn = ScaledMarket.logReturn(market.strike(terms), market.forward(0));
    }

    /** Returns 1 if the barrier is reached from above, and otherwise -1. */
    double side() {
        return side;
    }

    /** Returns the log distance from the barrier of the forward price at a time. It is negative beyond the barrier. */
    double distance(double years) {
        double spot = market.spot(0) * market.unit();
        return side * (StrictMath.log1p((spot - terms.barrier()) / terms.barrier()) + market.carry(0) * years);
    }

    /**
     * Returns the change of the log spot over which the probability of a hit changes by a factor of e, when the drift
     * leads away from the barrier. It is infinite if such a hit is too rare to matter.
     */
    double driftScale() {
        double scale = variance(maturity) / (2 * side * market.carry(0) * maturity);
        return scale > 0 && distance(0) < 2 * TiltGroups.MUCH_RARER * scale ? scale : Double.POSITIVE_INFINITY;
    }

    private double logReturn(double years) {
        return -side * distance(years);
    }

    /** Returns whether every path that ends in the money also ends beyond the barrier. */
    boolean paysOnlyBeyond() {
        return terms.sign() == -side && side * (terms.barrier() - terms.strike()) >= 0;
    }

    private double variance(double years) {
        return Math.max(
                LognormalDynamics.MIN_VARIANCE, market.dynamics().lognormal().variance() * years);
    }

    /** Returns the log return at which a path from a given one usually ends, or the nearest at which it pays. */
    private double payingEnd(double from, double years) {
        double usual = from + (basePower - 0.5) * variance(years);
        return terms.sign() * (usual - strikeReturn) > 0 ? usual : strikeReturn;
    }

    /** Returns roughly the share of the European option's value that comes from paths that hit the barrier. */
    double chanceOfHit() {
        double deviation = Math.sqrt(variance(maturity));
        double usual = (basePower - 0.5) * variance(maturity);
        // A paying path ends a fraction of a standard deviation past the strike. The rarer it is, the smaller the
        // fraction.
        double out = Math.max(0, terms.sign() * (strikeReturn - usual) / deviation);
        double inside = strikeReturn + terms.sign() * deviation / (1 + out);
        double end = terms.sign() * (usual - inside) > 0 ? usual : inside;
        double first = terms.continuous() ? 0 : maturity / terms.dates();
        double fromStart = distance(first) + side * end * first / Math.max(maturity, Double.MIN_NORMAL);
        double fromEnd = distance(maturity) + side * end;
        double margin = Math.sqrt(variance(first)) / 2;
        if (fromStart <= -margin || fromEnd <= 0) {
            return 1;
        }
        double beyond = NormalDistribution.below(-fromEnd * (1 + out) / deviation);
        double touches = StrictMath.exp(-2 * (fromStart + margin) * (fromEnd + margin) / variance(maturity - first));
        return Math.max(beyond, touches);
    }

    /**
     * Returns tilts towards the paths that dominate the value, among those that hit the barrier or among those that do
     * not.
     */
    List<Tilt> tilts(boolean hits) {
        Dynamics dynamics = market.dynamics();
        var tilts = new ArrayList<Tilt>();
        if (terms.continuous() && dynamics instanceof LognormalDynamics) {
            // With the bridge, only the end of the path matters. By the reflection principle, paths that hit the
            // barrier end as if they had started from the spot's mirror image.
            tilts.add(reflected());
            tilts.add(touchingAt(dynamics, maturity, hits));
        } else {
            int dates = terms.continuous() ? Dynamics.MONITORING_DATES : terms.dates();
            // A path that starts beyond the barrier must come back by the first date.
            int last = !hits && distance(maturity / dates) < 0 ? 1 : dates;
            tilts.addAll(TiltGroups.overDates(
                    dynamics, last, (model, date) -> touchingAt(model, maturity * date / dates, hits)));
        }
        // The strike may be the only obstacle for a path that never hits the barrier, or for one that ends beyond it.
        double beyond = -side * strikeReturn - distance(maturity);
        if (hits ? beyond > 0 : beyond < 0 && distance(terms.continuous() ? 0 : maturity / terms.dates()) > 0) {
            tilts.add(dynamics.toward(basePower, new double[] {maturity}, new double[] {strikeReturn}));
        }
        return tilts;
    }

    /** Returns the tilt to where a path from the spot's mirror image ends. Its rarity includes touching the barrier. */
    private Tilt reflected() {
        double reflectedStart = 2 * logReturn(0);
        double end = survivingEnd(payingEnd(reflectedStart, maturity));
        Tilt toEnd = market.toward(basePower, maturity, end);
        double bridge = 2 * distance(0) * (distance(maturity) + side * end) / variance(maturity);
        return Tilt.ofAssets(maturity, new double[] {toEnd.firstPower()}, toEnd.rarity() + bridge);
    }

    /** Returns the nearest final log return that is not beyond the barrier. */
    private double survivingEnd(double end) {
        return side * end + distance(maturity) > 0 ? end : logReturn(maturity);
    }

    /** Returns the tilt that takes a path to the barrier at a given time, and from there to an end that pays. */
    private Tilt touchingAt(Dynamics dynamics, double years, boolean hits) {
        double touch = logReturn(years);
        if (years >= maturity * (1 - 1e-9)) {
            Tilt tilt = dynamics.toward(basePower, new double[] {maturity}, new double[] {touch});
            boolean pays = terms.sign() * (touch - strikeReturn) > 0;
            return pays ? tilt : Tilt.ofAssets(maturity, new double[] {tilt.firstPower()}, Double.MAX_VALUE);
        }
        double usual = touch + (basePower - 0.5) * variance(maturity - years);
        double paying = payingEnd(touch, maturity - years);
        double end = hits ? paying : survivingEnd(paying);
        return dynamics.toward(
                basePower, new double[] {years, maturity}, new double[] {touch, end == usual ? Double.NaN : end - touch
                });
    }
}

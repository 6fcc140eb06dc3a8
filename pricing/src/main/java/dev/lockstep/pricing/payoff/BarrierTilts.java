package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.BarrierType;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.LognormalDynamics;
import dev.lockstep.pricing.model.Tilt;
import java.util.ArrayList;
import java.util.List;

/** Where a barrier lies, and the likeliest ways in which a path that pays comes to it. */
final class BarrierTilts {
    private final ScaledMarket market;
    private final ContractTerms terms;
    private final double maturity;
    private final double side;

    /** A call's payoff grows with the asset, so its paths count as if the asset were the numeraire. */
    private final double basePower;

    /** The position at which the option is at the money at maturity. */
    private final double strikeReturn;

    BarrierTilts(ScaledMarket market, ContractTerms terms) {
        this.market = market;
        this.terms = terms;
        this.maturity = market.maturity();
        this.side = terms.barrierType() == BarrierType.DOWN_OUT || terms.barrierType() == BarrierType.DOWN_IN ? 1 : -1;
        this.basePower = terms.sign() > 0 ? 1 : 0;
        this.strikeReturn = ScaledMarket.logReturn(market.strike(terms), market.forward(0));
    }

    /** 1 if the barrier is reached from above, and else -1. */
    double side() {
        return side;
    }

    /** How far the logarithm of the forward price for a time is from the barrier. It is negative beyond it. */
    double distance(double years) {
        double spot = market.spot(0) * market.unit();
        return side * (StrictMath.log1p((spot - terms.barrier()) / terms.barrier()) + market.carry(0) * years);
    }

    /**
     * The change of the spot's logarithm over which the chance of a hit changes e-fold, where the drift leads away from the
     * barrier. It is infinite where such a hit is too rare to matter.
     */
    double driftScale() {
        double scale = variance(maturity) / (2 * side * market.carry(0) * maturity);
        return scale > 0 && distance(0) < 2 * TiltGroups.MUCH_RARER * scale ? scale : Double.POSITIVE_INFINITY;
    }

    private double logReturn(double years) {
        return -side * distance(years);
    }

    /** Whether a path that ends in the money ends beyond the barrier. */
    boolean paysOnlyBeyond() {
        return terms.sign() == -side && side * (terms.barrier() - terms.strike()) >= 0;
    }

    private double variance(double years) {
        return Math.max(
                LognormalDynamics.MIN_VARIANCE, market.dynamics().lognormal().variance() * years);
    }

    /** Where a path from a position usually ends, or the nearest place to that at which it pays. */
    private double payingEnd(double from, double years) {
        double usual = from + (basePower - 0.5) * variance(years);
        return terms.sign() * (usual - strikeReturn) > 0 ? usual : strikeReturn;
    }

    /** Roughly, the share of the European's value that comes from paths that are hit. */
    double chanceOfHit() {
        double deviation = Math.sqrt(variance(maturity));
        double usual = (basePower - 0.5) * variance(maturity);
        // A path that pays ends past the strike by a share of a deviation, which is smaller the rarer that is.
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

    /** The ways that decide the value of the paths that are hit, or of those that are not. */
    List<Tilt> tilts(boolean hits) {
        Dynamics dynamics = market.dynamics();
        var tilts = new ArrayList<Tilt>();
        if (terms.continuous() && dynamics instanceof LognormalDynamics) {
            // The bridge makes it a matter of the end alone. Paths that are hit end as their mirror images would.
            tilts.add(reflected());
            tilts.add(touchingAt(dynamics, maturity, hits));
        } else {
            int dates = terms.continuous() ? Dynamics.MONITORING_DATES : terms.dates();
            // A path that starts beyond the barrier must come back by the first date.
            int last = !hits && distance(maturity / dates) < 0 ? 1 : dates;
            tilts.addAll(TiltGroups.overDates(
                    dynamics, last, (model, date) -> touchingAt(model, maturity * date / dates, hits)));
        }
        // The strike may be the only obstacle on the way of a path that is never hit, or of one that ends beyond.
        double beyond = -side * strikeReturn - distance(maturity);
        if (hits ? beyond > 0 : beyond < 0 && distance(terms.continuous() ? 0 : maturity / terms.dates()) > 0) {
            tilts.add(dynamics.toward(basePower, new double[] {maturity}, new double[] {strikeReturn}));
        }
        return tilts;
    }

    /** Toward the end of a path from the spot's mirror image in the barrier, which is as rare as the whole way. */
    private Tilt reflected() {
        double reflectedStart = 2 * logReturn(0);
        double end = survivingEnd(payingEnd(reflectedStart, maturity));
        Tilt toEnd = market.toward(basePower, maturity, end);
        double bridge = 2 * distance(0) * (distance(maturity) + side * end) / variance(maturity);
        return Tilt.ofAssets(maturity, new double[] {toEnd.firstPower()}, toEnd.rarity() + bridge);
    }

    /** The nearest end that is not beyond the barrier. */
    private double survivingEnd(double end) {
        return side * end + distance(maturity) > 0 ? end : logReturn(maturity);
    }

    /** To the barrier at a time, and from there to an end that pays. */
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

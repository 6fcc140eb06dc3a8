package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.LognormalDynamics;
import dev.lockstep.pricing.model.Tilt;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds the tilts towards the kinks of a best-of payoff, where an asset meets the strike or another asset. */
final class BestOfTilts {
    private static final int ROUNDS = 100;

    /**
     * An option that is not in the money by this many standard deviations is simulated whole, with nothing subtracted.
     */
    private static final double MARGIN = 1;

    /** An event with a lower rarity than this happens on at least half of all paths. */
    private static final double USUAL_RARITY = 0.7;

    private final ScaledMarket market;
    private final double sign;
    private final int count;
    private final double[][] covariances;

    /** For each asset, the logarithm of its median price divided by the strike. */
    private final double[] medians;

    private final int leader;

    /** The powers of the tilt that takes all assets below the strike. The next field is that tilt. */
    private final double[] downwardPowers;

    private final Tilt allBelow;

    BestOfTilts(ScaledMarket market, ContractTerms terms) {
        this.market = market;
        this.sign = terms.sign();
        this.count = market.assets();
        this.covariances = market.covariances();
        this.medians = new double[count];
        Arrays.setAll(
                medians, i -> -ScaledMarket.logReturn(market.strike(terms), market.forward(i)) - covariances[i][i] / 2);
        this.leader = highest(medians);
        this.downwardPowers = downwardPowers();
        this.allBelow = allBelowStrike();
    }

    private static int highest(double[] values) {
        return IntStream.range(0, values.length).reduce(0, (best, i) -> values[i] > values[best] ? i : best);
    }

    /** Returns the asset with the highest median. */
    int leader() {
        return leader;
    }

    /** Returns 1 if the strike usually changes hands, and otherwise 0. */
    double usualCash() {
        return pays(medians) ? 1 : 0;
    }

    /**
     * Returns 1 if an asset usually changes hands, and otherwise 0. With a heavy tail, "usually" is judged with that
     * asset as the numeraire.
     */
    double usualShares(int asset) {
        var logs = medians.clone();
        if (market.dynamics().heavyTailed()) {
            Arrays.setAll(logs, other -> medians[other] + covariances[asset][other]);
        }
        return highest(logs) == asset && pays(logs) ? 1 : 0;
    }

    private boolean pays(double[] logs) {
        int best = highest(logs);
        // A put needs all assets below the strike at once.
        return (sign > 0 || allBelow.rarity() < USUAL_RARITY)
                && sign * logs[best]
                        > (market.dynamics().heavyTailed() ? 0 : MARGIN * Math.sqrt(covariances[best][best]));
    }

    TiltGroups tilts() {
        TiltGroups below = TiltGroups.of(List.of(allBelow));
        if (medians[leader] < 0) {
            return below.and(TiltGroups.of(
                    IntStream.range(0, count).mapToObj(this::toStrike).toList()));
        }
        // A shift keeps equal spots equal, so a tie with an asset of the leader's spot adds little to gamma, however
        // common it is. Ties with the other assets therefore form a group of their own.
        return below.and(ties(other -> other != leader)).and(ties(other -> market.spot(other) != market.spot(leader)));
    }

    private TiltGroups ties(IntPredicate others) {
        return TiltGroups.of(
                IntStream.range(0, count).filter(others).mapToObj(this::toTie).toList());
    }

    private double variance(int asset) {
        return Math.max(covariances[asset][asset], LognormalDynamics.MIN_VARIANCE);
    }

    private double tieVariance(int other) {
        double variance = covariances[leader][leader] + covariances[other][other] - 2 * covariances[leader][other];
        return Math.max(variance, LognormalDynamics.MIN_VARIANCE);
    }

    private Tilt toStrike(int asset) {
        var powers = new double[count];
        powers[asset] = -medians[asset] / variance(asset);
        return Tilt.ofAssets(market.maturity(), powers, -medians[asset] * powers[asset] / 2);
    }

    private Tilt toTie(int other) {
        double gap = medians[leader] - medians[other];
        var powers = new double[count];
        powers[other] = gap / tieVariance(other);
        powers[leader] = -powers[other];
        return Tilt.ofAssets(market.maturity(), powers, gap * powers[other] / 2);
    }

    /**
     * Finds the powers by coordinate descent: each asset in turn gets the power that minimises the variance, given the
     * others. That takes it slightly past the strike, because many assets that were each centred on the strike would
     * seldom all end below it.
     */
    private double[] downwardPowers() {
        var powers = new double[count];
        for (int round = 0; round < ROUNDS * count; round++) {
            int asset = round % count;
            double deviation = Math.sqrt(variance(asset));
            double above = tiltedMedian(asset, powers) / deviation - 2 * powers[asset] * deviation;
            powers[asset] = -NormalDistribution.hazard(above) / 2 / deviation;
        }
        return powers;
    }

    private double tiltedMedian(int asset, double[] powers) {
        double log = medians[asset];
        for (int other = 0; other < count; other++) {
            log += covariances[asset][other] * powers[other];
        }
        return log;
    }

    /** Builds the tilt. Its rarity includes the chance that each asset still ends above the strike under the tilt. */
    private Tilt allBelowStrike() {
        double rarity = 0;
        for (int asset = 0; asset < count; asset++) {
            double tilted = tiltedMedian(asset, downwardPowers);
            rarity += downwardPowers[asset] * (tilted - medians[asset]) / 2
                    - StrictMath.log(NormalDistribution.below(-tilted / Math.sqrt(variance(asset))));
        }
        return Tilt.ofAssets(market.maturity(), downwardPowers, rarity);
    }

    /** Returns the amount by which all spots can move while the value stays smooth. */
    double smoothAmount() {
        double together = 0;
        double steepest = 0;
        for (int asset = 0; asset < count; asset++) {
            double perAmount = 1 / market.spot(asset);
            double ofTie = Math.abs(perAmount - 1 / market.spot(leader))
                    * steepness(medians[leader] - medians[asset], tieVariance(asset));
            double ofStrike = perAmount * Math.max(1, steepness(medians[asset], variance(asset)));
            steepest = Math.max(steepest, Math.max(ofTie, ofStrike));
            together -= allBelow.rarity() < TiltGroups.TOO_RARE ? downwardPowers[asset] * perAmount : 0;
        }
        return 1 / Math.max(steepest, together);
    }

    /**
     * Returns how fast the probability of closing a gap changes with the gap. If no path closes it, the only
     * requirement is that a finite difference must not step across it.
     */
    private static double steepness(double gap, double variance) {
        double deviation = Math.sqrt(variance);
        double distance = Math.abs(gap) / deviation;
        double reach = Math.sqrt(2 * TiltGroups.TOO_RARE);
        return (distance < reach ? Math.max(1, distance) : 4 * SpotGreeksMethod.DELTA_STEP / (distance - reach + 1))
                / deviation;
    }
}

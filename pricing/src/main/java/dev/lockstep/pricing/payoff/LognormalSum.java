package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.LognormalDynamics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Finds where a sum of lognormal prices, such as a basket or an average, is likeliest to meet a strike. */
final class LognormalSum {
    private static final int MAX_ROUNDS = 200;

    /** A search has converged when no share changes by more than this. */
    private static final double CONVERGED = 1e-4;

    /** Two points count as one if their shares differ by less than this in total. */
    private static final double SAME_POINT = 0.1;

    private final double[] forwards;
    private final double[][] covariances;

    /**
     * A point at which the sum equals the strike, and which is likelier than the points around it.
     *
     * @param shares each price's share of the sum at this point
     * @param power the total power of the tilt towards this point, which is divided among the prices by their shares
     * @param variance the variance of the sum's logarithm near this point
     */
    record DominatingPoint(List<Double> shares, double power, double variance, double rarity) {
        double[] powers() {
            return shares.stream().mapToDouble(share -> share * power).toArray();
        }
    }

    /** Takes the forward value of each term of the sum, and the covariances of their logarithms. */
    LognormalSum(double[] forwards, double[][] covariances) {
        this.forwards = forwards;
        this.covariances = covariances;
    }

    /**
     * Returns the point that all prices reach by moving together. For a strike below the forward, it is the only one.
     */
    DominatingPoint commonPoint(double strike) {
        double total = Arrays.stream(forwards).sum();
        return converge(Arrays.stream(forwards).map(forward -> forward / total).toArray(), strike);
    }

    /** Returns the common point, and any others that are reached mostly by the move of a single price. */
    List<DominatingPoint> allPoints(double strike) {
        var points = new ArrayList<>(List.of(commonPoint(strike)));
        boolean far = points.getFirst().power() > 0 && points.getFirst().rarity() > 1;
        for (int alone = 0; alone < forwards.length && far; alone++) {
            var shares = new double[forwards.length];
            shares[alone] = 1;
            DominatingPoint point = converge(shares, strike);
            if (point.power() > 0 && points.stream().noneMatch(other -> distance(point, other) < SAME_POINT)) {
                points.add(point);
            }
        }
        return points;
    }

    private static double distance(DominatingPoint one, DominatingPoint other) {
        return IntStream.range(0, one.shares().size())
                .mapToDouble(i -> Math.abs(one.shares().get(i) - other.shares().get(i)))
                .sum();
    }

    /**
     * Refines the shares by fixed-point iteration. Near given shares, the sum's logarithm is linear in the log prices.
     * The likeliest point of that linear problem is known, and gives better shares.
     */
    private DominatingPoint converge(double[] shares, double strike) {
        int count = shares.length;
        var sumCovariances = new double[count];
        var next = new double[count];
        for (int round = 0; ; round++) {
            double variance = 0;
            double gap = 0;
            for (int i = 0; i < count; i++) {
                sumCovariances[i] = 0;
                for (int j = 0; j < count; j++) {
                    sumCovariances[i] += covariances[i][j] * shares[j];
                }
                if (shares[i] > 0) {
                    variance += shares[i] * sumCovariances[i];
                    gap += shares[i]
                            * (ScaledMarket.logReturn(strike * shares[i], forwards[i]) + covariances[i][i] / 2);
                }
            }
            variance = Math.max(variance, LognormalDynamics.MIN_VARIANCE);
            double power = gap / variance;
            double total = 0;
            for (int i = 0; i < count; i++) {
                double logReturn = Math.clamp(power * sumCovariances[i] - covariances[i][i] / 2, -200, 200);
                next[i] = forwards[i] * StrictMath.exp(logReturn);
                total += next[i];
            }
            double change = 0;
            for (int i = 0; i < count; i++) {
                change = Math.max(change, Math.abs(next[i] / total - shares[i]));
            }
            if (change < CONVERGED || round == MAX_ROUNDS) {
                return new DominatingPoint(Arrays.stream(shares).boxed().toList(), power, variance, gap * power / 2);
            }
            // Far below the forward a full step would overshoot, so the step is damped.
            double step = 1 / (1 + Math.max(0, -gap) + round / 8.0);
            for (int i = 0; i < count; i++) {
                shares[i] += step * (next[i] / total - shares[i]);
            }
        }
    }
}

package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.LognormalDynamics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A sum of lognormal prices, such as a basket or an average, and the likeliest ways in which it meets a strike. */
final class LognormalSum {
    private static final int MAX_ROUNDS = 200;

    /** A way is found when no share changes by more than this. Ways whose shares differ by under a tenth are one. */
    private static final double CONVERGED = 1e-4;

    private static final double SAME_POINT = 0.1;

    private final double[] forwards;
    private final double[][] covariances;

    /**
     * A point at which the sum is the strike, and which is likelier than those around it.
     *
     * @param shares of each price in the sum there
     * @param power the tilt's, which the prices share likewise
     * @param variance of the sum's logarithm there
     */
    record DominatingPoint(List<Double> shares, double power, double variance, double rarity) {
        double[] powers() {
            return shares.stream().mapToDouble(share -> share * power).toArray();
        }
    }

    /** With the covariances of the logarithms. */
    LognormalSum(double[] forwards, double[][] covariances) {
        this.forwards = forwards;
        this.covariances = covariances;
    }

    /** The way that all prices take together. Below the forward there is no other. */
    DominatingPoint commonPoint(double strike) {
        double total = Arrays.stream(forwards).sum();
        return converge(Arrays.stream(forwards).map(forward -> forward / total).toArray(), strike);
    }

    /** That way, and the other ones on which one price goes most of the distance alone. */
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

    /** Near given shares the sum's logarithm is linear in the prices', so its way is known, and gives better shares. */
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
            // Far below the forward a whole step would overshoot.
            double step = 1 / (1 + Math.max(0, -gap) + round / 8.0);
            for (int i = 0; i < count; i++) {
                shares[i] += step * (next[i] / total - shares[i]);
            }
        }
    }
}

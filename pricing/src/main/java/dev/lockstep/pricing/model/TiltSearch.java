package dev.lockstep.pricing.model;

import java.util.Arrays;

/**
 * Searches for the tilt that makes given moves typical. That tilt maximises the moves' rarity, which is a concave
 * function of the powers.
 */
final class TiltSearch {
    /** A line search covers this many standard deviations in each direction. */
    private static final double RANGE = 1000;

    private static final int ROUNDS = 45;

    private final Dynamics dynamics;
    private final double base;
    private final double[] ends;
    private final double[] moves;

    TiltSearch(Dynamics dynamics, double base, double[] ends, double[] moves) {
        this.dynamics = dynamics;
        this.base = base;
        this.ends = ends;
        this.moves = moves;
    }

    /**
     * Searches in the direction of the Black-Scholes solution. With two periods, it then adjusts each power separately.
     */
    Tilt find() {
        Tilt guess = dynamics.lognormal().toward(base, ends, moves);
        var powers = new double[ends.length];
        var direction = new double[ends.length];
        Arrays.fill(powers, base);
        Arrays.setAll(direction, period -> guess.powers[period][0] - base);
        powers = along(powers, direction);
        for (int pass = 0; pass < 4 && ends.length == 2 && !Double.isNaN(moves[0] + moves[1]); pass++) {
            powers = along(powers, new double[] {pass % 2, 1 - pass % 2});
        }
        return Tilt.ofPeriods(ends, powers, Math.max(0, rarity(powers)));
    }

    private double rarity(double[] powers) {
        double rarity = -dynamics.logMoment(Tilt.ofPeriods(ends, powers, 0)).value();
        for (int period = 0; period < ends.length; period++) {
            rarity += Double.isNaN(moves[period]) ? 0 : (powers[period] - base) * moves[period];
        }
        return rarity;
    }

    /** Finds the maximum along a line, by ternary search. */
    private double[] along(double[] from, double[] direction) {
        double variance = LognormalDynamics.MIN_VARIANCE;
        for (int period = 0; period < ends.length; period++) {
            double years = ends[period] - (period == 0 ? 0 : ends[period - 1]);
            variance +=
                    direction[period] * direction[period] * dynamics.lognormal().variance() * years;
        }
        double high = RANGE / Math.sqrt(variance);
        double low = -high;
        double[] best = from;
        double bestRarity = rarity(from);
        for (int round = 0; round < ROUNDS; round++) {
            double left = (2 * low + high) / 3;
            double right = (low + 2 * high) / 3;
            double atLeft = rarity(moved(from, direction, left));
            double atRight = rarity(moved(from, direction, right));
            if (Math.max(atLeft, atRight) > bestRarity) {
                bestRarity = Math.max(atLeft, atRight);
                best = moved(from, direction, atLeft > atRight ? left : right);
            }
            // If neither point can be simulated, the maximum lies on the side of the starting point.
            if (atLeft == atRight ? left + right > 0 : atLeft > atRight) {
                high = right;
            } else {
                low = left;
            }
        }
        return best;
    }

    private static double[] moved(double[] from, double[] direction, double distance) {
        var powers = new double[from.length];
        Arrays.setAll(powers, period -> from[period] + distance * direction[period]);
        return powers;
    }
}

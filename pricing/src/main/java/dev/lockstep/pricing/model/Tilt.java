package dev.lockstep.pricing.model;

import java.util.Arrays;

/**
 * An exponential tilt, which is a change of measure for importance sampling. It multiplies a path's probability in
 * proportion to exp(Σ power × move). A <i>move</i> is the change of an asset's
 * {@linkplain PathState#logReturn log return} over one period of the option's life, and the <i>powers</i> are the
 * tilting parameters.
 *
 * <p>A power of 0 throughout leaves the model as it is, and a power of 1 takes the asset as the numeraire. A tilt has
 * several periods or several assets, but not both.
 */
public final class Tilt {
    /** The time at which each period ends, in years. */
    final double[] ends;

    /** The powers, indexed by period and then by asset. */
    final double[][] powers;

    private final double rarity;

    private Tilt(double[] ends, double[][] powers, double rarity) {
        this.ends = ends;
        this.powers = powers;
        this.rarity = rarity;
    }

    /** Creates a tilt of one asset. Each period must end at a date, and the last at maturity. */
    public static Tilt ofPeriods(double[] ends, double[] powers, double rarity) {
        return new Tilt(
                ends.clone(),
                Arrays.stream(powers).mapToObj(power -> new double[] {power}).toArray(double[][]::new),
                rarity);
    }

    /** Creates a tilt that has one power for each asset, all the way to maturity. */
    public static Tilt ofAssets(double maturity, double[] powers, double rarity) {
        return new Tilt(new double[] {maturity}, new double[][] {powers.clone()}, rarity);
    }

    /**
     * Returns how rare the tilt's typical paths are without it, as minus the logarithm of their probability. A path
     * that is d standard deviations out has a rarity of d²/2.
     */
    public double rarity() {
        return rarity;
    }

    /**
     * Returns the sum of the first period's powers. The tilt's paths get likelier roughly as the spots to this power.
     */
    public double firstPower() {
        return Arrays.stream(powers[0]).sum();
    }

    /** Returns an asset's power in each of the intervals that end at the given number of evenly spaced dates. */
    double[] powersByDate(int asset, int dates) {
        var byDate = new double[dates];
        int period = 0;
        for (int date = 0; date < dates; date++) {
            while (period < ends.length - 1 && ends[period] < ends[ends.length - 1] * (date + 0.5) / dates) {
                period++;
            }
            byDate[date] = powers[period][asset];
        }
        return byDate;
    }

    double years(int period) {
        return ends[period] - (period == 0 ? 0 : ends[period - 1]);
    }
}

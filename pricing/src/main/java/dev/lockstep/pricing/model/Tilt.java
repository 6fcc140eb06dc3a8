package dev.lockstep.pricing.model;

import java.util.Arrays;

/**
 * A change of measure for importance sampling. It makes a path likelier in proportion to exp(Σ power × move), where a move
 * is the change of an asset's {@linkplain PathState#logReturn position} over one leg of the option's life.
 *
 * <p>A power of 0 throughout leaves the model as it is, and a power of 1 takes the asset as the numeraire. A tilt has
 * several legs or several assets, but not both.
 */
public final class Tilt {
    /** When each leg ends, in years. */
    final double[] ends;

    /** By leg, and then by asset. */
    final double[][] powers;

    private final double rarity;

    private Tilt(double[] ends, double[][] powers, double rarity) {
        this.ends = ends;
        this.powers = powers;
        this.rarity = rarity;
    }

    /** Of one asset. Legs end at dates, and the last at maturity. */
    public static Tilt ofPeriods(double[] ends, double[] powers, double rarity) {
        return new Tilt(
                ends.clone(),
                Arrays.stream(powers).mapToObj(power -> new double[] {power}).toArray(double[][]::new),
                rarity);
    }

    /** With one power for each asset, all the way to maturity. */
    public static Tilt ofAssets(double maturity, double[] powers, double rarity) {
        return new Tilt(new double[] {maturity}, new double[][] {powers.clone()}, rarity);
    }

    /** Minus the logarithm of the chance of the paths that it makes typical: d²/2 for d standard deviations. */
    public double rarity() {
        return rarity;
    }

    /** The sum of the first leg's powers. The chance of its paths grows about as the spots to this power. */
    public double firstPower() {
        return Arrays.stream(powers[0]).sum();
    }

    /** An asset's power up to each of so many even dates. */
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

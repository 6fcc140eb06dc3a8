package dev.lockstep.random.distribution;

/** Computes the normal quantile for the tables. It uses {@link StrictMath}, so every machine gets the same tables. */
final class NormalQuantile {
    private static final double ROOT_TWO_PI = StrictMath.sqrt(2 * Math.PI);
    private static final int NEWTON_STEPS = 6;
    private static final int SERIES_TERMS = 20;

    /** Above this probability, which is about 0.9 deviations from the mean, a power series is the more accurate. */
    private static final double CENTRAL = 0.1875;

    private NormalQuantile() {}

    /** The quantile of a probability of at most a half, by Newton's method. */
    static double of(double probability) {
        return probability > CENTRAL ? -fromCentre(0.5 - probability) : -fromTail(StrictMath.log(probability));
    }

    /** The density at z. */
    static double density(double z) {
        return StrictMath.exp(-z * z / 2) / ROOT_TWO_PI;
    }

    /** Finds the z that has a given probability between 0 and z. */
    private static double fromCentre(double area) {
        double z = area * ROOT_TWO_PI;
        for (int step = 0; step < NEWTON_STEPS; step++) {
            double series = 0;
            for (int n = SERIES_TERMS; n >= 0; n--) {
                series = 1 + series * z * z / (2 * n + 3);
            }
            z += area / density(z) - z * series;
        }
        return z;
    }

    /** Finds the z that has a given logarithm of the probability beyond it. */
    private static double fromTail(double logTail) {
        double z = StrictMath.sqrt(-2 * logTail - 2);
        for (int step = 0; step < NEWTON_STEPS; step++) {
            double ratio = millsRatio(z);
            z += (StrictMath.log(ratio / ROOT_TWO_PI) - z * z / 2 - logTail) * ratio;
        }
        return z;
    }

    /** The tail beyond z divided by the density at z, by a continued fraction that converges the faster the larger z is. */
    private static double millsRatio(double z) {
        double value = 0;
        for (int n = 16 + (int) (400 / (z * z)); n > 0; n--) {
            value = n / (z + value);
        }
        return 1 / (z + value);
    }
}

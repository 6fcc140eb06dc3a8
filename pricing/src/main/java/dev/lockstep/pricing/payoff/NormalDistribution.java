package dev.lockstep.pricing.payoff;

/** Computes the standard normal distribution, with the same bits on every machine. */
final class NormalDistribution {
    /** Beyond this point, the continued fraction converges within {@link #TERMS} terms. */
    private static final double TAIL = 3;

    private static final int TERMS = 80;

    private NormalDistribution() {}

    /** Returns the probability of a value below x. It stays precise far into the lower tail. */
    static double below(double x) {
        double density = density(x);
        if (Math.abs(x) < TAIL) {
            double sum = 0;
            double term = x;
            for (int odd = 3; sum + term != sum; odd += 2) {
                sum += term;
                term *= x * x / odd;
            }
            return 0.5 + sum * density;
        }
        return x < 0 ? density / hazard(-x) : 1 - density / hazard(x);
    }

    /** Returns the hazard rate: the density at x divided by the probability of a value above x. */
    static double hazard(double x) {
        if (x < TAIL) {
            return density(x) / below(-x);
        }
        double fraction = x;
        for (int term = TERMS; term > 0; term--) {
            fraction = x + term / fraction;
        }
        return fraction;
    }

    private static double density(double x) {
        return StrictMath.exp(-x * x / 2) / Math.sqrt(2 * Math.PI);
    }
}

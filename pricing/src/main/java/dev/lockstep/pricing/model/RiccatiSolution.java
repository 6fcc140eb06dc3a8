package dev.lockstep.pricing.model;

import dev.lockstep.pricing.Heston;

/**
 * The solution of Heston's Riccati equation at some time before maturity. If the variance at that time is v, the mean
 * of exp(Σ power × move) over the rest of the path is exp(kappa × theta × integral + slope × v).
 */
record RiccatiSolution(double slope, double integral) {
    static final RiccatiSolution AT_MATURITY = new RiccatiSolution(0, 0);

    private static final RiccatiSolution EXPLODED =
            new RiccatiSolution(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

    /**
     * If the quadratic term has less effect than this, the closed form loses precision, and the linear solution is
     * used.
     */
    private static final double NEARLY_LINEAR = 1e-7;

    /**
     * Returns the solution the given time earlier, for a power that is constant in between. The equation is slope' =
     * square × slope² + linear × slope + free.
     */
    RiccatiSolution earlier(Heston model, double power, double years) {
        double square = model.xi() * model.xi() / 2;
        double linear = model.rho() * model.xi() * power - model.kappa();
        double free = power * (power - 1) / 2;
        if (!Double.isFinite(slope) || (slope == 0 && free == 0)) {
            return this;
        }
        double discriminant = linear * linear / 4 - free * square;
        double angle = Math.sqrt(Math.abs(discriminant)) * years;
        // For real roots these are cosh and sinh, both divided by e^angle so that they cannot overflow.
        double even = discriminant < 0 ? StrictMath.cos(angle) : (1 + StrictMath.exp(-2 * angle)) / 2;
        double odd = years * (discriminant < 0 ? StrictMath.sin(angle) / angle : meanGrowth(-2 * angle));
        double divisor = even - (square * slope + linear / 2) * odd;
        if (!(divisor > 0) || (discriminant < 0 && angle >= Math.PI)) {
            return EXPLODED;
        }
        double next = (slope * even + (free + linear * slope / 2) * odd) / divisor;
        double added = square * Math.max(Math.abs(slope), Math.abs(next)) * years < NEARLY_LINEAR
                ? years * (slope * meanGrowth(linear * years) + free * years * meanOfMeanGrowth(linear * years))
                : -(StrictMath.log(divisor) + (discriminant < 0 ? 0 : angle) + linear * years / 2) / square;
        return new RiccatiSolution(next, integral + added);
    }

    /** Returns (e^x - 1) / x. */
    static double meanGrowth(double x) {
        return x == 0 ? 1 : StrictMath.expm1(x) / x;
    }

    /** Returns (e^x - 1 - x) / x². */
    static double meanOfMeanGrowth(double x) {
        return Math.abs(x) < 1e-5 ? 0.5 + x / 6 : (meanGrowth(x) - 1) / x;
    }
}

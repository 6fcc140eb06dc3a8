package dev.lockstep.pricing.portfolio;

import dev.lockstep.pricing.PortfolioColumn;

/** The kinds of number that a cell can hold. They differ in how percentages are treated. */
enum NumberKind {
    /** An amount may not be a percentage: a strike of 105% would be read as 1.05, not as a share of the spot. */
    AMOUNT(Double.POSITIVE_INFINITY),
    FRACTION(Double.POSITIVE_INFINITY),
    VOLATILITY(5),
    RATE(1);

    private final double minAmbiguous;

    NumberKind(double minAmbiguous) {
        this.minAmbiguous = minAmbiguous;
    }

    static NumberKind of(PortfolioColumn column) {
        return switch (column) {
            case SPOT, STRIKE, MATURITY, DATES, BARRIER, KAPPA -> AMOUNT;
            case CORRELATION, V0, THETA, XI, RHO -> FRACTION;
            case VOLATILITY -> VOLATILITY;
            case RATE, DIVIDEND -> RATE;
            case PRODUCT, TYPE, BARRIER_TYPE, MODEL, ID ->
                throw new IllegalArgumentException(column + " holds no numbers");
        };
    }

    /** Returns whether a number without a percent sign is so large that the sign was probably forgotten. */
    boolean isAmbiguous(double value) {
        return Math.abs(value) >= minAmbiguous;
    }
}

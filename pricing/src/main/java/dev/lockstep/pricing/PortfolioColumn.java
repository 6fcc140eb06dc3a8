package dev.lockstep.pricing;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The columns of a portfolio file that have a meaning. Later releases may add columns. */
public enum PortfolioColumn {
    PRODUCT,
    TYPE,
    SPOT,
    STRIKE,
    MATURITY,
    VOLATILITY,
    RATE,
    DIVIDEND,
    CORRELATION,
    DATES,
    BARRIER,
    BARRIER_TYPE,
    MODEL,
    V0,
    KAPPA,
    THETA,
    XI,
    RHO,
    ID;

    private final String title = name().toLowerCase(Locale.ROOT);

    /** Finds the column that has exactly this {@link #title}. */
    public static Optional<PortfolioColumn> named(String title) {
        return Arrays.stream(values())
                .filter(column -> column.title.equals(title))
                .findFirst();
    }

    /** Returns the column's name in a header, such as {@code barrier_type}. */
    public String title() {
        return title;
    }

    /** Returns whether the column's cells hold numbers rather than names. */
    public boolean isNumeric() {
        return switch (this) {
            case PRODUCT, TYPE, BARRIER_TYPE, MODEL, ID -> false;
            default -> true;
        };
    }
}

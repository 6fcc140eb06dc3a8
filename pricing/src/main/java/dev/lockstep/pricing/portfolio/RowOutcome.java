package dev.lockstep.pricing.portfolio;

import dev.lockstep.pricing.Valuation;

/** The result of one row: a valuation, or the reason why it has none. */
public sealed interface RowOutcome {
    /** The outcome of a row that was unfinished when the pricing was cancelled. */
    Unpriced INTERRUPTED = new Unpriced("interrupted");

    record Priced(Valuation valuation) implements RowOutcome {}

    record Unpriced(String error) implements RowOutcome {}
}

package dev.lockstep.pricing.portfolio;

import dev.lockstep.pricing.Valuation;

/** What became of a row. */
public sealed interface RowOutcome {
    /** For the rows that Ctrl-C left unfinished. */
    Unpriced INTERRUPTED = new Unpriced("interrupted");

    record Priced(Valuation valuation) implements RowOutcome {}

    record Unpriced(String error) implements RowOutcome {}
}

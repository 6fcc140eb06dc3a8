package dev.lockstep.cli.price;

import dev.lockstep.pricing.Valuation;

/** What became of a row. */
sealed interface Outcome {
    /** For the rows that Ctrl-C left unfinished. */
    Unpriced INTERRUPTED = new Unpriced("interrupted");

    record Priced(Valuation valuation) implements Outcome {}

    record Unpriced(String error) implements Outcome {}
}

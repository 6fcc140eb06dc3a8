package dev.lockstep.pricing;

import dev.lockstep.pricing.portfolio.PortfolioTable;
import dev.lockstep.pricing.portfolio.RowOutcome;
import java.util.Optional;

/** One row of a {@link PricedPortfolio}. It has either a valuation or an error. */
public final class PricedRow {
    private final PortfolioTable table;
    private final int index;
    private final RowOutcome outcome;

    PricedRow(PortfolioTable table, int index, RowOutcome outcome) {
        this.table = table;
        this.index = index;
        this.outcome = outcome;
    }

    /** Returns the row's {@code id} cell or, if that is empty, the row's number counted from 1. */
    public String id() {
        return table.id(index);
    }

    /** Returns the text of a cell as it was written, or the default value that filled it, or else the empty string. */
    public String text(PortfolioColumn column) {
        return table.text(index, column);
    }

    public Optional<Valuation> valuation() {
        return outcome instanceof RowOutcome.Priced(Valuation valuation) ? Optional.of(valuation) : Optional.empty();
    }

    /** Returns why the row has no valuation, such as "line 7, column strike: a number is missing" or "interrupted". */
    public Optional<String> error() {
        return outcome instanceof RowOutcome.Unpriced(String error) ? Optional.of(error) : Optional.empty();
    }

    /** Returns whether the pricing was cancelled before this row was finished. */
    public boolean interrupted() {
        return outcome.equals(RowOutcome.INTERRUPTED);
    }
}

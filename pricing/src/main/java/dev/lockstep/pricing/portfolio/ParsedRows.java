package dev.lockstep.pricing.portfolio;

import dev.lockstep.pricing.InvalidOptionException;
import dev.lockstep.pricing.Option;
import dev.lockstep.pricing.PortfolioColumn;
import dev.lockstep.pricing.PortfolioOptions;
import dev.lockstep.pricing.Valuation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Parses each row of a portfolio into an option or an error, and maps a pricer's results back to the rows. */
public final class ParsedRows {
    /** A mistake in the header spoils every row, and the results name each row anyway, so only a few are reported. */
    private static final int MAX_DIAGNOSTICS = 10;

    private final PortfolioTable table;
    private final PortfolioOptions settings;
    private final List<Option> options = new ArrayList<>();
    private final List<Integer> rowOfOption = new ArrayList<>();

    /** The outcomes before any pricing: an error for each invalid row, and "interrupted" for the others. */
    private final Outcomes initial;

    /** Parses the rows, and reports invalid ones at once, so that a user need not wait for a long run first. */
    public ParsedRows(PortfolioTable table, PortfolioOptions settings) {
        this.table = table;
        this.settings = settings;
        this.initial = new Outcomes(Collections.nCopies(table.rows().size(), RowOutcome.INTERRUPTED), 0);
        for (int index = 0; index < table.rows().size(); index++) {
            parse(index);
        }
    }

    private void parse(int index) {
        OptionRow row = table.rows().get(index);
        Optional<String> fault = row.fault().or(row::unusedColumn);
        if (fault.isPresent()) {
            initial.refuse(index, fault.get());
            return;
        }
        try {
            options.add(OptionParser.parse(row));
            rowOfOption.add(index);
        } catch (InvalidOptionException e) {
            initial.refuse(index, describe(row, e));
        }
    }

    /** Says where the cause of a failure was given: in a column, or in a setting of the pricer. */
    private String describe(OptionRow row, InvalidOptionException failure) {
        String cause = String.valueOf(failure.getMessage());
        return PortfolioColumn.named(failure.term())
                .map(term -> row.describe(term, cause))
                .orElseGet(() -> row.describe(settings.settingNames().apply(failure.term()) + ": " + cause));
    }

    /** Returns the options of the valid rows. */
    public List<Option> options() {
        return Collections.unmodifiableList(options);
    }

    /** Returns the errors of the invalid rows. */
    public List<String> errors() {
        var errors = new ArrayList<String>();
        for (RowOutcome outcome : initial.byRow) {
            if (outcome instanceof RowOutcome.Unpriced(String error) && !outcome.equals(RowOutcome.INTERRUPTED)) {
                errors.add(error);
            }
        }
        return List.copyOf(errors);
    }

    /** Starts collecting the outcomes of one pricing of {@link #options}. */
    public Outcomes newOutcomes() {
        return new Outcomes(initial.byRow, initial.diagnostics);
    }

    /** The outcome of each row so far. A valid row counts as interrupted until the pricer has reported it. */
    public final class Outcomes {
        private final List<RowOutcome> byRow;
        private int diagnostics;

        private Outcomes(List<? extends RowOutcome> byRow, int diagnostics) {
            this.byRow = new ArrayList<>(byRow);
            this.diagnostics = diagnostics;
        }

        public void priced(int option, Valuation valuation) {
            int index = rowOfOption.get(option);
            byRow.set(index, new RowOutcome.Priced(valuation));
            valuation
                    .warning()
                    .ifPresent(warning ->
                            report("warning: " + table.rows().get(index).describe(warning)));
        }

        public void failed(int option, InvalidOptionException failure) {
            int index = rowOfOption.get(option);
            refuse(index, describe(table.rows().get(index), failure));
        }

        public List<RowOutcome> toList() {
            return List.copyOf(byRow);
        }

        private void refuse(int index, String error) {
            byRow.set(index, new RowOutcome.Unpriced(error));
            report(error);
        }

        private void report(String message) {
            if (++diagnostics <= MAX_DIAGNOSTICS) {
                settings.diagnostics().accept(table.name().isEmpty() ? message : table.name() + ": " + message);
            }
        }
    }
}

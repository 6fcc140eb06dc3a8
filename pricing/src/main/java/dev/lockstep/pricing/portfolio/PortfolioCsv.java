package dev.lockstep.pricing.portfolio;

import dev.lockstep.io.table.Column;
import dev.lockstep.io.table.TableWriter;
import dev.lockstep.pricing.Estimate;
import dev.lockstep.pricing.PortfolioColumn;
import dev.lockstep.pricing.PricedQuantity;
import dev.lockstep.pricing.Valuation;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/** Writes a portfolio's rows as CSV, with their results to the right. The output can be read again as a portfolio. */
public final class PortfolioCsv {
    /** A column to the left of the results, and its text in each row. */
    private record Input(String title, IntFunction<String> text) {}

    private final List<RowOutcome> outcomes;
    private final List<PricedQuantity> greeks;
    private final String seed;
    private final PortfolioTable portfolio;
    private final List<String> resultNames = new ArrayList<>();

    /** The number of the file's columns, including those that have cells but no title. */
    private final int width;

    public PortfolioCsv(PortfolioTable portfolio, List<RowOutcome> outcomes, List<PricedQuantity> greeks, String seed) {
        this.portfolio = portfolio;
        this.outcomes = outcomes;
        this.greeks = greeks;
        this.seed = seed;
        this.width = portfolio.rows().stream()
                .filter(optionRow -> optionRow.fault().isEmpty())
                .mapToInt(OptionRow::size)
                .reduce(portfolio.columns().size(), Math::max);
        resultNames.addAll(List.of(PricedQuantity.PRICE.valueName(), PricedQuantity.PRICE.errorName(), "paths"));
        greeks.forEach(greek -> resultNames.addAll(List.of(greek.valueName(), greek.errorName())));
        resultNames.addAll(List.of("seed", "warning", "error"));
    }

    public void writeTo(OutputStream out) throws IOException {
        var csv = new TableWriter(out);
        List<Input> inputs = inputs();
        inputs.forEach(input -> csv.text(input.title()));
        resultNames.forEach(csv::text);
        csv.endRow();
        for (int row = 0; row < outcomes.size(); row++) {
            for (Input input : inputs) {
                csv.text(input.text().apply(row));
            }
            write(outcomes.get(row), csv);
            writeOverflow(portfolio.rows().get(row), csv);
            csv.endRow();
        }
        csv.flush();
    }

    /** Keeps a row that had too many cells too long, so that it is refused again if the output is priced. */
    private void writeOverflow(OptionRow optionRow, TableWriter csv) {
        for (int index = width; index < optionRow.size(); index++) {
            csv.text(optionRow.text(index));
        }
        if (optionRow.fault().isPresent() && optionRow.size() <= width) {
            csv.text("?");
        }
    }

    private void write(RowOutcome outcome, TableWriter csv) {
        switch (outcome) {
            case RowOutcome.Priced(Valuation valuation) -> {
                write(valuation.price(), csv);
                csv.number(valuation.paths());
                greeks.forEach(greek -> write(greek.of(valuation), csv));
                csv.text(seed).text(valuation.warning().orElse("")).text("");
            }
            case RowOutcome.Unpriced(String error) -> {
                for (int i = 1; i < resultNames.size(); i++) {
                    csv.text("");
                }
                csv.text(error);
            }
        }
    }

    private static void write(Estimate estimate, TableWriter csv) {
        csv.number(estimate.value()).number(estimate.standardError());
    }

    private List<Input> inputs() {
        Set<String> names = new HashSet<>();
        portfolio.columns().forEach(column -> names.add(column.name()));
        List<Input> inputs = new ArrayList<>();
        if (!names.contains(PortfolioColumn.ID.title())) {
            inputs.add(known(PortfolioColumn.ID));
        }
        for (Column column : portfolio.columns()) {
            Optional<PortfolioColumn> term = PortfolioColumn.named(column.name());
            inputs.add(term.isPresent() ? known(term.get()) : carried(freeTitle(column, names), column.index()));
        }
        for (int index = portfolio.columns().size(); index < width; index++) {
            inputs.add(carried("", index));
        }
        for (PortfolioColumn term : portfolio.defaulted()) {
            if (term != PortfolioColumn.ID && !names.contains(term.title())) {
                inputs.add(known(term));
            }
        }
        return inputs;
    }

    private Input known(PortfolioColumn term) {
        return new Input(
                term.title(),
                term == PortfolioColumn.ID
                        ? portfolio::id
                        : row -> portfolio.rows().get(row).cell(term).normalised());
    }

    private Input carried(String title, int index) {
        return new Input(title, row -> portfolio.rows().get(row).text(index));
    }

    /**
     * Returns the column's own title, unless a result has that name. Then it makes a new one, and adds it to
     * {@code taken}.
     */
    private String freeTitle(Column column, Set<String> taken) {
        // The Greeks of an earlier run are renamed too, so that they cannot be mistaken for this run's.
        String error = column.name().replaceFirst("(_standard_error)?$", "_standard_error");
        boolean earlierGreek = error.matches("(delta|gamma|vega)_standard_error") && taken.contains(error);
        if (!resultNames.contains(column.name()) && !earlierGreek) {
            return column.title();
        }
        String name = "input_" + column.name();
        while (!taken.add(name)) {
            name = "input_" + name;
        }
        return name;
    }
}

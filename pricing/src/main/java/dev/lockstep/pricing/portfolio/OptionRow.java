package dev.lockstep.pricing.portfolio;

import dev.lockstep.io.table.Column;
import dev.lockstep.io.table.Numbers;
import dev.lockstep.io.table.Row;
import dev.lockstep.io.table.TableReader;
import dev.lockstep.pricing.PortfolioColumn;
import dev.lockstep.pricing.Product;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** One option as the user wrote it, either as a row of a file or as default values alone. */
sealed interface OptionRow {
    TermCell cell(PortfolioColumn term);

    /**
     * Returns whether the row's product and model use a term. An unknown product counts as using all product terms,
     * since the row fails anyway.
     */
    default boolean uses(PortfolioColumn term) {
        return switch (term) {
            case STRIKE, DATES, BARRIER, BARRIER_TYPE ->
                Arrays.stream(Product.values())
                        .filter(product -> cell(PortfolioColumn.PRODUCT).spells(product.toString()))
                        .allMatch(product -> product.terms().contains(term.title()));
            case CORRELATION -> Numbers.items(cell(PortfolioColumn.SPOT).text()).size() > 1;
            case VOLATILITY -> !cell(PortfolioColumn.MODEL).spells("heston");
            case V0, KAPPA, THETA, XI, RHO -> cell(PortfolioColumn.MODEL).spells("heston");
            default -> true;
        };
    }

    /** Returns the text in the file's column with the given index. */
    String text(int index);

    /** Returns how many of the file's columns the row spans. */
    int size();

    /** Returns a message that says where a term was given, and what is wrong with it. */
    String describe(PortfolioColumn term, String cause);

    /** Returns a message that says where the row is, and what is wrong with it. */
    String describe(String cause);

    /** Returns an error if none of the row's cells can be trusted, because it has more cells than the header. */
    Optional<String> fault();

    /** Returns an error if the row gives a contract term in a column that no product reads. */
    default Optional<String> unusedColumn() {
        return Optional.empty();
    }

    /** A row that consists of the default values alone. */
    record DefaultsRow(Map<PortfolioColumn, String> values, UnaryOperator<String> names) implements OptionRow {
        /** Returns what messages call a column's default value. */
        String name(PortfolioColumn term) {
            return names.apply(term.title());
        }

        @Override
        public TermCell cell(PortfolioColumn term) {
            return new TermCell(term, values.getOrDefault(term, ""), Numbers.standalone());
        }

        @Override
        public String text(int index) {
            return "";
        }

        @Override
        public int size() {
            return 0;
        }

        @Override
        public String describe(PortfolioColumn term, String cause) {
            return name(term) + ": " + cause;
        }

        @Override
        public String describe(String cause) {
            return cause;
        }

        @Override
        public Optional<String> fault() {
            return Optional.empty();
        }
    }

    /** A row of a file. Default values fill its empty cells for the terms that it uses. */
    record FileRow(TableReader table, Row cells, DefaultsRow defaults, UnusedColumns unused) implements OptionRow {
        @Override
        public TermCell cell(PortfolioColumn term) {
            return usesDefault(term) ? defaults.cell(term) : new TermCell(term, own(term), table.numbers());
        }

        /** Returns whether a default value supplies a term of this row. */
        boolean usesDefault(PortfolioColumn term) {
            return !defaults.cell(term).isEmpty() && own(term).isEmpty() && uses(term);
        }

        /** Returns the file's own text for a term, ignoring any default. */
        String own(PortfolioColumn term) {
            return table.column(term.title())
                    .map(Column::index)
                    .map(cells::text)
                    .orElse("");
        }

        @Override
        public String text(int index) {
            return cells.text(index);
        }

        @Override
        public int size() {
            return cells.size();
        }

        @Override
        public String describe(PortfolioColumn term, String cause) {
            boolean fromDefault = usesDefault(term);
            boolean absent = !fromDefault && table.column(term.title()).isEmpty();
            return "line " + cells.line() + ", column " + term.title()
                    + (fromDefault ? " (from " + defaults.name(term) + ")" : "") + ": " + cause
                    + (absent ? "; add the column, or give " + defaults.name(term) : "");
        }

        @Override
        public String describe(String cause) {
            return "line " + cells.line() + ": " + cause;
        }

        @Override
        public Optional<String> fault() {
            return cells.overflow().map(this::describe);
        }

        @Override
        public Optional<String> unusedColumn() {
            return unused.fault(this);
        }
    }
}

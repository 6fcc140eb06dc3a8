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

/** One option as the user wrote it. */
sealed interface OptionRow {
    TermCell cell(PortfolioColumn term);

    /**
     * Whether the entry's product and model read a term. An unknown product counts as reading all of its terms, since the
     * entry fails for that.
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

    /** The text in a column of the file, by its place. */
    String text(int index);

    /** How many of the file's columns the entry reaches over. */
    int size();

    /** A message that says where a term is written, and what is wrong with it. */
    String describe(PortfolioColumn term, String cause);

    /** A message that says where the entry is written, and what is wrong with it. */
    String describe(String cause);

    /** Why no cell can be trusted, if that is so. */
    Optional<String> fault();

    /** Why a column that is not a term's fails the entry, if one does. */
    default Optional<String> unusedColumn() {
        return Optional.empty();
    }

    /** An option given by flags alone. */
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

    /** A row of a file, whose gaps the flags fill where it uses their terms. */
    record FileRow(TableReader table, Row cells, DefaultsRow defaults, UnusedColumns unused) implements OptionRow {
        @Override
        public TermCell cell(PortfolioColumn term) {
            return usesDefault(term) ? defaults.cell(term) : new TermCell(term, own(term), table.numbers());
        }

        /** Whether a flag gives the row's term. */
        boolean usesDefault(PortfolioColumn term) {
            return !defaults.cell(term).isEmpty() && own(term).isEmpty() && uses(term);
        }

        /** The row's own text for a term. */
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

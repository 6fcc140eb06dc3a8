package dev.lockstep.pricing.portfolio;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import dev.lockstep.io.table.Column;
import dev.lockstep.io.table.Numbers;
import dev.lockstep.io.table.Row;
import dev.lockstep.io.table.TableReader;
import dev.lockstep.io.table.ThousandsGrouping;
import dev.lockstep.pricing.PortfolioColumn;
import dev.lockstep.pricing.PortfolioOptions;
import dev.lockstep.runtime.host.HostMemory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Holds the rows of a portfolio as the user wrote them, before any cell is parsed. */
public final class PortfolioTable {
    /** The maximum number of rows, which is as many as a spreadsheet has. */
    public static final int MAX_ROWS = 1 << 20;

    /**
     * Roughly the heap that a row takes with its option and result. It is checked early, as a nearly full heap
     * thrashes.
     */
    private static final int ROW_BYTES = 700;

    private static final int CELL_BYTES = 48;
    private static final int ROWS_BETWEEN_CHECKS = 1024;

    private static final List<String> TITLES =
            Arrays.stream(PortfolioColumn.values()).map(PortfolioColumn::title).toList();

    private final String name;
    private final List<Column> columns;
    private final Set<PortfolioColumn> defaulted;
    private final List<OptionRow> rows;
    private final List<String> warnings;

    private PortfolioTable(
            String name,
            List<Column> columns,
            Set<PortfolioColumn> defaulted,
            List<? extends OptionRow> rows,
            List<String> warnings) {
        this.name = name;
        this.columns = columns;
        this.defaulted = defaulted;
        this.rows = List.copyOf(rows);
        this.warnings = List.copyOf(warnings);
    }

    /** Creates a table without a file, whose only row consists of the default values. */
    public static PortfolioTable ofDefaults(PortfolioOptions options) {
        var row = new OptionRow.DefaultsRow(options.defaults(), options.settingNames());
        return new PortfolioTable("", List.of(), options.defaults().keySet(), List.of(row), List.of());
    }

    /**
     * Reads all rows before any number is parsed. A decimal mark late in the file then causes only the cells that it
     * makes ambiguous to be refused.
     */
    public static PortfolioTable read(TextInput input, PortfolioOptions options) throws IOException {
        var table = TableReader.of(
                input,
                TITLES,
                name -> PortfolioColumn.named(name)
                        .filter(PortfolioColumn::isNumeric)
                        .isPresent(),
                ThousandsGrouping.COMMON);
        var defaultsRow = new OptionRow.DefaultsRow(options.defaults(), options.settingNames());
        var unused = new UnusedColumns(table);
        List<OptionRow.FileRow> rows = new ArrayList<>();
        long bytes = 0;
        for (Row row = table.next(); row != null; row = table.next()) {
            if (rows.size() == MAX_ROWS) {
                throw new ContentException(
                        input.name(), row.line(), "there are more than " + MAX_ROWS + " rows; split the portfolio");
            }
            bytes += ROW_BYTES + (long) CELL_BYTES * row.size();
            if (rows.size() % ROWS_BETWEEN_CHECKS == 0) {
                HostMemory.requireHeap("a portfolio of over " + rows.size() + " rows", bytes);
            }
            rows.add(new OptionRow.FileRow(table, row, defaultsRow, unused));
        }
        if (rows.isEmpty()) {
            throw new ContentException(input.name(), table.headerLine(), "there are no rows under the header");
        }
        var warnings = new ArrayList<String>();
        warnOfMisspeltColumns(table, warnings::add);
        for (PortfolioColumn term : options.defaults().keySet()) {
            if (rows.stream().noneMatch(row -> row.usesDefault(term))) {
                warnings.add(defaultsRow.name(term)
                        + " changes nothing: it fills empty cells, and no row that uses it has one");
            }
        }
        return new PortfolioTable(
                input.name(), table.columns(), options.defaults().keySet(), rows, warnings);
    }

    /** Returns the file's name, or the empty string if there is no file. */
    String name() {
        return name;
    }

    /** Returns the columns in the file's header. */
    List<Column> columns() {
        return columns;
    }

    /** Returns the columns that have a default value. */
    Set<PortfolioColumn> defaulted() {
        return defaulted;
    }

    List<OptionRow> rows() {
        return rows;
    }

    public List<String> warnings() {
        return warnings;
    }

    public String text(int index, PortfolioColumn column) {
        return rows.get(index).cell(column).text();
    }

    /** Returns a row's id or, if it has none, its number counted from 1. */
    public String id(int index) {
        TermCell id = rows.get(index).cell(PortfolioColumn.ID);
        return id.isEmpty() ? Integer.toString(index + 1) : id.text();
    }

    private static void warnOfMisspeltColumns(TableReader table, Consumer<String> warnings) {
        for (Column column : table.columns()) {
            if (!TITLES.contains(column.name())) {
                TITLES.stream()
                        .filter(known -> table.column(known).isEmpty() && SimilarNames.isMeantAs(column.name(), known))
                        .findFirst()
                        .ifPresent(known -> warnings.accept(table.name() + ": column " + Numbers.quote(column.title())
                                + " is not used; did you mean '" + known + "'?"));
            }
        }
    }
}

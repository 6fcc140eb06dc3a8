package dev.lockstep.io.table;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Streams the rows of a CSV table, with commas, semicolons or tabs, under a header that may have titles above it.
 *
 * {@snippet :
 * try (var input = TextInput.open(file)) {
 *     var table = TableReader.of(input, List.of("x", "y"), name -> true,  ThousandsGrouping.RARE);
 *     Column x = table.column("x").orElseThrow();
 *     for (Row row = table.next(); row != null; row = table.next()) {
 *         sum += row.number(x);
 *     }
 * }
 * }
 *
 * <p>Memory does not grow with the number of rows, which has no limit. Whether a number is {@linkplain Numbers
 * ambiguous} is judged by the rows returned so far, and by at least the first {@link #LOOKAHEAD} characters. If a later
 * row makes a number ambiguous that has been read, the table is refused there.
 */
public final class TableReader {
    /** The maximum number of columns, which is the same as in Excel. */
    public static final int MAX_COLUMNS = 1 << 14;

    /** The maximum number of characters in a row, counted over all of its lines. */
    public static final int MAX_ROW_LENGTH = 1 << 20;

    /**
     * The maximum number of lines above the header. The header must also lie within the first {@link TextInput#PREVIEW}
     * bytes.
     */
    public static final int MAX_TITLE_LINES = 100;

    /** The number of characters that are read ahead at the start, to learn which decimal mark the table uses. */
    public static final int LOOKAHEAD = 1 << 20;

    private final TextInput input;
    private final CsvRecords records;
    private final Numbers numbers;
    private final long headerLine;
    private final int width;
    private final List<Column> columns = new ArrayList<>();
    private final List<Column> numericColumns = new ArrayList<>();
    private final Map<String, Column> byName = new HashMap<>();
    private final Queue<Row> ahead = new ArrayDeque<>();

    private TableReader(
            TextInput input, Collection<String> known, Predicate<String> numeric, ThousandsGrouping grouping)
            throws IOException {
        TableHeader header = TableHeader.find(input, known);
        this.input = input;
        this.records = new CsvRecords(input, header.linesBefore(), header.separator());
        this.numbers = new Numbers(header.separator(), grouping);
        String[] titles = Objects.requireNonNull(records.next());
        this.headerLine = records.line();
        this.width = titles.length;
        for (String title : titles) {
            Column column = Column.of(columns.size(), title, known);
            columns.add(column);
            if (!title.isEmpty()) {
                register(column, known.contains(column.name()), numeric.test(column.name()));
            }
        }
        while (columns.getLast().title().isEmpty()) {
            columns.removeLast();
        }
    }

    /**
     * Finds the header. The caller still owns the input, and must not have read from it.
     *
     * @param known the column names by which to recognise the header, in lower case with underscores. An error message
     *     shows the first few as examples.
     * @param numeric which columns, by {@link Column#name}, hold numbers and so show the decimal mark
     * @throws ContentException if there is no header, or it has a known or numeric column twice
     */
    public static TableReader of(
            TextInput input, Collection<String> known, Predicate<String> numeric, ThousandsGrouping grouping)
            throws IOException {
        var table = new TableReader(input, known, numeric, grouping);
        for (int seen = 0; seen < LOOKAHEAD && table.readRow(); ) {
            seen += table.records.length();
        }
        return table;
    }

    /** The columns in the file's order, up to the last that has a title. */
    public List<Column> columns() {
        return List.copyOf(columns);
    }

    public Optional<Column> column(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** The next row that is not empty, or null at the end. */
    public @Nullable Row next() throws IOException {
        if (ahead.isEmpty()) {
            readRow();
        }
        return ahead.poll();
    }

    /** The parser for this table's numbers. */
    public Numbers numbers() {
        return numbers;
    }

    /** The file's name, as messages give it. */
    public String name() {
        return input.name();
    }

    public long headerLine() {
        return headerLine;
    }

    /** The number of cells in the header, including empty ones at its end. */
    int width() {
        return width;
    }

    private void register(Column column, boolean known, boolean numeric) throws ContentException {
        Column earlier = byName.putIfAbsent(column.name(), column);
        if (earlier != null && (known || numeric)) {
            throw new ContentException(
                    name(),
                    headerLine,
                    "columns " + (earlier.index() + 1) + " and " + (column.index() + 1) + " are both "
                            + Numbers.quote(column.name()) + "; rename or remove one");
        }
        if (numeric) {
            numericColumns.add(column);
        }
    }

    private boolean readRow() throws IOException {
        for (String[] cells = records.next(); cells != null; cells = records.next()) {
            var row = new Row(this, records.line(), cells);
            if (row.size() > 0) {
                if (row.size() <= width) {
                    observe(row);
                }
                return ahead.add(row);
            }
        }
        return false;
    }

    private void observe(Row row) throws ContentException {
        for (Column column : numericColumns) {
            if (column.index() >= row.size()) {
                return;
            }
            String cell = row.text(column.index());
            Optional<String> earlier = numbers.observe(cell, row.line());
            if (earlier.isPresent()) {
                throw row.error(
                        column,
                        Numbers.quote(cell) + " has another decimal mark than the rows above, which makes their "
                                + Numbers.quote(earlier.get()) + " ambiguous; use one mark throughout");
            }
        }
    }
}

package dev.lockstep.io.table;

import dev.lockstep.io.ContentException;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** A non-empty row of a table. It stays valid when the reader moves on. */
public final class Row {
    private static final Pattern SPLIT_OFF = Pattern.compile("0[0-9]+%?");

    private final TableReader table;
    private final long line;
    private final String[] cells;
    private final int size;
    private final boolean overflows;

    Row(TableReader table, long line, String[] cells) {
        int filled = cells.length;
        while (filled > 0 && cells[filled - 1].isEmpty()) {
            filled--;
        }
        this.table = table;
        this.line = line;
        this.cells = cells;
        this.size = filled;
        // Extra empty cells are harmless, unless an unquoted number such as 1,000 or 0,05 was split in two and pushed
        // them out.
        this.overflows = filled > table.width()
                || (cells.length > table.width()
                        && Arrays.stream(cells).skip(1).anyMatch(SPLIT_OFF.asMatchPredicate()));
    }

    /** The line of the file on which the row begins, from 1. */
    public long line() {
        return line;
    }

    /** How many cells there are, up to the last that is not empty. */
    public int size() {
        return size;
    }

    /** A cell without the spaces around it. Past the row's end it is empty. */
    public String text(int index) {
        return index < size ? cells[index] : "";
    }

    /**
     * Returns an error message if the row has more cells than the header, which means that they may be in the wrong
     * columns.
     */
    public Optional<String> overflow() {
        if (!overflows) {
            return Optional.empty();
        }
        return Optional.of("the row has " + (size > table.width() ? size : cells.length) + " cells but the header has "
                + table.width() + "; put quotes around a cell that contains the separator");
    }

    /** A cell as a finite double. It is an error if it is empty, or if the row has an {@link #overflow}. */
    public double number(Column column) throws ContentException {
        try {
            return table.numbers().parse(alignedText(column));
        } catch (NumberFormatException e) {
            throw error(column, String.valueOf(e.getMessage()));
        }
    }

    /** Like {@link #number}, but returns the nearest float. */
    public float floatNumber(Column column) throws ContentException {
        try {
            return table.numbers().parseFloat(alignedText(column));
        } catch (NumberFormatException e) {
            throw error(column, String.valueOf(e.getMessage()));
        }
    }

    /** The exception to throw for a fault in a cell. */
    public ContentException error(Column column, String cause) {
        return new ContentException(table.name(), line, "column " + column.title() + ": " + cause);
    }

    private String alignedText(Column column) throws ContentException {
        if (overflows) {
            throw new ContentException(table.name(), line, overflow().orElseThrow());
        }
        return text(column.index());
    }
}

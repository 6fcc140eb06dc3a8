package dev.lockstep.io.table;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits a text into records of trimmed cells with FastCSV, which follows the quoting rules of RFC 4180. */
final class CsvRecords {
    private final TextInput input;
    private final long linesBefore;
    private final Cells cells = new Cells();
    private final Iterator<String[]> records;

    /** Skips the given number of lines, and starts reading after them. */
    CsvRecords(TextInput input, int linesBefore, char separator) throws IOException {
        for (int i = 0; i < linesBefore; i++) {
            input.nextLine();
        }
        this.input = input;
        this.linesBefore = linesBefore;
        this.records = parser(separator).build(cells, new Lines(input)).iterator();
    }

    /** The cells of a text's first record, or none if it is malformed. */
    static List<String> first(String text, char separator) {
        try {
            Iterator<String[]> records =
                    parser(separator).build(new Cells(), text).iterator();
            return records.hasNext() ? List.of(records.next()) : List.of();
        } catch (CsvParseException malformed) {
            return List.of();
        }
    }

    /** Removes surrounding white space, including the no-break spaces that {@link String#strip} leaves. */
    static String trim(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isBlank(text.charAt(from))) {
            from++;
        }
        while (from < to && isBlank(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    private static boolean isBlank(char c) {
        return c <= ' ' || (c > '~' && (Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B'));
    }

    private static CsvReader.CsvReaderBuilder parser(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .maxBufferSize(4 * TableReader.MAX_ROW_LENGTH);
    }

    /** The next record, or null at the end. */
    String @Nullable [] next() throws IOException {
        try {
            return records.hasNext() ? records.next() : null;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (CsvParseException e) {
            throw new ContentException(input.name(), line(), cells.fault());
        }
    }

    /** The line on which the latest record began. */
    long line() {
        return linesBefore + cells.line;
    }

    /** How many characters the latest record has, with one for each separator. */
    int length() {
        return cells.length;
    }

    private static final class Cells extends CsvCallbackHandler<String[]> {
        private final List<String> cells = new ArrayList<>();
        private long line;
        private int length;

        @Override
        protected void beginRecord(long startingLine) {
            cells.clear();
            line = startingLine;
            length = 0;
        }

        @Override
        protected void addField(char[] buffer, int offset, int count, boolean quoted) {
            cells.add(trim(new String(buffer, offset, count)));
            length += count + 1;
            if (cells.size() > TableReader.MAX_COLUMNS || length > TableReader.MAX_ROW_LENGTH) {
                throw new CsvParseException(fault());
            }
        }

        /** Explains why the parser failed in this record. */
        String fault() {
            if (cells.size() > TableReader.MAX_COLUMNS) {
                return "the row has more than " + TableReader.MAX_COLUMNS + " cells";
            }
            if (length > TableReader.MAX_ROW_LENGTH) {
                return "the row has more than " + TableReader.MAX_ROW_LENGTH + " characters";
            }
            return "cell " + (cells.size() + 1) + " begins with a quote but does not end with one;"
                    + " close it, and double any quotes inside it";
        }

        @Override
        protected String[] buildRecord() {
            return cells.toArray(new String[0]);
        }

        @Override
        protected RecordType getRecordType() {
            return RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return cells.size();
        }

        @Override
        protected void setComment(char[] buffer, int offset, int count) {
            throw new IllegalStateException("the parser is not set to look for comments");
        }

        @Override
        protected void setEmpty() {
            cells.clear();
        }
    }

    /** Feeds the parser one line at a time, each ended by LF. */
    private static final class Lines extends Reader {
        private final TextInput input;
        private String line = "";
        private int done = 1;

        Lines(TextInput input) {
            this.input = input;
        }

        @Override
        public int read(char[] into, int offset, int room) throws IOException {
            if (done > line.length()) {
                if (!input.nextLine()) {
                    return -1;
                }
                line = input.text();
                done = 0;
            }
            int count = Math.min(room, line.length() - done);
            line.getChars(done, done + count, into, offset);
            if (count < room) {
                into[offset + count++] = '\n';
            }
            done += count;
            return count;
        }

        @Override
        public void close() {
            // The caller owns the input.
        }
    }
}

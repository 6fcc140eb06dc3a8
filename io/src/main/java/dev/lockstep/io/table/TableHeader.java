package dev.lockstep.io.table;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The position of a table's header, and the separator between its cells. {@link #find} tries each early line with each
 * separator, and takes the combination that shows the most known column names above the first row of numbers.
 */
record TableHeader(int linesBefore, char separator) {
    private static final String SEPARATORS = ",;\t";

    /**
     * Matches Excel's "sep=;" line, which declares the separator. A spreadsheet that saves that line again pads it with
     * empty cells.
     */
    private static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=([^\"])\"?[,;\\s]*");

    /** The maximum number of lines in a header. Column titles may contain line breaks. */
    private static final int MAX_SPAN = 32;

    /** A line is certainly the header if it names this many known columns and has a number under one of them. */
    private static final int SURE_COLUMNS = 3;

    static TableHeader find(TextInput input, Collection<String> known) throws IOException {
        List<String> lines = input.preview();
        if (lines.stream().allMatch(String::isBlank)) {
            throw new ContentException(input.name(), 1, "there is no table: the file is empty");
        }
        Matcher declared = DECLARATION.matcher(lines.getFirst());
        String separators = declared.matches() ? declared.group(1) : SEPARATORS;
        TableHeader best = null;
        long maxKnown = 0;
        List<String> titles = List.of();
        for (int line = 0; line < Math.min(lines.size(), TableReader.MAX_TITLE_LINES + 1); line++) {
            String text = String.join("\n", lines.subList(line, Math.min(lines.size(), line + MAX_SPAN)));
            // Stop at the first row of data, so that a later cell that resembles a header cannot hide the rows above
            // it.
            if (best != null
                    && maxKnown >= SURE_COLUMNS
                    && hasNumber(CsvRecords.first(text, best.separator), titles, known)) {
                break;
            }
            for (int i = 0; i < separators.length(); i++) {
                List<String> cells = CsvRecords.first(text, separators.charAt(i));
                long count = countKnown(cells, known);
                // A caption above the table may equal a column's name, but it then has fewer cells than the header
                // below it.
                boolean wider = count == maxKnown && titles.size() == 1 && cells.size() > 1;
                if (count > maxKnown || (count > 0 && wider)) {
                    best = new TableHeader(line, separators.charAt(i));
                    maxKnown = count;
                    titles = cells;
                }
            }
            if (2 * maxKnown > known.size()) {
                break;
            }
        }
        if (best == null) {
            throw new ContentException(
                    input.name(),
                    1,
                    "there is no header: a line must name columns such as "
                            + String.join(", ", known.stream().limit(6).toList())
                            + ", between commas, semicolons or tabs");
        }
        return best;
    }

    private static boolean hasNumber(List<String> cells, List<String> titles, Collection<String> known) {
        return IntStream.range(0, Math.min(cells.size(), titles.size()))
                .anyMatch(i -> known.contains(Column.of(i, titles.get(i), known).name())
                        && NumberReadings.of(cells.get(i)).isNumber());
    }

    private static long countKnown(List<String> cells, Collection<String> known) {
        return IntStream.range(0, cells.size())
                .mapToObj(i -> Column.of(i, cells.get(i), known).name())
                .filter(known::contains)
                .distinct()
                .count();
    }
}

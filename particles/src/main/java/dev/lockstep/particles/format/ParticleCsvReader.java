package dev.lockstep.particles.format;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import dev.lockstep.io.table.Column;
import dev.lockstep.io.table.Numbers;
import dev.lockstep.io.table.Row;
import dev.lockstep.io.table.TableReader;
import dev.lockstep.io.table.ThousandsGrouping;
import dev.lockstep.particles.Attributes;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.SceneException;
import dev.lockstep.particles.state.Labels;
import dev.lockstep.particles.state.ParticleCollector;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.RunState;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a particle from each row of a CSV table. Columns of numbers become attributes, and columns of text become
 * labels.
 */
public final class ParticleCsvReader {
    private static final List<String> INFINITE_LIFETIMES = List.of("", "inf", "infinity");

    /**
     * Matches what a failed calculation leaves in a column of numbers, such as NaN or #NAME?, but not a colour such as
     * #ff0000.
     */
    private static final Pattern FAILED =
            Pattern.compile("(?i)[-+]?(nan|inf|infinity|[0-9.,]+e[-+]?[0-9]+)|#(?![0-9a-f]{3,8}$).*");

    private static final Pattern WHOLE = Pattern.compile("[-+]?[0-9]+");

    private final TableReader table;
    private final CsvColumnMatcher titles;

    /**
     * The name of each of a particle's values. The list below has the table column that supplies it, if there is one.
     */
    private final List<String> names = new ArrayList<>();

    private final List<Optional<Column>> sources = new ArrayList<>();

    /** Each column of text, with the error that reading its first cell as a number gave. */
    private final Map<Column, ContentException> labels = new LinkedHashMap<>();

    /** The untitled columns that have been empty so far. */
    private final List<Column> untitled = new ArrayList<>();

    private ParticleCsvReader(TableReader table) throws ContentException {
        this.table = table;
        titles = new CsvColumnMatcher(table);
    }

    /** Reads particles, and tells {@code leftOut} of each column that is skipped because it has no title. */
    public static RunState read(TextInput input, Consumer<String> leftOut) throws IOException {
        try {
            return new ParticleCsvReader(
                            TableReader.of(input, CsvColumnMatcher.KNOWN, _ -> true, ThousandsGrouping.RARE))
                    .readRows(input, leftOut);
        } catch (SceneException e) {
            throw new IOException(input.name() + ": " + e.getMessage(), e);
        }
    }

    private RunState readRows(TextInput input, Consumer<String> leftOut) throws IOException {
        Row first = table.next();
        sortColumns(first);
        Optional<Column> ids = titles.column(Attributes.ID);
        double[] values = new double[names.size()];
        var texts = new ArrayList<Labels.Row>();
        try (var collector = new ParticleCollector(names.subList(ParticleColumns.MOTION, names.size()))) {
            long number = 0;
            for (Row row = first; row != null; row = table.next(), number++) {
                long id = ids.isEmpty() ? number : id(row, ids.get());
                if (!labels.isEmpty()) {
                    texts.add(new Labels.Row(id, texts(row)));
                }
                readValues(row, values);
                collector.add(id, values);
                reportUntitled(row, leftOut);
            }
            input.finish();
            return collector.finish(
                    ids.isPresent(),
                    new Labels(
                            labels.keySet().stream()
                                    .map(ParticleCsvReader::title)
                                    .toList(),
                            texts));
        }
    }

    /** Decides from the first row which columns hold numbers and which hold labels. */
    private void sortColumns(@Nullable Row first) throws ContentException {
        for (String name : Attributes.MOTION) {
            names.add(name);
            sources.add(titles.column(name));
        }
        for (Column column : table.columns()) {
            Optional<String> standard = titles.nameOf(column);
            ContentException notANumber = first == null || standard.isPresent() ? null : asLabel(first, column);
            if (column.title().isEmpty()) {
                untitled.add(column);
            } else if (notANumber != null) {
                labels.put(column, notANumber);
            } else if (standard.isEmpty() || Attributes.STANDARD.contains(standard.get())) {
                names.add(standard.isPresent() ? standard.get() : attributeName(column));
                sources.add(Optional.of(column));
            }
        }
    }

    private static String title(Column column) {
        return column.title().replaceAll("\\s*\\R\\s*", " ");
    }

    private String attributeName(Column column) throws ContentException {
        try {
            Attributes.checkName(title(column));
            return title(column);
        } catch (SceneException e) {
            throw new ContentException(
                    table.name(), table.headerLine(), "column " + (column.index() + 1) + ": " + e.getMessage());
        }
    }

    /** Returns the error from reading a cell as a number if the cell is plain text or empty, and otherwise null. */
    private static @Nullable ContentException asLabel(Row row, Column column) {
        try {
            row.number(column);
            return null;
        } catch (ContentException e) {
            String text = row.text(column.index());
            return FAILED.matcher(text).matches() || Numbers.needsMark(text) ? null : e;
        }
    }

    /**
     * Reads a row's labels. A number in a label column shows that the column's first cell was a mistake, which is then
     * reported.
     */
    private List<String> texts(Row row) throws ContentException {
        var texts = new ArrayList<String>();
        for (var label : labels.entrySet()) {
            String text = row.text(label.getKey().index());
            if (text.chars().anyMatch(Character::isDigit) && asLabel(row, label.getKey()) == null) {
                throw label.getValue();
            }
            texts.add(text);
        }
        return List.copyOf(texts);
    }

    private void reportUntitled(Row row, Consumer<String> leftOut) {
        for (Iterator<Column> columns = untitled.iterator(); columns.hasNext(); ) {
            int index = columns.next().index();
            if (!row.text(index).isEmpty()) {
                leftOut.accept("column " + (index + 1));
                columns.remove();
            }
        }
    }

    private void readValues(Row row, double[] values) throws ContentException {
        for (int i = 0; i < values.length; i++) {
            values[i] = sources.get(i).isEmpty() ? 0 : value(row, sources.get(i).get(), names.get(i));
        }
        for (int i = ParticleColumns.VX; titles.momenta() && i < ParticleColumns.MOTION; i++) {
            values[i] /= values[names.indexOf(Particle.MASS)];
            Attributes.checkValue(names.get(i), values[i]);
        }
    }

    private static double value(Row row, Column column, String name) throws ContentException {
        String text = row.text(column.index());
        if (name.equals(Particle.LIFETIME) && INFINITE_LIFETIMES.contains(text.toLowerCase(Locale.ROOT))) {
            return Double.POSITIVE_INFINITY;
        }
        double value = row.number(column);
        try {
            Attributes.checkValue(name, value);
            if (Math.abs(value) >= Attributes.EXACT
                    && !Attributes.MOTION.contains(name)
                    && WHOLE.matcher(text).matches()) {
                Attributes.checkWhole(name, new BigDecimal(text));
            }
        } catch (SceneException e) {
            throw row.error(column, String.valueOf(e.getMessage()));
        }
        return value;
    }

    private static long id(Row row, Column column) throws ContentException {
        double id = row.number(column);
        if (id < 0 || id >= (double) Particle.MAX_IDS || id != Math.rint(id)) {
            throw row.error(
                    column, "an id must be a whole number from 0 and below 2^48, not " + row.text(column.index()));
        }
        return (long) id;
    }
}

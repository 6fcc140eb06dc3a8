package dev.lockstep.particles.toml;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.Spelling;
import dev.lockstep.particles.Attributes;
import dev.lockstep.particles.Range;
import dev.lockstep.particles.SceneException;
import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.state.ParticleColumns;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.tomlj.TomlArray;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/**
 * Gives typed access to one table of a scene file. Every error becomes a {@link ContentException} with its line number.
 */
final class SceneTable {
    /** Builds a value from a table's entries, and may throw a {@link SceneException}. */
    interface ValueBuilder<T> {
        T make() throws ContentException;
    }

    private final TomlTable table;
    private final String file;
    private final int line;

    SceneTable(TomlTable table, String file, int line) {
        this.table = table;
        this.file = file;
        this.line = line;
    }

    /** Returns the keys in the order of the file. */
    List<String> keys() {
        return table.keySet().stream()
                .sorted(Comparator.comparingInt(this::lineOf))
                .toList();
    }

    boolean has(String key) {
        return table.contains(List.of(key));
    }

    /** Refuses every key that is not among the known ones. */
    void allow(List<String> known) throws ContentException {
        for (String key : keys()) {
            if (!known.contains(key)) {
                throw error(key, "unknown key '" + key + "'" + Spelling.hint(key, known));
            }
        }
    }

    /** Reads a string that must be one of the known words. */
    String word(String key, Collection<String> known) throws ContentException {
        String word = get(key, String.class, "one of " + String.join(", ", known) + ", in quotes");
        if (!known.contains(word)) {
            throw error(key, "unknown " + key + " '" + word + "'" + Spelling.hint(word, known));
        }
        return word;
    }

    double number(String key) throws ContentException {
        return get(key, Number.class, "a number").doubleValue();
    }

    double number(String key, double defaultValue) throws ContentException {
        return has(key) ? number(key) : defaultValue;
    }

    float real(String key) throws ContentException {
        return (float) number(key);
    }

    float real(String key, float defaultValue) throws ContentException {
        return (float) number(key, defaultValue);
    }

    /** Reads an integer, which may also be written as 1e6. */
    long whole(String key, long defaultValue) throws ContentException {
        if (!has(key)) {
            return defaultValue;
        }
        Number value = get(key, Number.class, "a whole number");
        if (value.doubleValue() != Math.rint(value.doubleValue())) {
            throw error(key, key + " must be a whole number, not " + value);
        }
        return value.longValue();
    }

    /** Refuses an attribute that is written as an integer if a double would round it. */
    void requireExact(String attribute) {
        if (table.get(List.of(attribute)) instanceof Long whole) {
            Attributes.checkWhole(attribute, BigDecimal.valueOf(whole));
        }
    }

    boolean flag(String key) throws ContentException {
        return has(key) && get(key, Boolean.class, "true or false");
    }

    Vec3 vector(String key) throws ContentException {
        double[] values = numbers(key, ParticleColumns.AXES, "three numbers, such as [0, 1, 0]");
        return at(key, key + ": ", () -> Vec3.of(values[0], values[1], values[2]));
    }

    Vec3 vector(String key, Vec3 defaultValue) throws ContentException {
        return has(key) ? vector(key) : defaultValue;
    }

    /** Reads a range, written as either one number or its two ends. */
    Range range(String key) throws ContentException {
        double[] ends = table.get(List.of(key)) instanceof Number one
                ? new double[] {one.doubleValue(), one.doubleValue()}
                : numbers(key, 2, "a number, or a range such as [1, 2]");
        return at(key, key + ": ", () -> Range.of(ends[0], ends[1]));
    }

    Optional<SceneTable> table(String key) throws ContentException {
        return has(key)
                ? Optional.of(new SceneTable(get(key, TomlTable.class, "a table, [" + key + "]"), file, lineOf(key)))
                : Optional.empty();
    }

    /** Reads an array of tables, each headed [[key]]. */
    List<SceneTable> tables(String key) throws ContentException {
        var sections = new ArrayList<SceneTable>();
        if (has(key)) {
            String form = "a list of tables, each headed [[" + key + "]]";
            TomlArray array = get(key, TomlArray.class, form);
            for (int i = 0; i < array.size(); i++) {
                if (!(array.get(i) instanceof TomlTable element)) {
                    throw error(key, key + " must be " + form);
                }
                TomlPosition position = array.inputPositionOf(i);
                sections.add(new SceneTable(element, file, position == null ? lineOf(key) : position.line()));
            }
        }
        return sections;
    }

    /**
     * Builds a value. If that throws a {@link SceneException}, the error is reported on the line of the key that starts
     * its message.
     */
    <T> T checked(ValueBuilder<T> builder) throws ContentException {
        try {
            return builder.make();
        } catch (SceneException e) {
            String message = String.valueOf(e.getMessage());
            throw error(message.split(" ", 2)[0], message);
        }
    }

    ContentException error(String key, String cause) {
        return new ContentException(file, lineOf(key), cause);
    }

    private <T> T at(String key, String prefix, ValueBuilder<T> builder) throws ContentException {
        try {
            return builder.make();
        } catch (SceneException e) {
            throw error(key, prefix + e.getMessage());
        }
    }

    private double[] numbers(String key, int count, String form) throws ContentException {
        List<Object> items = get(key, TomlArray.class, form).toList();
        if (items.size() != count || !items.stream().allMatch(Number.class::isInstance)) {
            throw error(key, key + " must be " + form);
        }
        return items.stream().mapToDouble(item -> ((Number) item).doubleValue()).toArray();
    }

    private <T> T get(String key, Class<T> type, String form) throws ContentException {
        Object value = table.get(List.of(key));
        if (!type.isInstance(value)) {
            throw error(key, key + (value == null ? " is missing: it must be " : " must be ") + form);
        }
        return Objects.requireNonNull(type.cast(value));
    }

    private int lineOf(String key) {
        TomlPosition position = table.inputPositionOf(List.of(key));
        return position == null ? line : position.line();
    }
}

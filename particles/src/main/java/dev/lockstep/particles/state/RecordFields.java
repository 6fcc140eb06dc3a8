package dev.lockstep.particles.state;

import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Reads the fields of this module's records by reflection, to write scene files and kernel constants. The names of a
 * public record's fields are therefore keys of the scene format, and the order of an inner record's fields must match
 * its CUDA struct.
 */
public final class RecordFields {
    private RecordFields() {}

    /** Returns a field's name without the prefix "precise", so {@code preciseRadius} becomes {@code radius}. */
    public static String name(RecordComponent component) {
        String name = component.getName();
        return name.startsWith("precise") ? name.substring("precise".length()).toLowerCase(Locale.ROOT) : name;
    }

    /** Returns a record's fields by {@link #name}, in declaration order. */
    public static Map<String, Object> of(Object record) {
        var fields = new LinkedHashMap<String, Object>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            try {
                fields.put(name(component), component.getAccessor().invoke(record));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("cannot read " + component, e);
            }
        }
        return fields;
    }
}

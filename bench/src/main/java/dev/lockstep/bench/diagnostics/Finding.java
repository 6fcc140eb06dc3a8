package dev.lockstep.bench.diagnostics;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of one check of the machine.
 *
 * @param subject what was checked, in one word
 * @param detail what was found, for people to read. It may have several lines.
 * @param remedy what would help, or null if nothing is wrong
 * @param facts what was found, for programs to read, in a fixed order. A value is a string, a number, or a list of maps.
 */
public record Finding(
        String subject, String detail, @Nullable String remedy, Map<String, Object> facts) {
    private static final String INDENT = " ".repeat(14);

    static Finding ok(String subject, String detail) {
        return new Finding(subject, detail, null, Map.of());
    }

    static Finding problem(String subject, String detail, String remedy) {
        return new Finding(subject, detail, remedy, Map.of());
    }

    /** Returns a copy with one more fact. */
    Finding with(String name, Object value) {
        var more = new LinkedHashMap<>(facts);
        more.put(name, value);
        return new Finding(subject, detail, remedy, Collections.unmodifiableMap(more));
    }

    public boolean isOk() {
        return remedy == null;
    }

    /** Returns the finding as lines of a table: "ok" or "no", the subject and the detail, and then any remedy. */
    public String describe() {
        String line = String.format(
                Locale.ROOT, "%-3s %-9s %s", isOk() ? "ok" : "no", subject, detail.replace("\n", "\n" + INDENT));
        return isOk() ? line : line + "\n" + INDENT + "remedy: " + remedy;
    }

    /** Returns the entries {@code ok}, {@code detail} and {@code remedy}, followed by the facts. */
    public Map<String, @Nullable Object> toMap() {
        var all = new LinkedHashMap<String, @Nullable Object>();
        all.put("ok", isOk());
        all.put("detail", detail);
        all.put("remedy", remedy);
        all.putAll(facts);
        return all;
    }
}

package dev.lockstep.life.analysis;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Sorts counts into the order in which they are reported. */
public final class ObjectOrder {
    private ObjectOrder() {}

    /** The entries in descending order of value, and then in ascending order of key. */
    public static <K extends Comparable<K>> Stream<Map.Entry<K, Long>> largestFirst(Map<K, Long> values) {
        return values.entrySet().stream()
                .sorted(Map.Entry.<K, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()));
    }

    /** An unchangeable copy, with the commonest objects first and equally common ones by name. */
    public static Map<String, Long> commonestFirst(Map<String, Long> counts) {
        var sorted = new LinkedHashMap<String, Long>();
        largestFirst(counts).forEachOrdered(entry -> sorted.put(entry.getKey(), entry.getValue()));
        return Collections.unmodifiableMap(sorted);
    }
}

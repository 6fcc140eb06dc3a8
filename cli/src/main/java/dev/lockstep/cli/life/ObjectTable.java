package dev.lockstep.cli.life;

import dev.lockstep.life.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Objects and their counts as a table for people. */
final class ObjectTable {
    /** A longer apgcode pushes the rest of its own line along, and not the whole column. */
    private static final int WIDEST_CODE = 24;

    private ObjectTable() {}

    /** A heading and a line for each object, which ends in its remark. */
    static List<String> lines(Rule rule, Map<String, Long> objects, UnaryOperator<String> remarks) {
        double total = objects.values().stream().mapToDouble(Long::doubleValue).sum();
        int countWidth = Math.max(
                "count".length(),
                objects.values().stream()
                        .mapToInt(n -> grouped(n).length())
                        .max()
                        .orElse(0));
        int codeWidth = Math.clamp(
                objects.keySet().stream().mapToInt(String::length).max().orElse(0), "object".length(), WIDEST_CODE);
        String format = "%" + countWidth + "s  %11s  %-" + codeWidth + "s  %s";
        var lines = new ArrayList<String>();
        lines.add(String.format(Locale.ROOT, format, "count", "share", "object", "")
                .stripTrailing());
        objects.entrySet().stream().forEachOrdered(object -> {
            String name = ObjectNames.of(rule, object.getKey()).orElse("");
            String remark = remarks.apply(object.getKey());
            String share = share(object.getValue().doubleValue() / total);
            lines.add(String.format(
                            Locale.ROOT,
                            format,
                            grouped(object.getValue()),
                            share,
                            object.getKey(),
                            name + (name.isEmpty() || remark.isEmpty() ? "" : "; ") + remark)
                    .stripTrailing());
        });
        return lines;
    }

    private static String share(double share) {
        if (share >= 1e-3) {
            return String.format(Locale.ROOT, "%.3f%%", 100 * share);
        }
        return "1 in "
                + (share > 1e-5
                        ? grouped(Math.round(1 / share))
                        : String.format(Locale.ROOT, "%.1e", 1 / share).replaceFirst("e\\+0?", "e"));
    }

    static String grouped(Number whole) {
        return String.format(Locale.ROOT, "%,d", whole);
    }
}

package dev.lockstep.bench.measure;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Lays out measured rates as a text table, each beside its share of the ceiling and its ratio to the baseline. */
public final class RateTable {
    private static final int RATE_COLUMN = 1;
    private static final MathContext DIGITS = new MathContext(3);

    private RateTable() {}

    /** Returns an indented line for each row. A column that is empty in every row is left out. */
    public static List<String> lines(List<RateRow> rows) {
        List<List<String>> table = rows.stream().map(RateTable::cells).toList();
        var lines = new ArrayList<String>();
        for (List<String> cells : table) {
            var line = new StringBuilder();
            for (int column = 0; column < cells.size(); column++) {
                int width = width(table, column);
                if (width > 0) {
                    String padding = " ".repeat(width - cells.get(column).length());
                    line.append("  ")
                            .append(column == RATE_COLUMN ? padding + cells.get(column) : cells.get(column) + padding);
                }
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }

    private static int width(List<List<String>> table, int column) {
        return table.stream()
                .mapToInt(cells -> cells.get(column).length())
                .max()
                .orElse(0);
    }

    private static List<String> cells(RateRow row) {
        RateRow.Comparison ceiling = row.ceiling();
        RateRow.Comparison baseline = row.baseline();
        return List.of(
                row.name(),
                rate(row.rate()),
                row.unit(),
                ceiling == null
                        ? ""
                        : String.format(
                                Locale.ROOT,
                                "%3.0f%% of %s (%s)",
                                100 * row.rate() / ceiling.rate(),
                                rate(ceiling.rate()),
                                ceiling.name()),
                baseline == null
                        ? ""
                        : String.format(Locale.ROOT, "%6.2f x %s", row.rate() / baseline.rate(), baseline.name()),
                row.note());
    }

    /** Three digits and a power of ten that is a multiple of three, such as 46.0e12. */
    private static String rate(double rate) {
        return Double.isFinite(rate)
                ? new BigDecimal(rate).round(DIGITS).toEngineeringString().replace("E+", "e")
                : "-";
    }
}

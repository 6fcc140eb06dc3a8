package dev.lockstep.cli.bench;

import dev.lockstep.bench.Benchmark;
import dev.lockstep.bench.measure.Row;
import dev.lockstep.bench.measure.Section;
import dev.lockstep.cli.console.Console;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A table for each section. */
record TextReport(Console console) implements Report {
    private static final int RATE_COLUMN = 1;
    private static final MathContext DIGITS = new MathContext(3);

    @Override
    public void machine(String cpu, @Nullable String gpu) {
        console.println("CPU: " + cpu + "\nGPU: " + Objects.requireNonNullElse(gpu, "none in use"));
    }

    @Override
    public void listed(Benchmark benchmark, Section section) {
        console.println(String.format(Locale.ROOT, "%-9s %-9s %s", benchmark, section.id(), section.title()));
    }

    @Override
    public void measured(Benchmark benchmark, Section section, List<Row> rows) {
        console.println(heading(benchmark, section));
        List<List<String>> table = rows.stream().map(TextReport::cells).toList();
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
            console.println(line.toString().stripTrailing());
        }
    }

    @Override
    public void leftOut(Benchmark benchmark, Section section, String reason) {
        console.println(heading(benchmark, section) + "\n  left out: " + reason);
    }

    private static String heading(Benchmark benchmark, Section section) {
        return "\n" + section.title() + " [" + benchmark + " " + section.id() + "]";
    }

    private static int width(List<List<String>> table, int column) {
        return table.stream()
                .mapToInt(cells -> cells.get(column).length())
                .max()
                .orElse(0);
    }

    private static List<String> cells(Row row) {
        Row.Mark ceiling = row.ceiling();
        Row.Mark baseline = row.baseline();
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

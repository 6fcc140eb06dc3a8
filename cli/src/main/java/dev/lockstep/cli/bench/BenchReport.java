package dev.lockstep.cli.bench;

import dev.lockstep.bench.Benchmark;
import dev.lockstep.bench.measure.BenchmarkSection;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.bench.measure.RateTable;
import dev.lockstep.bench.patterns.PatternBenchmark;
import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Prints benchmark results, as a table for each section or as a JSON object for each row. */
record BenchReport(Console console, boolean json) implements PatternBenchmark.Report {
    void machine(String cpu, @Nullable String gpu) {
        String text = "CPU: " + cpu + "\nGPU: " + Objects.requireNonNullElse(gpu, "none in use");
        print(new Json().put("cpu", cpu).put("gpu", gpu), text);
    }

    void listed(Benchmark benchmark, BenchmarkSection section) {
        String text = String.format(Locale.ROOT, "%-9s %-9s %s", benchmark, section.id(), section.title());
        print(identify(benchmark, section).put("title", section.title()), text);
    }

    void skipped(Benchmark benchmark, BenchmarkSection section, String reason) {
        String text = heading(benchmark, section) + "\n  left out: " + reason;
        print(identify(benchmark, section).put("skipped", reason), text);
    }

    void measured(Benchmark benchmark, BenchmarkSection section, List<RateRow> rows) {
        if (!json) {
            console.println(heading(benchmark, section));
            RateTable.lines(rows).forEach(console::println);
            return;
        }
        for (RateRow row : rows) {
            console.println(identify(benchmark, section)
                    .put("name", row.name())
                    .put("rate", row.rate())
                    .put("unit", row.unit())
                    .put("ceiling", comparison(row.ceiling()))
                    .put("baseline", comparison(row.baseline()))
                    .put("note", row.note()));
        }
    }

    @Override
    public void print(Map<String, Object> fields, String text) {
        if (!json || !fields.isEmpty()) {
            print(Json.of(fields), text);
        }
    }

    private void print(Json object, String text) {
        console.println(json ? object.toString() : text);
    }

    private static String heading(Benchmark benchmark, BenchmarkSection section) {
        return "\n" + section.title() + " [" + benchmark + " " + section.id() + "]";
    }

    private static Json identify(Benchmark benchmark, BenchmarkSection section) {
        return new Json().put("benchmark", benchmark.toString()).put("section", section.id());
    }

    private static @Nullable Json comparison(RateRow.@Nullable Comparison other) {
        return other == null ? null : new Json().put("name", other.name()).put("rate", other.rate());
    }
}

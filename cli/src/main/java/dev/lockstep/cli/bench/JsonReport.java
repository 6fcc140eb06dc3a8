package dev.lockstep.cli.bench;

import dev.lockstep.bench.Benchmark;
import dev.lockstep.bench.measure.Row;
import dev.lockstep.bench.measure.Section;
import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line for the machine, then one for each row and for each section that was left out. */
record JsonReport(Console console) implements Report {
    @Override
    public void machine(String cpu, @Nullable String gpu) {
        console.println(new Json().put("cpu", cpu).put("gpu", gpu));
    }

    @Override
    public void listed(Benchmark benchmark, Section section) {
        console.println(place(benchmark, section).put("title", section.title()));
    }

    @Override
    public void measured(Benchmark benchmark, Section section, List<Row> rows) {
        for (Row row : rows) {
            console.println(place(benchmark, section)
                    .put("name", row.name())
                    .put("rate", row.rate())
                    .put("unit", row.unit())
                    .put("ceiling", mark(row.ceiling()))
                    .put("baseline", mark(row.baseline()))
                    .put("note", row.note()));
        }
    }

    @Override
    public void leftOut(Benchmark benchmark, Section section, String reason) {
        console.println(place(benchmark, section).put("skipped", reason));
    }

    private static Json place(Benchmark benchmark, Section section) {
        return new Json().put("benchmark", benchmark.toString()).put("section", section.id());
    }

    private static @Nullable Json mark(Row.@Nullable Mark mark) {
        return mark == null ? null : new Json().put("name", mark.name()).put("rate", mark.rate());
    }
}

package dev.lockstep.cli.bench;

import dev.lockstep.bench.Benchmark;
import dev.lockstep.bench.measure.Row;
import dev.lockstep.bench.measure.Section;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints a run of benchmarks in one format. */
sealed interface Report permits TextReport, JsonReport {
    void machine(String cpu, @Nullable String gpu);

    void listed(Benchmark benchmark, Section section);

    void measured(Benchmark benchmark, Section section, List<Row> rows);

    void leftOut(Benchmark benchmark, Section section, String reason);
}

package dev.lockstep.bench.patterns;

import static dev.lockstep.bench.patterns.Contender.AUTO;
import static dev.lockstep.bench.patterns.Contender.BASELINE;
import static dev.lockstep.bench.patterns.Contender.BGOLLY;
import static dev.lockstep.bench.patterns.Contender.CPU;
import static dev.lockstep.bench.patterns.Contender.GPU;
import static dev.lockstep.bench.patterns.Contender.SERIAL;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Lays out rows as text and as JSON fields. The widths are set in advance, so a row can be printed when it ends. */
final class PatternTable {
    /** The width of a column of times or ratios, which holds "over 600 s". */
    private static final int MIN_WIDTH = 10;

    private static final int POPULATION_WIDTH = 13;

    /** The pairs of columns whose times are divided, the first by the second, if both are in the table. */
    private static final List<List<Contender>> PAIRS = List.of(
            List.of(BGOLLY, SERIAL),
            List.of(SERIAL, CPU),
            List.of(BASELINE, CPU),
            List.of(BASELINE, GPU),
            List.of(CPU, GPU));

    private final int nameWidth;
    private final List<Contender> contenders;
    private final Map<String, ToDoubleFunction<PatternRow>> ratios = new LinkedHashMap<>();

    PatternTable(List<PatternJob> jobs, List<Contender> contenders) {
        this.contenders = contenders;
        nameWidth = jobs.stream().mapToInt(job -> job.name().length()).reduce("pattern".length(), Math::max);
        for (List<Contender> pair : PAIRS) {
            if (contenders.containsAll(pair)) {
                ratios.put(
                        pair.getFirst() + "/" + pair.getLast(),
                        row -> row.seconds(pair.getFirst()) / row.seconds(pair.getLast()));
            }
        }
        if (contenders.contains(AUTO) && contenders.stream().anyMatch(Contender::isFixedEngine)) {
            ratios.put("auto/best", row -> row.seconds(AUTO) / row.bestSeconds());
        }
    }

    String heading() {
        return line("pattern", headings());
    }

    private List<String> headings() {
        var cells = new ArrayList<>(List.of("generations", pad("population", POPULATION_WIDTH)));
        contenders.forEach(contender -> cells.add(pad(contender.toString(), MIN_WIDTH)));
        ratios.keySet().forEach(ratio -> cells.add(ratio));
        return cells;
    }

    /** Returns the row's line, and a further line for each note and each failure. */
    String text(PatternRow row) {
        var cells = new ArrayList<>(List.of(length(row.generations())));
        cells.add(
                row.agrees()
                        ? row.finished()
                                .map(run -> String.format(Locale.ROOT, "%,d", run.population()))
                                .findFirst()
                                .orElse("-")
                        : "differs");
        contenders.forEach(contender -> cells.add(time(row.runs().get(contender))));
        ratios.values().forEach(ratio -> cells.add(decimal("%.2f", ratio.applyAsDouble(row))));
        var text = new StringBuilder(line(row.name(), cells));
        row.notes().forEach(note -> text.append("\n    ").append(note));
        row.runs().forEach((contender, outcome) -> {
            if (outcome instanceof RunOutcome.Failed(String reason)) {
                text.append("\n    ").append(contender).append(": ").append(reason);
            } else if (!row.agrees() && outcome instanceof RunOutcome.Finished) {
                text.append("\n    ").append(contender).append(": ").append(fields(outcome));
            }
        });
        return text.toString();
    }

    /** Returns the fields of the row's JSON object. */
    Map<String, Object> fields(PatternRow row) {
        var runs = new LinkedHashMap<String, Object>();
        row.runs().forEach((contender, outcome) -> runs.put(contender.toString(), fields(outcome)));
        var values = new LinkedHashMap<String, Object>();
        ratios.forEach((name, ratio) -> values.put(name, ratio.applyAsDouble(row)));
        var fields = new LinkedHashMap<String, Object>();
        fields.put("generations", row.generations());
        fields.put("agree", row.agrees());
        fields.put("runs", runs);
        fields.put("ratios", values);
        fields.put("note", String.join("; ", row.notes()));
        return fields;
    }

    private static Map<String, Object> fields(RunOutcome outcome) {
        var fields = new LinkedHashMap<String, Object>();
        switch (outcome) {
            case RunOutcome.OverLimit(int seconds) -> fields.put("over", seconds);
            case RunOutcome.Failed(String reason) -> fields.put("failed", reason);
            case RunOutcome.Finished run -> {
                fields.put("seconds", run.seconds());
                fields.put("population", run.population());
                RunOutcome.Details details = run.details();
                if (details != null) {
                    fields.put("digest", HexFormat.of().toHexDigits(details.digest()));
                    fields.put("engine", details.engine());
                }
            }
        }
        return fields;
    }

    private String line(String name, List<String> cells) {
        List<String> headings = headings();
        var line = new StringBuilder("  " + name + " ".repeat(nameWidth - name.length()));
        for (int column = 0; column < cells.size(); column++) {
            line.append("  ").append(pad(cells.get(column), headings.get(column).length()));
        }
        return line.toString();
    }

    private static String pad(String text, int width) {
        return " ".repeat(Math.max(0, width - text.length())) + text;
    }

    private static String length(BigInteger generations) {
        return generations.bitCount() == 1
                ? "2^" + generations.getLowestSetBit()
                : String.format(Locale.ROOT, "%,d", generations);
    }

    private static String time(@Nullable RunOutcome outcome) {
        return switch (outcome) {
            case null -> "-";
            case RunOutcome.Finished run -> decimal("%.3f", run.seconds());
            case RunOutcome.OverLimit(int seconds) -> "over " + seconds + " s";
            case RunOutcome.Failed _ -> "failed";
        };
    }

    private static String decimal(String format, double value) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, format, value) : "-";
    }
}

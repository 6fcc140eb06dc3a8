package dev.lockstep.life;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Lays out an {@link Analysis} as text for people to read. */
public final class AnalysisText {
    private AnalysisText() {}

    /** Returns a line for each property that applies, and then a table of the objects unless the pattern is the only one. */
    public static List<String> lines(Rule rule, Analysis analysis) {
        var lines = new ArrayList<String>();
        lines.add(line("kind", analysis.kind() + ": " + analysis.reason()));
        lines.add(line("rule", rule.toString()));
        analysis.lifespan().ifPresent(lifespan -> lines.add(line("lifespan", grouped(lifespan))));
        analysis.period().ifPresent(period -> lines.add(line("period", grouped(period))));
        String move = "(" + analysis.dx().orElse(0) + ", " + analysis.dy().orElse(0) + ")";
        analysis.speed().ifPresent(speed -> lines.add(line("moves", move + " in a period, at " + speed)));
        analysis.population().ifPresent(population -> lines.add(line("population", grouped(population))));
        analysis.apgcode().ifPresent(code -> {
            String name = ObjectNames.of(rule, code).orElse("");
            lines.add(line("apgcode", name.isEmpty() ? code : code + " (" + name + ")"));
        });
        Map<String, Long> objects = analysis.objects().orElse(Map.of());
        if (!objects.isEmpty() && !objects.equals(Map.of(analysis.apgcode().orElse(""), 1L))) {
            lines.add("");
            lines.addAll(ObjectTable.lines(rule, objects));
        }
        return lines;
    }

    private static String line(String name, String value) {
        return String.format(Locale.ROOT, "%-11s %s", name, value);
    }

    private static String grouped(Number whole) {
        return String.format(Locale.ROOT, "%,d", whole);
    }
}

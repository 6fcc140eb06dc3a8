package dev.lockstep.cli.life;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.Json;
import dev.lockstep.life.Census;
import dev.lockstep.life.ObjectTable;
import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Formats a census as text and as JSON. */
record CensusReport(Census census, boolean oneRoot) {
    /** An object with a smaller share is rare, and is shown with soups to look at. */
    private static final double RARE = 1e-4;

    private static final int SAMPLES_SHOWN = 3;
    private static final int UNRESOLVED_SHOWN = 20;
    private static final int RANGES_SHOWN = 5;

    /** After this many objects, still lifes are left out unless all objects are asked for. */
    private static final int OBJECTS_SHOWN = 60;

    CensusReport(Census census) {
        this(census, census.roots().size() <= 1);
    }

    Json json() {
        var json = new Json().put("soups", census.soups()).put("objects", Json.of(census.objects()));
        json.put("samples", samples(SoupId::number));
        json.put("unresolved", census.unresolved().stream().map(SoupId::number).toList());
        json.put(
                "longest_lived",
                census.longestLived().entrySet().stream()
                        .map(soup -> new Json()
                                .put("root", soup.getKey().root())
                                .put("soup", soup.getKey().number())
                                .put("lifespan", soup.getValue()))
                        .toList());
        json.put("rule", census.rule().toString()).put("symmetry", census.symmetry());
        json.put(
                "ranges",
                census.ranges().stream()
                        .map(range -> new Json()
                                .put("root", range.root())
                                .put("first", range.first())
                                .put("soups", range.count()))
                        .toList());
        if (!oneRoot) {
            json.put("sample_roots", samples(SoupId::root))
                    .put(
                            "unresolved_roots",
                            census.unresolved().stream().map(SoupId::root).toList());
        } else if (!census.ranges().isEmpty()) {
            json.put("root", census.ranges().getFirst().root());
        }
        return json;
    }

    private Json samples(Function<SoupId, Object> part) {
        var json = new Json();
        census.objects()
                .keySet()
                .forEach(apgcode -> json.put(
                        apgcode, census.samples(apgcode).stream().map(part).toList()));
        return json;
    }

    List<String> text(boolean all) {
        double total = census.objects().values().stream()
                .mapToDouble(Long::doubleValue)
                .sum();
        var lines = new ArrayList<String>();
        lines.add(String.format(
                Locale.ROOT,
                "%,d %s soups of %s left %,.0f objects of %,d kinds",
                census.soups(),
                census.symmetry(),
                census.rule(),
                total,
                census.objects().size()));
        census.ranges().stream().limit(all ? Long.MAX_VALUE : RANGES_SHOWN).forEach(range -> lines.add("  " + range));
        if (!all && census.ranges().size() > RANGES_SHOWN) {
            lines.add("  and " + (census.ranges().size() - RANGES_SHOWN) + " more ranges");
        }
        if (!census.objects().isEmpty()) {
            lines.add("");
            lines.addAll(objects(total, all));
        }
        if (!census.longestLived().isEmpty()) {
            lines.addAll(List.of("", "Longest-lived"));
            census.longestLived()
                    .forEach((soup, lifespan) -> lines.add(String.format(
                            Locale.ROOT, "%9s generations  soup %s", grouped(lifespan), soups(List.of(soup), 1))));
        }
        if (!census.unresolved().isEmpty()) {
            lines.addAll(List.of(
                    "",
                    grouped(census.unresolved().size()) + " unresolved, and not counted: "
                            + soups(census.unresolved(), all ? Integer.MAX_VALUE : UNRESOLVED_SHOWN)));
        }
        census.longestLived().keySet().stream()
                .findFirst()
                .ifPresent(soup -> lines.addAll(List.of(
                        "",
                        "A soup is a PATTERN, named by its root and number:",
                        "  lockstep view " + arguments(soup),
                        "  lockstep life convert " + arguments(soup) + " soup.rle")));
        return lines.stream().map(Console::sanitize).toList();
    }

    private List<String> objects(double total, boolean all) {
        List<String> table = ObjectTable.lines(census.rule(), census.objects(), apgcode -> {
            long count = census.objects().getOrDefault(apgcode, 0L);
            List<SoupId> samples = census.samples(apgcode);
            return count > SAMPLES_SHOWN && (double) count >= RARE * total
                    ? ""
                    : (samples.size() == 1 ? "soup " : "soups ") + soups(samples, SAMPLES_SHOWN);
        });
        var shown = new ArrayList<>(table.subList(0, 1));
        int line = 0;
        for (String apgcode : census.objects().keySet()) {
            if (++line <= OBJECTS_SHOWN || all || !apgcode.startsWith("xs")) {
                shown.add(table.get(line));
            }
        }
        if (shown.size() < table.size()) {
            shown.add("and " + grouped(table.size() - shown.size()) + " rarer still lifes, which --all shows");
        }
        return shown;
    }

    /** Lists soups by their numbers, or by their whole seeds if the census has several roots. */
    private String soups(List<SoupId> soups, int limit) {
        return soups.stream()
                        .limit(limit)
                        .map(soup -> oneRoot ? Long.toString(soup.number()) : soup.seed())
                        .collect(Collectors.joining(", "))
                + (soups.size() > limit ? ", ..." : "");
    }

    private String arguments(SoupId soup) {
        String pattern = quoted(PatternArgument.SOUP + census.symmetry() + ":" + soup.seed());
        return census.rule().equals(Rule.LIFE)
                ? pattern
                : pattern + " --rule " + quoted(census.rule().toString());
    }

    /** Writes a whole number with commas between its thousands. */
    static String grouped(Number whole) {
        return String.format(Locale.ROOT, "%,d", whole);
    }

    /** Quotes text, if need be, so that a shell reads it as one word. */
    private static String quoted(String text) {
        return text.matches("[\\w:+/-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}

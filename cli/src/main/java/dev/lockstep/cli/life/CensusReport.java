package dev.lockstep.cli.life;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.Json;
import dev.lockstep.life.Census;
import dev.lockstep.life.CensusText;
import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupId;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.SoupSearch;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Formats a census as text and as JSON. */
record CensusReport(Census census, boolean oneRoot) {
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
        json.put("ranges", ranges(census.ranges())).put("rare", census.rare());
        if (!census.version1Ranges().isEmpty()) {
            json.put("version_1_ranges", ranges(census.version1Ranges()));
        }
        if (SoupSearch.readsStream(census.symmetry())) {
            json.put("sample_seeds", samples(census::seed));
        }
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

    private static List<Json> ranges(List<SoupRange> ranges) {
        return ranges.stream()
                .map(range -> new Json()
                        .put("root", range.root())
                        .put("first", range.first())
                        .put("soups", range.count()))
                .toList();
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
        var lines = new ArrayList<>(CensusText.lines(census, all, "--all"));
        census.longestLived().keySet().stream()
                .findFirst()
                .ifPresent(soup -> lines.addAll(List.of(
                        "",
                        "A soup is a PATTERN, named by its root and number:",
                        "  lockstep view " + arguments(soup),
                        "  lockstep life convert " + arguments(soup) + " soup.rle")));
        return lines.stream().map(Console::sanitize).toList();
    }

    private String arguments(SoupId soup) {
        String pattern = quoted(PatternArgument.SOUP + census.symmetry() + ":" + census.seed(soup));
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

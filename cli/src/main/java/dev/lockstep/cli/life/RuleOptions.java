package dev.lockstep.cli.life;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.life.ReadOptions;
import dev.lockstep.life.Rule;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a rule, and say where rule files are. */
final class RuleOptions {
    /** Matches the path of a rule file. Its groups are the folder and the rule's name. */
    private static final Pattern FILE = Pattern.compile("(?i)(.*[/\\\\])?([^/\\\\]+)\\.(?:rule|table|tree)");

    @Option(
            names = "--rule",
            paramLabel = "RULE",
            description =
                    "The rule, in place of the pattern's or B3/S23: B2-a/S12, 345/2/4, HighLife, WireWorld, a rule file's name...%nIt may name a grid, as in B3/S23:T64,64.")
    private @Nullable String rule;

    @Option(names = "--rules", paramLabel = "DIR", description = "A folder of .rule files. It may be repeated.")
    private List<Path> folders = List.of();

    /** Returns the options without the rule, for patterns that keep their own. */
    ReadOptions search(Console console) {
        return ReadOptions.DEFAULT.withRuleFolders(folders).withWarnings(text -> console.warn("warning: " + text));
    }

    ReadOptions reading(Console console) {
        return rule == null ? search(console) : search(console).withRuleText(requireNoFile(rule));
    }

    Rule orElse(Rule usual, Console console) {
        return rule == null ? usual : Rule.parse(requireNoFile(rule), search(console));
    }

    /** A shell completes file names, so a rule's file is easily given in place of its name. */
    private static String requireNoFile(String text) {
        Matcher file = FILE.matcher(text);
        if (file.matches()) {
            throw new UsageException("--rule takes a rule's name, not its file; use --rule " + file.group(2)
                    + " --rules " + (file.group(1) == null ? "." : file.group(1)));
        }
        return text;
    }
}

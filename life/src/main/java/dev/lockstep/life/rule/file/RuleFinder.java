package dev.lockstep.life.rule.file;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.Spelling;
import dev.lockstep.io.TerminalText;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.RuleException;
import dev.lockstep.life.rule.RuleDefinition;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.table.CompiledRule;
import dev.lockstep.life.rule.table.SourceLine;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the rule that a text stands for. One finder answers one question.
 *
 * <p>What the user supplied comes first: a rule that was pasted with the pattern, those in memory, and then the files in the user's folders. The
 * built-in notations and names come next, and last the files of an installed Golly. The first file with a table or a tree
 * defines the rule. A file with neither, which comes before it, supplies the colours and the names.
 */
public final class RuleFinder {
    /** The environment variable that lists folders of rule files. */
    private static final String VARIABLE = "LOCKSTEP_RULES";

    private static final String WIREWORLD = "WireWorld";

    /** The characters that are left out here belong to notations, or would not survive in a pattern's header. */
    private static final Pattern NAME = Pattern.compile("[^/\\\\,;|:\\s\\p{Z}\\p{C}]{1,250}+");

    private final String text;
    private final String name;
    private final Consumer<String> warnings;
    private final List<RuleFolder> searched = new ArrayList<>();

    /** The texts that were found so far, none of which has a table or a tree. */
    private final List<RuleText> looks = new ArrayList<>();

    private final List<String> filesWithoutTransitions = new ArrayList<>();

    private RuleFinder(String text, Consumer<String> warnings) {
        this.text = text;
        this.warnings = warnings;
        name = nameIn(text);
    }

    /** Returns the part of a rule's text before its grid. */
    public static String nameIn(String text) {
        return text.split(":", 2)[0].replaceAll("^[\\s\\p{Z}]++|(?<![\\s\\p{Z}])[\\s\\p{Z}]++$", "");
    }

    /** Returns whether a rule file could define the rule of this text. */
    public static boolean mayNameFile(String text) {
        return NAME.matcher(nameIn(text)).matches();
    }

    /**
     * Finds a rule, with its grid if the text names one.
     *
     * @param pasted the rules that came with the pattern
     * @param places what is searched next, before the folders of the environment
     * @throws RuleException if there is no such rule, or its file is faulty
     */
    public static RuleSpec find(String text, List<RuleText> pasted, RulePlaces places, Consumer<String> warnings) {
        return mayNameFile(text) ? new RuleFinder(text, warnings).search(pasted, places) : RuleParser.parse(text);
    }

    /** Reads a rule file that lies in no folder, so that its first line or the input's name must give its name. */
    public static RuleSpec read(TextInput input, RulePlaces places, Consumer<String> warnings) throws IOException {
        RuleText rule = RuleFolder.readLoose(input);
        if (!NAME.matcher(rule.name()).matches()) {
            throw new ContentException(
                    input.name(),
                    rule.firstLine().map(SourceLine::number).orElse(1L),
                    "a rule starts with @RULE and its name, which has no slash, comma, semicolon, colon or bar");
        }
        return find(rule.name(), List.of(rule), places, warnings);
    }

    /** Warns if rules came with a pattern, but none has the name in the text from which its rule was found. */
    public static void warnOfUnused(RuleSpec rule, String text, List<RuleText> pasted, Consumer<String> warnings) {
        var finder = new RuleFinder(text, warnings);
        if (!pasted.isEmpty() && pasted.stream().noneMatch(finder::hasName)) {
            finder.warn(pasted.getFirst(), "this rule is not used, since the pattern's rule is " + rule.name());
        }
    }

    /**
     * Returns a built-in rule, unless the pattern's own text defines its name. It warns if a file in the user's folders
     * would have defined another.
     */
    public static RuleSpec builtIn(String text, List<RuleText> pasted, List<Path> folders, Consumer<String> warnings) {
        var finder = new RuleFinder(text, warnings);
        Optional<RuleSpec> own = finder.inPasted(pasted);
        if (own.isPresent()) {
            return own.get();
        }
        RuleSpec rule = finder.builtIn().orElseGet(() -> RuleParser.parse(text));
        finder.searched.addAll(userFolders(folders));
        try {
            for (RuleFolder.Found file : finder.filesIn(finder.searched)) {
                if (!file.text().hasTransitions()
                        || file.text().compile(_ -> {}).behavesLike(rule.transition())) {
                    finder.looks.add(file.text());
                } else {
                    warnings.accept(file.file() + " is not used, since the pattern was saved under the built-in "
                            + rule.name());
                }
            }
        } catch (RuleException e) {
            warnings.accept(e.getMessage() + "; the pattern was saved under the built-in " + rule.name()
                    + ", and needs no file");
        }
        return finder.withLooks(rule);
    }

    private RuleSpec search(List<RuleText> pasted, RulePlaces places) {
        return inPasted(pasted)
                .or(() -> named(places.known(), RuleSpec::name).stream()
                        .findFirst()
                        .map(known -> known.onGridOf(text)))
                .or(() -> inFolders(userFolders(places.folders())))
                .or(() -> builtIn().map(this::withLooks))
                .or(() -> inFolders(
                        GollyFolders.find().stream().map(RuleFolder::new).toList()))
                .orElseThrow(() -> notFound(pasted));
    }

    private Optional<RuleSpec> inPasted(List<RuleText> pasted) {
        List<RuleText> candidates = named(pasted, RuleText::name);
        for (RuleText rule : candidates) {
            if (rule.hasTransitions()) {
                candidates.stream()
                        .filter(other -> other.name().equals(rule.name()) && other.hasTransitions())
                        .filter(other -> !other.transitionCode().equals(rule.transitionCode()))
                        .forEach(other -> warn(other, "this rule is not used, since an earlier one has the same name"));
                return Optional.of(define(rule.name(), rule, true));
            }
            addLooks(rule);
            rule.firstLine().ifPresent(line -> filesWithoutTransitions.add(line.file() + ":" + line.number()));
        }
        return Optional.empty();
    }

    /** Returns the rules that have the name. Those that spell it exactly come before those in another letter case. */
    private <T> List<T> named(List<T> rules, Function<T, String> nameOf) {
        return rules.stream()
                .filter(rule -> nameOf.apply(rule).equalsIgnoreCase(name))
                .sorted(Comparator.comparing(rule -> !nameOf.apply(rule).equals(name)))
                .toList();
    }

    /** Keeps the colours and the names of a text that has no transitions, after which the search goes on. */
    private void addLooks(RuleText rule) {
        rule.requireNoStrayTransitions();
        looks.add(rule);
    }

    private boolean hasName(RuleText rule) {
        return rule.name().equalsIgnoreCase(name) && mayNameFile(name);
    }

    private static List<RuleFolder> userFolders(List<Path> folders) {
        return Stream.concat(folders.stream(), GollyFolders.pathList(VARIABLE).stream())
                .distinct()
                .map(RuleFolder::new)
                .toList();
    }

    /** Reads the files of this name, up to the first that has transitions. The exact spelling is tried in all folders first. */
    private List<RuleFolder.Found> filesIn(List<RuleFolder> folders) {
        List<RuleFolder.Found> files = new ArrayList<>();
        for (boolean ignoreCase : List.of(false, true)) {
            for (RuleFolder folder : folders) {
                if (files.isEmpty() || !files.getLast().text().hasTransitions()) {
                    folder.find(name, ignoreCase).ifPresent(files::add);
                }
            }
        }
        return files;
    }

    private Optional<RuleSpec> inFolders(List<RuleFolder> folders) {
        searched.addAll(folders);
        for (RuleFolder.Found file : filesIn(folders)) {
            RuleText rule = file.text();
            if (rule.hasTransitions()) {
                if (!rule.name().isEmpty() && !rule.name().equals(file.name())) {
                    warn(rule, "the rule is named " + file.name() + " after its file, and not as this line says");
                }
                return Optional.of(define(file.name(), withSharedLooks(rule, file.name()), false));
            }
            addLooks(rule);
            filesWithoutTransitions.add(file.file().toString());
        }
        return Optional.empty();
    }

    /** As in Golly, a rule such as Worm-1042015 takes the colours and the names that it lacks from Worm-shared. */
    private RuleText withSharedLooks(RuleText rule, String fileName) {
        int hyphen = fileName.lastIndexOf('-');
        if (hyphen < 0 || (rule.has(RuleText.COLOURS) && rule.has(RuleText.NAMES))) {
            return rule;
        }
        return searched.stream()
                .flatMap(folder -> folder.find(fileName.substring(0, hyphen) + "-shared", false).stream())
                .findFirst()
                .map(shared -> rule.withLooksOf(shared.text(), false))
                .orElse(rule);
    }

    private RuleSpec define(String ruleName, RuleText rule, boolean pasted) {
        CompiledRule compiled = rule.compile(warnings);
        // Golly's collection has tables for some built-in rules, which run faster and can be saved in more formats as
        // such.
        Optional<RuleSpec> same = builtIn().filter(builtIn -> compiled.behavesLike(builtIn.transition()));
        looks.add(rule);
        if (same.isPresent()) {
            return withLooks(same.get());
        }
        RuleText whole = withEarlierLooks(rule);
        var spec = new RuleSpec(ruleName, compiled.toTransition(), Topology.UNBOUNDED, false);
        int states = spec.transition().states();
        return spec.with(new RuleDefinition(
                        whole.lines(ruleName),
                        StateLooks.colours(whole, states, true, warnings),
                        StateLooks.names(whole, states),
                        true,
                        pasted))
                .onGridOf(text);
    }

    private RuleText withEarlierLooks(RuleText rule) {
        RuleText whole = rule;
        for (RuleText earlier : looks.reversed()) {
            whole = whole.withLooksOf(earlier, true);
        }
        return whole;
    }

    /** Gives a built-in rule the colours and the names of the files that were found. */
    private RuleSpec withLooks(RuleSpec rule) {
        RuleDefinition own = rule.definition();
        RuleText found = withEarlierLooks(new RuleText());
        int states = rule.transition().states();
        return rule.with(new RuleDefinition(
                List.of(),
                found.has(RuleText.COLOURS)
                        ? StateLooks.colours(found, states, own.isTable(), warnings)
                        : own.colours(),
                found.has(RuleText.NAMES) ? StateLooks.names(found, states) : own.names(),
                own.isTable(),
                false));
    }

    /** Returns the built-in rule of this name. A fault in the grid is thrown, since no file would mend it. */
    private Optional<RuleSpec> builtIn() {
        if (name.replaceAll("[-_]", "").equalsIgnoreCase(WIREWORLD)) {
            return Optional.of(WireWorld.RULE.onGridOf(text));
        }
        RuleSpec withoutGrid;
        try {
            withoutGrid = RuleParser.parse(name);
        } catch (RuleException e) {
            return Optional.empty();
        }
        return Optional.of(text.equals(name) ? withoutGrid : RuleParser.parse(text));
    }

    private void warn(RuleText rule, String warning) {
        rule.firstLine().ifPresent(line -> warnings.accept(line.message(warning)));
    }

    private RuleException notFound(List<RuleText> pasted) {
        var message = new StringBuilder();
        try {
            RuleParser.parse(text);
        } catch (RuleException e) {
            message.append(e.getMessage());
        }
        if (!filesWithoutTransitions.isEmpty()) {
            message.append("; ").append(filesWithoutTransitions.getFirst()).append(" has no @TABLE or @TREE section");
        }
        message.append("; no ").append(name).append(".rule was found ");
        if (!pasted.isEmpty()) {
            message.append("after the pattern (which has the rule '")
                    .append(pasted.getFirst().name())
                    .append("'), ");
        }
        message.append(searched.stream()
                .map(folder -> "in " + folder + ", ")
                .distinct()
                .collect(Collectors.joining()));
        message.append("in the folders of " + VARIABLE + ", or in an installed Golly");
        searched.stream()
                .flatMap(folder -> folder.names().stream())
                .filter(known -> name.equalsIgnoreCase(known + ".rule")
                        || Spelling.distance(name, known) <= Math.min(2, name.length() / 4))
                .findFirst()
                .ifPresent(known ->
                        message.append("; did you mean '").append(known).append("'?"));
        searched.stream()
                .flatMap(folder -> folder.misnamed(name).stream())
                .findFirst()
                .ifPresent(file -> message.append("; if " + file + " is the rule, rename it to " + name + ".rule"));
        return new RuleException(TerminalText.sanitize(message.toString()));
    }

    /** Compiles the built-in WireWorld when it is first used. */
    private static final class WireWorld {
        static final RuleSpec RULE = load();

        private static RuleSpec load() {
            try (InputStream stream = Objects.requireNonNull(RuleFinder.class.getResourceAsStream("WireWorld.rule"));
                    var input = TextInput.of(stream, WIREWORLD)) {
                RuleText rule = RuleText.read(input);
                var spec = new RuleSpec(WIREWORLD, rule.compile(_ -> {}).toTransition(), Topology.UNBOUNDED, false);
                int states = spec.transition().states();
                return spec.with(new RuleDefinition(
                        List.of(),
                        StateLooks.colours(rule, states, true, _ -> {}),
                        StateLooks.names(rule, states),
                        true,
                        false));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}

package dev.lockstep.life.rule.file;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.RuleException;
import dev.lockstep.life.rule.table.CompiledRule;
import dev.lockstep.life.rule.table.SourceLine;
import dev.lockstep.life.rule.table.TableParser;
import dev.lockstep.life.rule.table.TreeParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the lines of a rule file into its sections. If two sections have one name, the first counts. */
public final class RuleText {
    static final String TABLE = "@TABLE";
    static final String TREE = "@TREE";
    static final String COLOURS = "@COLORS";
    static final String NAMES = "@NAMES";

    private static final String RULE = "@RULE";
    private static final int MAX_CHARACTERS = 64 << 20;
    private static final int MAX_LINES = 1 << 20;
    private static final Pattern HEADING = Pattern.compile("@[A-Z]++(?= |#|$)");
    private static final Pattern STATE_COUNT = Pattern.compile("(?i)n_states *+: *+[0-9]|num_states *+= *+[0-9]");
    private static final Pattern CODE_TAG = Pattern.compile("(?i)^\\[code]|\\[/code]$|^```.*");

    /** Each section's lines, of which the first is its heading. */
    private final Map<String, List<SourceLine>> sections = new LinkedHashMap<>();

    private List<SourceLine> current = new ArrayList<>();
    private String currentName = "";
    private long characters;
    private int lineCount;

    /** The first line that gives a number of states, as a table or a tree does, in whichever section it stands. */
    private @Nullable SourceLine stateCount;

    /** Returns whether a line starts a rule. */
    public static boolean isStart(String line) {
        return line.contains(RULE) && heading(clean(line)).equals(RULE);
    }

    /** Reads a whole {@code .rule} file. */
    public static RuleText read(TextInput input) throws IOException {
        var text = new RuleText();
        text.addAll(input);
        return text;
    }

    /** Adds a file that holds one section without its heading, as a {@code .table} file does. */
    void addSection(String heading, TextInput input) throws IOException {
        add(input.name(), 1, heading);
        addAll(input);
    }

    /** Gives the rule a name, unless it has an {@code @RULE} line. */
    void nameIfUnnamed(String file, String name) {
        sections.putIfAbsent(RULE, List.of(new SourceLine(file, 1, RULE + " " + name)));
    }

    private void addAll(TextInput input) throws IOException {
        // Descriptions come in many encodings, and the rest of a rule is ASCII.
        input.allowUndecodableBytes();
        while (input.nextLine()) {
            String line = input.text();
            if (line.indexOf('\0') >= 0) {
                throw input.binary(input.line());
            }
            add(input.name(), input.line(), line);
        }
    }

    public void add(String file, long number, String line) throws ContentException {
        characters += line.length() + 1;
        if (characters > MAX_CHARACTERS || ++lineCount > MAX_LINES) {
            throw new ContentException(
                    file,
                    number,
                    "a rule can have at most " + (MAX_CHARACTERS >> 20) + " MiB and " + MAX_LINES + " lines");
        }
        String text = clean(line);
        String heading = heading(text);
        if (!heading.isEmpty()) {
            current = new ArrayList<>();
            currentName = heading;
            sections.putIfAbsent(heading, current);
        }
        current.add(new SourceLine(file, number, text));
        if (stateCount == null && STATE_COUNT.matcher(text).lookingAt()) {
            stateCount = current.getLast();
        }
    }

    /** Turns every kind of blank into a space, and removes invisible characters and a forum's code tags. */
    private static String clean(String line) {
        var text = new StringBuilder(line.length());
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (c > ' ' && c < 0x7F) {
                text.append(c);
            } else if (Character.getType(c) != Character.FORMAT) {
                text.append(Character.isISOControl(c) || Character.isSpaceChar(c) ? ' ' : c);
            }
        }
        String stripped = text.toString().strip();
        return stripped.contains("[") || stripped.startsWith("`")
                ? CODE_TAG.matcher(stripped).replaceAll("").strip()
                : stripped;
    }

    private static String heading(String line) {
        if (!line.startsWith("@")) {
            return "";
        }
        Matcher heading = HEADING.matcher(line);
        if (!heading.lookingAt()) {
            return "@";
        }
        // A description may start a line with the name of a section, but a heading has nothing but a comment after it.
        String rest = line.substring(heading.end()).strip();
        return rest.isEmpty() || rest.startsWith("#") || heading.group().equals(RULE) ? heading.group() : "@";
    }

    /** Returns whether the last line belongs to free text, such as the description, which may quote a pattern. */
    public boolean isInFreeText() {
        return !List.of(TABLE, TREE, COLOURS, NAMES, "@ICONS").contains(currentName) && !hasTransitions();
    }

    /** Returns the name on the {@code @RULE} line, or an empty string if there is none. */
    public String name() {
        return Optional.ofNullable(sections.get(RULE))
                .map(lines ->
                        lines.getFirst().text().substring(RULE.length()).strip().split(" ", 2)[0])
                .orElse("");
    }

    /** Returns the line at which to report a fault of the whole rule. */
    Optional<SourceLine> firstLine() {
        return sections.values().stream().findFirst().map(List::getFirst);
    }

    boolean hasTransitions() {
        return has(TABLE) || has(TREE);
    }

    /** Fails if a table or a tree has lost its heading, since another rule of the name would then run in its place. */
    void requireNoStrayTransitions() {
        if (stateCount != null && !hasTransitions()) {
            throw stateCount.error(
                    "a table or a tree needs a heading above it: @TABLE or @TREE, in capitals and alone on its line");
        }
    }

    /** Returns the lines of the table and the tree, without comments and empty lines. */
    List<String> transitionCode() {
        return Stream.concat(body(TABLE).stream(), body(TREE).stream())
                .map(SourceLine::code)
                .filter(code -> !code.isEmpty())
                .toList();
    }

    boolean has(String section) {
        return sections.containsKey(section);
    }

    /** Returns the lines of a section after its heading, or none if there is no such section. */
    List<SourceLine> body(String section) {
        List<SourceLine> lines = sections.get(section);
        return lines == null ? List.of() : lines.subList(1, lines.size());
    }

    /** Returns a copy with another file's colours and names, either in place of its own or only where it has none. */
    RuleText withLooksOf(RuleText other, boolean replace) {
        var copy = new RuleText();
        copy.sections.putAll(sections);
        for (String section : List.of(COLOURS, NAMES)) {
            List<SourceLine> lines = other.sections.get(section);
            if (lines != null && (replace || !has(section))) {
                copy.sections.put(section, lines);
            }
        }
        return copy;
    }

    /** Compiles the table or the tree, whichever comes first. */
    CompiledRule compile(Consumer<String> warnings) {
        for (var section : sections.entrySet()) {
            SourceLine heading = section.getValue().getFirst();
            if (section.getKey().equals(TABLE)) {
                return TableParser.compile(heading, body(TABLE), warnings);
            }
            if (section.getKey().equals(TREE)) {
                return TreeParser.compile(heading, body(TREE));
            }
        }
        throw new RuleException("the rule has no @TABLE or @TREE section");
    }

    /** Returns the text of a rule file with this name, as Golly reads it. */
    List<String> lines(String name) {
        List<String> lines = new ArrayList<>();
        lines.add(RULE + " " + name);
        body(RULE).forEach(line -> lines.add(line.text()));
        sections.forEach((section, _) -> {
            if (!section.equals(RULE) && !section.equals("@")) {
                lines.add(section);
                // Golly takes no comment after a node of a tree.
                body(section)
                        .forEach(line ->
                                lines.add(section.equals(TREE) && !line.code().isEmpty() ? line.code() : line.text()));
            }
        });
        while (lines.getLast().isEmpty()) {
            lines.removeLast();
        }
        return List.copyOf(lines);
    }
}

package dev.lockstep.life.format.read;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.Box;
import dev.lockstep.life.RuleException;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Clipper;
import dev.lockstep.life.format.PatternContent;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.Topology;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A file that is being read: its lines, and all that it has said so far apart from its cells. */
final class ReadState {
    /** The {@link #first} character of a line that has none. */
    static final char BLANK = ' ';

    private static final int MAX_COMMENTS = 100_000;

    /** Parsing a number takes time quadratic in its length. */
    private static final int MAX_DIGITS = 1000;

    private static final String NAME_LABEL = "Name:";

    private final TextInput input;
    private final long firstLine;
    private final boolean overridden;
    private final Consumer<String> warnings;
    private final List<String> comments = new ArrayList<>();

    private @Nullable RuleSpec rule;
    private String ruleText = "B3/S23";
    private long ruleLine = 1;
    private BigInteger generation = BigInteger.ZERO;
    private @Nullable String name;
    private char first = BLANK;
    private boolean titled;

    ReadState(TextInput input, long firstLine, Optional<RuleSpec> override, Consumer<String> warnings) {
        this.input = input;
        this.firstLine = firstLine;
        this.warnings = warnings;
        overridden = override.isPresent();
        rule = override.orElse(null);
    }

    TextInput input() {
        return input;
    }

    /** Moves to the pattern's next line. Prose above it becomes comments, and the end of a code block ends it. */
    boolean nextLine() throws IOException {
        while (input.nextLine()) {
            int lead = input.start() == input.end() ? BLANK : input.bytes()[input.start()];
            if (lead > BLANK && lead != '[' && lead != '`') {
                first = (char) lead;
            } else {
                String head = input.start() == input.end() ? "" : input.text(input.start(), TextInput.MAX_LINE);
                if (PastedText.isFence(head)) {
                    if (input.line() > firstLine) {
                        return false;
                    }
                    continue;
                }
                String text = PastedText.clean(head);
                first = text.isEmpty() ? BLANK : text.charAt(0);
            }
            if (input.line() >= firstLine || first == '#' || first == '!') {
                return true;
            }
            if (first != BLANK) {
                titled = true;
                comment(text());
            }
        }
        return false;
    }

    /** The line's first character after any blanks. It saves making a string of each line of a large file. */
    char first() {
        return first;
    }

    /** The line, without blanks and code tags at its ends. */
    String text() throws ContentException {
        return PastedText.clean(input.text());
    }

    ContentException error(String cause) {
        return input.error(cause);
    }

    void warn(String doubt) {
        warnings.accept(input.name() + ":" + input.line() + ": " + doubt);
    }

    /** Says where a pattern with no header was taken to start, if that was a guess. */
    void warnOfTitle() {
        if (titled) {
            warn("the pattern has no header; the text above this line was taken as a comment");
        }
    }

    /** Notes the rule that the current line names. A later one takes its place, so it is not parsed yet. */
    void rule(String text) throws ContentException {
        if (overridden || text.isBlank()) {
            return;
        }
        if (rule != null) {
            throw error("the rule must come before the cells");
        }
        ruleText = text;
        ruleLine = input.line();
    }

    /** Notes a rule that an earlier line named. */
    void rule(String text, long line) throws ContentException {
        rule(text);
        ruleLine = line;
    }

    /** Fails because of the file's rule, unless another takes its place. */
    void refuseRule(String cause, long line) throws ContentException {
        if (!overridden) {
            throw new ContentException(input.name(), line, cause);
        }
    }

    /** The rule, which from now on cannot change. */
    RuleSpec rule() throws ContentException {
        if (rule == null) {
            try {
                rule = RuleParser.parse(ruleText);
            } catch (RuleException e) {
                throw new ContentException(input.name(), ruleLine, String.valueOf(e.getMessage()));
            }
        }
        return rule;
    }

    int states() throws ContentException {
        return rule().transition().states();
    }

    ContentException noSuchState(long state) throws ContentException {
        return error(
                "a cell is in state " + state + ", but the rule " + rule() + " has only states 0 to " + (states() - 1));
    }

    void generation(String digits) throws ContentException {
        generation = integer(digits.replace(",", ""), "the generation");
        if (generation.signum() < 0) {
            throw error("the generation cannot be negative");
        }
    }

    BigInteger integer(String digits, String what) throws ContentException {
        if (digits.length() > MAX_DIGITS) {
            throw error(what + " has more than " + MAX_DIGITS + " digits");
        }
        try {
            return new BigInteger(digits.strip().replace('\u2212', '-'));
        } catch (NumberFormatException e) {
            throw error(what + " must be a whole number, not " + PastedText.quote(digits));
        }
    }

    /** Keeps the first name, and any other as a comment. */
    void name(String text) throws ContentException {
        if (name != null) {
            comment(text);
        } else if (!text.isBlank()) {
            name = text.strip();
        }
    }

    void comment(String text) throws ContentException {
        if (comments.size() == MAX_COMMENTS) {
            throw error("there are more than " + MAX_COMMENTS + " comment lines");
        }
        comments.add(text);
    }

    /** Keeps a comment of a format that has no marker for the name, and labels it instead. */
    void commentOrName(String text) throws ContentException {
        if (name == null && text.stripLeading().regionMatches(true, 0, NAME_LABEL, 0, NAME_LABEL.length())) {
            name(text.stripLeading().substring(NAME_LABEL.length()));
        } else {
            comment(text);
        }
    }

    /** Keeps a line that starts with # as the name or a comment. */
    void hashLine(String line) throws ContentException {
        if (hasTag(line, "#N")) {
            name(afterTag(line));
        } else if (hasTag(line, "#C") || hasTag(line, "#c") || hasTag(line, "#D") || hasTag(line, "#O")) {
            comment(afterTag(line));
        } else {
            comment(line.substring(1).stripLeading());
        }
    }

    static boolean hasTag(String line, String tag) {
        return line.startsWith(tag) && (line.length() == tag.length() || PastedText.isBlank(line.charAt(tag.length())));
    }

    /** What follows a tag of two characters and one space. Further spaces may be a comment's layout. */
    static String afterTag(String line) {
        return line.substring(Math.min(3, line.length()));
    }

    /**
     * Places cells that start at (0, 0) and have no position of their own, as Golly places RLE. On a grid with edges, a
     * pattern of a known size that fits is centred, and any other starts in the grid's corner.
     */
    Cells centre(Cells cells, BigInteger width, BigInteger height) throws ContentException {
        Topology grid = rule().topology();
        if (grid.width() == 0 && grid.height() == 0) {
            return cells;
        }
        return fits(width, grid.width()) && fits(height, grid.height())
                ? cells.translate(
                        width.shiftRight(1).negate(), height.shiftRight(1).negate())
                : cells.translate(BigInteger.valueOf(grid.left()), BigInteger.valueOf(grid.top()));
    }

    /** As {@link #centre}, for a format that does not state a size. */
    Cells centreByBox(Cells cells) throws ContentException {
        Box box = cells.summary().box().orElse(Box.of(0, 0, 1, 1));
        return centre(cells, box.x().add(box.width()), box.y().add(box.height()));
    }

    private static boolean fits(BigInteger length, int side) {
        return length.signum() > 0 && (side == 0 || length.compareTo(BigInteger.valueOf(side)) <= 0);
    }

    /** The finished pattern, without the cells that lie off its grid. */
    PatternContent document(Cells cells) throws ContentException {
        return new PatternContent(clip(cells, rule()), rule(), generation, Optional.ofNullable(name), comments);
    }

    private Cells clip(Cells cells, RuleSpec spec) {
        Topology grid = spec.topology();
        if ((grid.width() == 0 && grid.height() == 0) || cells.root().isEmpty()) {
            return cells;
        }
        Box all = cells.summary().box().orElseThrow();
        var window = new Box(
                grid.width() == 0 ? all.x() : BigInteger.valueOf(grid.left()),
                grid.height() == 0 ? all.y() : BigInteger.valueOf(grid.top()),
                grid.width() == 0 ? all.width() : BigInteger.valueOf(grid.width()),
                grid.height() == 0 ? all.height() : BigInteger.valueOf(grid.height()));
        if (within(all.x().subtract(window.x()), all.width(), window.width())
                && within(all.y().subtract(window.y()), all.height(), window.height())) {
            return cells;
        }
        Cells kept = Clipper.clip(cells, window);
        BigInteger total = cells.summary().population();
        warnings.accept(
                input.name() + ": clipped " + total.subtract(kept.summary().population()) + " of " + total
                        + " cells, which lie outside the grid of " + spec);
        return kept;
    }

    private static boolean within(BigInteger start, BigInteger length, BigInteger room) {
        return start.signum() >= 0 && start.add(length).compareTo(room) <= 0;
    }
}

package dev.lockstep.life.format.read;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Clipper;
import dev.lockstep.life.format.CarriedRule;
import dev.lockstep.life.format.PatternContent;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.file.RuleText;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The state that all readers share while they read one file: the current line, and the rule, generation, name and
 * comments seen so far. It also places the finished cells on the grid.
 */
final class ReadState {
    /** What {@link #first} returns for a blank line. */
    static final char BLANK = ' ';

    private static final int MAX_COMMENTS = 100_000;

    /** Numbers are limited because parsing one takes time quadratic in its length. */
    private static final int MAX_DIGITS = 1000;

    private static final String NAME_LABEL = "Name:";

    private final TextInput input;
    private final long firstLine;
    private final PatternRule rule;
    private final Consumer<String> warnings;
    private final List<String> comments = new ArrayList<>();

    private BigInteger generation = BigInteger.ZERO;
    private @Nullable String name;
    private char first = BLANK;
    private boolean hasTitle;

    ReadState(TextInput input, long firstLine, RuleRequest request, Consumer<String> warnings) {
        this.input = input;
        this.firstLine = firstLine;
        this.warnings = warnings;
        rule = new PatternRule(input, request, warnings);
    }

    TextInput input() {
        return input;
    }

    /**
     * Moves to the pattern's next line, and returns false at the end of the file or of a pasted code block, or where a rule is pasted. Prose above the pattern is kept as comments.
     */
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
                    rule.endPasted();
                    continue;
                }
                String text = PastedText.clean(head);
                first = text.isEmpty() ? BLANK : text.charAt(0);
            }
            if (first == '@' && input.line() > firstLine && RuleText.isStart(text())) {
                return false;
            }
            if (first == '#' && isCarriedRule()) {
                continue;
            }
            // A rule may also stand above the pattern, and then runs up to the line that gives the pattern's position.
            if (input.line() < firstLine && !text().startsWith("#CXRLE") && rule.takePasted(text())) {
                if (PastedText.closesCode(input.text())) {
                    rule.endPasted();
                }
                continue;
            }
            if (input.line() >= firstLine || first == '#' || first == '!') {
                return true;
            }
            if (first != BLANK) {
                hasTitle = true;
                comment(text());
            }
        }
        return false;
    }

    private boolean isCarriedRule() throws ContentException {
        return input.text(input.start(), CarriedRule.LINE.length()).equals(CarriedRule.LINE)
                && rule.takeCarried(text());
    }

    /** Returns the line's first character after any blanks, which spares a reader making a string of every line. */
    char first() {
        return first;
    }

    /** Returns the line, without blanks and code tags at its ends. */
    String text() throws ContentException {
        return PastedText.clean(input.text());
    }

    ContentException error(String cause) {
        return input.error(cause);
    }

    void warn(String warning) {
        warn(input.line(), warning);
    }

    void warn(long line, String warning) {
        warnings.accept(input.name() + ":" + line + ": " + warning);
    }

    /** Warns that text above a pattern with no header was taken as a title, since that was a guess. */
    void warnOfTitle() {
        if (hasTitle) {
            warn("the pattern has no header; the text above this line was taken as a comment");
        }
    }

    /** Records the rule that the current line names. */
    void rule(String text) throws ContentException {
        rule.name(text, input.line());
    }

    PatternRule rule() {
        return rule;
    }

    /** Returns the rule's grid. Call it only once the cells have been read. */
    Topology grid() throws IOException {
        return rule.finish().topology();
    }

    ContentException noSuchState(long state) {
        return rule.noSuchState(state, input.line());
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

    /** Keeps the first name as the pattern's name, and any later one as a comment. */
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

    /** Keeps a comment, or the name if it starts with "Name:". This is for formats that have no marker for the name. */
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

    /** Returns what follows a two-character tag and one space. Further spaces are kept, as a comment's indentation. */
    static String afterTag(String line) {
        return line.substring(Math.min(3, line.length()));
    }

    /**
     * Places cells that start at (0, 0) and have no position of their own, as Golly places RLE. On a grid with edges, a
     * pattern whose size is known and fits is centred, and any other starts in the grid's top-left corner.
     */
    Cells centre(Cells cells, BigInteger width, BigInteger height) throws IOException {
        Topology grid = grid();
        if (grid.isPlane()) {
            return cells;
        }
        return fits(width, grid.width()) && fits(height, grid.height())
                ? cells.translate(
                        width.shiftRight(1).negate(), height.shiftRight(1).negate())
                : cells.translate(BigInteger.valueOf(grid.left()), BigInteger.valueOf(grid.top()));
    }

    /** Places cells as {@link #centre} does, for a format that does not state a size. */
    Cells centreByBox(Cells cells) throws IOException {
        Box box = cells.summary().box().orElse(Box.of(0, 0, 1, 1));
        return centre(cells, box.x().add(box.width()), box.y().add(box.height()));
    }

    private static boolean fits(BigInteger length, int side) {
        return length.signum() > 0 && (side == 0 || length.compareTo(BigInteger.valueOf(side)) <= 0);
    }

    /** Returns the finished pattern. Cells outside its grid are dropped, with a warning. */
    PatternContent toContent(Cells cells) throws IOException {
        rule.checkStates();
        RuleSpec spec = rule.finish();
        return new PatternContent(clip(cells, spec), spec, generation, Optional.ofNullable(name), comments);
    }

    private Cells clip(Cells cells, RuleSpec spec) {
        Topology grid = spec.topology();
        if (grid.isPlane() || cells.root().isEmpty()) {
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

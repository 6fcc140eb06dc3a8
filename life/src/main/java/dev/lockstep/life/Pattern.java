package dev.lockstep.life;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.OutputFile;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.cells.CellArrays;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Clipper;
import dev.lockstep.life.cells.Components;
import dev.lockstep.life.cells.Difference;
import dev.lockstep.life.cells.Orienter;
import dev.lockstep.life.cells.Overlay;
import dev.lockstep.life.cells.ReadingOrder;
import dev.lockstep.life.format.BuiltInPatterns;
import dev.lockstep.life.format.PatternContent;
import dev.lockstep.life.format.read.PatternReader;
import dev.lockstep.life.format.write.PatternWriter;
import dev.lockstep.runtime.Monitor;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of cells at fixed positions, with a rule, a generation, a name and comments. It is what a pattern
 * file holds. Any thread may use it.
 *
 * <p>The cells are a quadtree with shared subtrees. Moving, turning, combining and searching take time in proportion to its
 * distinct nodes, however many cells those stand for.
 *
 * {@snippet :
 * Pattern glider = Pattern.builtIn("glider");
 * Pattern collision = glider.union(glider.transform(Orientation.FLIP_X).shift(12, 4));
 * collision.advance(100).population();
 * }
 */
public final class Pattern {
    private final Cells cells;
    private final Rule rule;
    private final BigInteger generation;
    private final Optional<String> name;
    private final List<String> comments;

    /** The caller guarantees that all cells lie on the rule's grid, and are in states that the rule has. */
    Pattern(Cells cells, Rule rule, BigInteger generation, Optional<String> name, List<String> comments) {
        this.cells = cells;
        this.rule = rule;
        this.generation = generation;
        this.name = name;
        this.comments = List.copyOf(comments);
    }

    /** Returns a pattern with no cells. */
    public static Pattern empty(Rule rule) {
        return new Pattern(Cells.EMPTY, rule, BigInteger.ZERO, Optional.empty(), List.of());
    }

    /**
     * Builds a pattern from cells in any order. If a position is given twice, the later state wins.
     *
     * @throws RuleException if a cell lies outside the rule's grid, or is in a state that the rule lacks
     */
    public static Pattern of(Rule rule, Collection<Cell> cells) {
        return empty(rule).withChecked(CellArrays.of(cells));
    }

    /** Builds a pattern as {@link #of} does, from x and y in turn, and an unsigned state for each such pair. */
    public static Pattern ofCoordinates(Rule rule, long[] coordinates, byte[] states) {
        return empty(rule).withChecked(CellArrays.ofCoordinates(coordinates, states));
    }

    /** Builds a pattern from rows of unsigned states. The first is at (0, 0), or in the first column and row of a bounded grid. */
    public static Pattern ofStates(Rule rule, byte[] states, int width) {
        return empty(rule).withChecked(RuleFit.fromCorner(CellArrays.ofStates(states, width), rule.spec()));
    }

    /** Builds a pattern as {@link #ofStates} does, from rows of words. Bit i of a word is the cell i places to the right. */
    public static Pattern ofBits(Rule rule, long[] words, int wordsPerRow) {
        return empty(rule).withChecked(RuleFit.fromCorner(CellArrays.ofBits(words, wordsPerRow), rule.spec()));
    }

    /**
     * Returns the pattern that a word names: a file, a {@linkplain #builtIn built-in pattern}, an apgcode, or a census soup
     * such as {@code soup:C1:k_mine42}.
     */
    public static Pattern named(String name, ReadOptions options) throws IOException {
        return PatternNames.read(name, options);
    }

    /** Reads a file as {@link #read(Path, ReadOptions)} does, with the file's own rule, and ignores warnings. */
    public static Pattern read(Path file) throws IOException {
        return read(file, ReadOptions.DEFAULT);
    }

    /**
     * Reads a file of RLE, macrocell, Life 1.05 or 1.06, plaintext, MCell or an apgcode, which may be gzipped. The
     * format is detected from the content. A rule file is looked for after the pattern in its own text, then beside it, and then as {@link Rule#parse(String, ReadOptions)} does.
     *
     * @throws PatternFormatException if the file holds no pattern, or a faulty one
     * @throws dev.lockstep.runtime.UnavailableException if the pattern cannot fit in the Java heap
     */
    public static Pattern read(Path file, ReadOptions options) throws IOException {
        try (var input = TextInput.open(file)) {
            return read(input, options.beside(file));
        } catch (ContentException e) {
            throw new PatternFormatException(e);
        }
    }

    /**
     * Reads a stream as {@link #read(Path, ReadOptions)} reads a file, and leaves it open.
     *
     * @param sourceName what errors and warnings call the stream
     */
    public static Pattern read(InputStream stream, String sourceName, ReadOptions options) throws IOException {
        try (var input = TextInput.of(stream, sourceName)) {
            return read(input, options);
        } catch (ContentException e) {
            throw new PatternFormatException(e);
        }
    }

    private static Pattern read(TextInput input, ReadOptions options) throws IOException {
        PatternContent read = PatternReader.read(input, options.request(), options.warnings());
        return new Pattern(read.cells(), new Rule(read.rule()), read.generation(), read.name(), read.comments());
    }

    /** Reads text as {@link #parse(String, ReadOptions)} does, with the text's own rule, and ignores warnings. */
    public static Pattern parse(String text) throws PatternFormatException {
        return parse(text, ReadOptions.DEFAULT);
    }

    /** Reads pasted text in any of the formats, or an apgcode such as {@code xq4_153}. */
    public static Pattern parse(String text, ReadOptions options) throws PatternFormatException {
        return parse(text, "<text>", options);
    }

    private static Pattern parse(String text, String sourceName, ReadOptions options) throws PatternFormatException {
        try (var input = TextInput.of(text, sourceName)) {
            return read(input, options);
        } catch (ContentException e) {
            throw new PatternFormatException(e);
        } catch (IOException e) {
            throw new UncheckedIOException("reading from memory failed", e);
        }
    }

    /**
     * Returns the classic Life pattern that has one of the {@link #builtInNames}, in any letter case.
     *
     * @throws IllegalArgumentException for any other name
     */
    public static Pattern builtIn(String name) {
        return builtIn(name, ReadOptions.DEFAULT);
    }

    /** Returns a pattern as {@link #builtIn(String)} does. If the options give a bounded grid, it is centred there. */
    public static Pattern builtIn(String name, ReadOptions options) {
        String rle = BuiltInPatterns.rle(name)
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + name + "' is not a built-in pattern: those are " + String.join(", ", builtInNames())));
        try {
            return parse(rle, name, options);
        } catch (PatternFormatException e) {
            // The patterns are sound, so the fault lies in the rule's file.
            throw new RuleException(e);
        }
    }

    /** Returns the names that {@link #builtIn} knows, such as {@code glider}, {@code acorn} and {@code gosper-gun}. */
    public static List<String> builtInNames() {
        return BuiltInPatterns.names();
    }

    /** Writes a file as {@link #write(Path, Consumer)} does, and ignores warnings. */
    public void write(Path file) throws IOException {
        write(file, _ -> {});
    }

    /**
     * Writes a file in the {@linkplain Format#of format that its name asks for}, gzipped if the name ends in {@code
     * .gz}. If writing fails, an earlier file of that name is left as it was.
     *
     * @param warnings receives a message if the format does not keep the rule, the generation or the position
     * @throws IOException also if the format cannot hold the pattern's size or states
     * @throws IllegalArgumentException if the name asks for no known format
     */
    public void write(Path file, Consumer<String> warnings) throws IOException {
        PatternWriter writer = writer(Format.of(file));
        OutputFile.write(file, writer::writeTo);
        boolean gzipped = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
        (gzipped ? writer.lossesIfGzipped() : writer.losses()).forEach(loss -> warnings.accept(file + ": " + loss));
    }

    /**
     * Writes to a stream, which is flushed and left open.
     *
     * @throws IOException also, before anything is written, if the format cannot hold the pattern's size or states
     */
    public void write(OutputStream out, Format format) throws IOException {
        write(out, format, _ -> {});
    }

    /**
     * Writes as {@link #write(OutputStream, Format)} does, and tells {@code warnings} what the format does not keep.
     */
    public void write(OutputStream out, Format format, Consumer<String> warnings) throws IOException {
        PatternWriter writer = writer(format);
        writer.writeTo(out);
        writer.losses().forEach(warnings);
    }

    /** Returns whether the pattern can be written in a format. If it cannot, writing throws with the reason. */
    public boolean fits(Format format) {
        try {
            writer(format);
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    private PatternWriter writer(Format format) throws IOException {
        return format.writer(new PatternContent(cells, rule.spec(), generation, name, comments));
    }

    /** Returns the rule, including its grid. */
    public Rule rule() {
        return rule;
    }

    /** Returns the generation, which is 0 unless the file or the universe that the pattern came from gave another. */
    public BigInteger generation() {
        return generation;
    }

    /** Returns the name that the pattern's file gave it, if any. */
    public Optional<String> name() {
        return name;
    }

    /** Returns the comment lines of the file that the pattern came from, without their markers. */
    public List<String> comments() {
        return comments;
    }

    /** Returns how many cells are not in state 0. */
    public BigInteger population() {
        return cells.summary().population();
    }

    /** Returns the smallest box around the cells that are not in state 0, or nothing if there are none. */
    public Optional<Box> box() {
        return cells.summary().box();
    }

    /**
     * Returns a 61-bit fingerprint that depends only on the cells' states and positions. It detects accidental
     * differences, but not deliberate ones.
     */
    public long digest() {
        return cells.summary().digest();
    }

    /** Returns the state of the cell at (x, y), which is 0 if the cell is empty. */
    public int state(long x, long y) {
        return cells.state(BigInteger.valueOf(x), BigInteger.valueOf(y));
    }

    /** Returns the state of a cell at any distance. */
    public int state(BigInteger x, BigInteger y) {
        return cells.state(x, y);
    }

    /** Returns the cells that are not in state 0, row by row and from left to right. They are found only as they are needed. */
    public Stream<Cell> cells() {
        return ReadingOrder.cells(cells);
    }

    /** Returns x and y in turn for each of the {@link #cells}. It throws an {@link IllegalArgumentException} if they do not fit. */
    public long[] coordinates() {
        return CellArrays.coordinates(cells);
    }

    /** Returns the unsigned state of each of the {@link #cells}. */
    public byte[] cellStates() {
        return CellArrays.cellStates(cells);
    }

    /** Returns the unsigned states in a box, row after row. The box may have up to 2^31 − 9 cells. */
    public byte[] states(Box box) {
        return CellArrays.states(cells, box);
    }

    /** Returns the pattern with one cell set, as {@link #with} does. */
    public Pattern withState(long x, long y, int state) {
        return with(Edit.of(List.of(Cell.of(x, y, state))));
    }

    /**
     * Returns the pattern with an edit applied.
     *
     * @throws RuleException if the edit puts a cell outside the grid, or in a state that the rule lacks
     */
    public Pattern with(Edit edit) {
        Cells kept = Overlay.difference(cells, edit.mask);
        kept.summary().plus(withChecked(edit.cells).cells.summary()).requireWithinLimit();
        return withTree(Overlay.union(kept, edit.cells));
    }

    /**
     * Returns the pattern under another rule and grid. A state is kept if it means the same under both rules. Otherwise the live
     * cells are kept, in state 1.
     *
     * @throws RuleException if a cell lies outside the new grid, or is in a state that a new rule file lacks
     */
    public Pattern withRule(Rule other) {
        Cells converted = RuleFit.convert(cells, rule.spec(), other.spec());
        RuleFit.requireOnGrid(converted, other.spec());
        return new Pattern(converted, other, generation, name, comments);
    }

    /**
     * Returns the pattern under another rule, as {@link #withRule} does. If it sticks out of the new grid along an axis, it is
     * first moved to the middle of that axis.
     *
     * @throws RuleException also if the pattern is wider or higher than the grid
     */
    public Pattern fittedTo(Rule other) {
        Cells fitted = RuleFit.centreIfOutside(RuleFit.convert(cells, rule.spec(), other.spec()), other.spec());
        RuleFit.requireOnGrid(fitted, other.spec());
        return new Pattern(fitted, other, generation, name, comments);
    }

    /** Moves the pattern right and down, as {@link #transform(Orientation, BigInteger, BigInteger)} does. */
    public Pattern shift(long dx, long dy) {
        return shift(BigInteger.valueOf(dx), BigInteger.valueOf(dy));
    }

    /** Moves the pattern by any distance. */
    public Pattern shift(BigInteger dx, BigInteger dy) {
        return transform(Orientation.IDENTITY, dx, dy);
    }

    /** Turns or mirrors the pattern about the cell (0, 0). */
    public Pattern transform(Orientation orientation) {
        return transform(orientation, BigInteger.ZERO, BigInteger.ZERO);
    }

    /**
     * Turns or mirrors the pattern about the cell (0, 0), and then moves it. States stay as they are. Cells wrap round a torus
     * that has no shift.
     *
     * @throws RuleException if a cell would lie outside any other grid
     */
    public Pattern transform(Orientation orientation, BigInteger dx, BigInteger dy) {
        return withTree(RuleFit.place(Orienter.orient(cells, orientation).translate(dx, dy), rule.spec()));
    }

    /** Moves the pattern so that the top-left corner of its box is at (0, 0). */
    public Pattern atOrigin() {
        return withTree(RuleFit.place(cells.atOrigin(), rule.spec()));
    }

    /** Returns the cells that lie in a box, in their places. */
    public Pattern crop(Box box) {
        return withTree(Clipper.clip(cells, box));
    }

    /**
     * Returns the cells of both patterns. Where both have a cell, the other's state wins. The result has this pattern's
     * generation, and no name or comments.
     *
     * @throws RuleException if the rules or grids differ, or if the rule treats odd and even generations differently and the
     *     patterns are at one of each
     */
    public Pattern union(Pattern other) {
        cells.summary().plus(other.cells.summary()).requireWithinLimit();
        return combine(other, Overlay::union);
    }

    /** Returns this pattern's cells where the other has a cell too. It is otherwise like {@link #union}. */
    public Pattern intersection(Pattern other) {
        return combine(other, Overlay::selectByMask);
    }

    /** Returns this pattern's cells where the other has none. It is otherwise like {@link #union}. */
    public Pattern difference(Pattern other) {
        return combine(other, Overlay::difference);
    }

    /** Returns the cells of each pattern where the other has none. It is otherwise like {@link #union}. */
    public Pattern xor(Pattern other) {
        cells.summary().plus(other.cells.summary()).requireWithinLimit();
        return combine(other, Overlay::xor);
    }

    private Pattern combine(Pattern other, BinaryOperator<Cells> operation) {
        RuleFit.requireSame(rule, other.rule);
        RuleFit.requireSamePhase(this, other);
        return new Pattern(operation.apply(cells, other.cells), rule, generation, Optional.empty(), List.of());
    }

    /** Returns the {@linkplain #components(int) components} in which cells touch, at a side or a corner. */
    public Stream<Pattern> components() {
        return components(1);
    }

    /**
     * Returns the sets of cells that are linked by steps of up to {@code distance} along both axes, in the order of their first
     * cells. They are found only as they are needed. No step crosses the edge of a grid.
     *
     * @param distance from 1 to 63
     */
    public Stream<Pattern> components(int distance) {
        return Components.of(cells, distance)
                .map(part -> new Pattern(part, rule, generation, Optional.empty(), List.of()));
    }

    /** Finds a needle as {@link #find(Pattern, int)} does, in every phase if it is periodic, and otherwise as it is. */
    public Stream<Match> find(Pattern needle) {
        return find(needle, PatternSearch.phasesOf(needle));
    }

    /**
     * Returns the places where one of a needle's first generations lies with no other live cell touching it, in any of the
     * {@linkplain Rule#orientations rule's orientations}. They come row by row, and are listed only as they are needed. A match may
     * cross the edge of a torus without a shift. The search does not look across other edges.
     *
     * @param phases how many generations of the needle are looked for, from 1 to 4,096
     * @throws RuleException if the needle has another rule. Its grid does not matter.
     * @throws IllegalArgumentException if the needle is empty, or its phases have more than 2^22 cells together
     */
    public Stream<Match> find(Pattern needle, int phases) {
        return new PatternSearch(this, needle, phases).matches();
    }

    /** Replaces as {@link #replace(Pattern, Pattern, int)} does, in the phases that {@link #find(Pattern)} looks for. */
    public Pattern replace(Pattern needle, Pattern replacement) {
        return replace(needle, replacement, PatternSearch.phasesOf(needle));
    }

    /**
     * Takes out every {@linkplain #find(Pattern, int) match} of a needle, and then puts in a replacement for each. That is advanced,
     * turned and moved as the needle was, so its coordinates say where it lies beside the needle.
     */
    public Pattern replace(Pattern needle, Pattern replacement, int phases) {
        return withTree(new PatternSearch(this, needle, phases).replaced(replacement));
    }

    /** Returns the pattern some generations later, as {@link #advance(BigInteger, UniverseOptions, Monitor)} does. */
    public Pattern advance(long generations) {
        return advance(BigInteger.valueOf(generations), UniverseOptions.DEFAULT, Monitor.NONE);
    }

    /**
     * Returns the pattern some generations later. To step a large pattern many times, keep it in a {@link Universe}, whose
     * exceptions this also throws.
     *
     * @throws java.util.concurrent.CancellationException if the monitor cancels
     */
    public Pattern advance(BigInteger generations, UniverseOptions options, Monitor monitor) {
        return new PatternAdvance(generations).alone(this, options, monitor);
    }

    /**
     * Advances each of many patterns, on all threads or a GPU, and returns them in order. They may have different rules.
     *
     * @throws java.util.concurrent.CancellationException if the monitor cancels
     */
    public static List<Pattern> advanceAll(
            List<Pattern> patterns, long generations, UniverseOptions options, Monitor monitor) {
        return PatternBatch.run(patterns, new PatternAdvance(BigInteger.valueOf(generations)), options, monitor);
    }

    /**
     * Returns one form for all patterns that differ only in position and in the {@linkplain Rule#orientations rule's
     * orientations}. It lies on the unbounded plane, and suits the key of a map. Another release may pick another form.
     */
    public Pattern canonical() {
        Rule onPlane = rule.spec().topology().isPlane() ? rule : rule.withGrid("");
        return new Pattern(CanonicalForm.of(cells, rule), onPlane, generation, name, comments);
    }

    /** Returns whether another pattern has the same rule and cells, apart from its position, orientation and grid. */
    public boolean hasShapeOf(Pattern other) {
        return population().equals(other.population()) && canonical().equals(other.canonical());
    }

    /**
     * Two patterns are equal if they have the same rule and grid, and the same cells in the same places. Their names and comments
     * do not count. Their generations count only as odd or even, and only if the rule treats those differently.
     */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Pattern pattern
                && rule.equals(pattern.rule)
                && phase() == pattern.phase()
                && Difference.isNone(cells, pattern.cells);
    }

    @Override
    public int hashCode() {
        return cells.summary().hashCode();
    }

    /** Describes the pattern in one short line, without its cells. */
    @Override
    public String toString() {
        return population() + " cells"
                + box().map(at -> " in " + at.width() + "x" + at.height() + " at (" + at.x() + ", " + at.y() + ")")
                        .orElse("")
                + " under " + rule;
    }

    /** Returns a pattern with other cells and another generation, but the same rule, name and comments. */
    Pattern with(Cells otherCells, BigInteger otherGeneration) {
        return new Pattern(otherCells, rule, otherGeneration, name, comments);
    }

    Pattern withTree(Cells otherCells) {
        return with(otherCells, generation);
    }

    private Pattern withChecked(Cells otherCells) {
        RuleFit.requireStates(otherCells, rule.spec());
        RuleFit.requireOnGrid(otherCells, rule.spec());
        return withTree(otherCells);
    }

    /** Returns which of the rule's phases steps the pattern next. */
    int phase() {
        return generation
                .mod(BigInteger.valueOf(rule.spec().transition().phases()))
                .intValue();
    }

    Cells tree() {
        return cells;
    }
}

package dev.lockstep.life;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.OutputFile;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.format.BuiltInPatterns;
import dev.lockstep.life.format.GollySupport;
import dev.lockstep.life.format.PatternContent;
import dev.lockstep.life.format.read.PatternReader;
import dev.lockstep.life.format.write.Life106Writer;
import dev.lockstep.life.format.write.MacrocellWriter;
import dev.lockstep.life.format.write.PatternWriter;
import dev.lockstep.life.format.write.PlaintextWriter;
import dev.lockstep.life.format.write.RleWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * An immutable set of cells at fixed positions, with a rule, a generation, a name and comments. It is what a pattern
 * file holds. To step it, load it into a {@link Universe}.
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
        var content = new PatternContent(cells, rule.spec(), generation, name, comments);
        // A pattern that is too large for RLE may use macrocell under any rule, so that every pattern can be saved.
        if (format != Format.MACROCELL
                || (GollySupport.needsQuickLife(rule.spec()) && !PatternWriter.needsMacrocell(content))) {
            format.checkCanHold(rule);
        }
        return switch (format) {
            case RLE -> new RleWriter(content);
            case MACROCELL -> new MacrocellWriter(content);
            case PLAINTEXT -> new PlaintextWriter(content);
            case LIFE_106 -> new Life106Writer(content);
        };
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

    /** Returns a pattern with other cells and another generation, but the same rule, name and comments. */
    Pattern with(Cells otherCells, BigInteger otherGeneration) {
        return new Pattern(otherCells, rule, otherGeneration, name, comments);
    }

    Cells cells() {
        return cells;
    }
}

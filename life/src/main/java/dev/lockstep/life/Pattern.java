package dev.lockstep.life;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.OutputFile;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.format.BuiltInPatterns;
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
import java.util.Optional;
import java.util.function.Consumer;

/** Cells at their positions, with their rule, generation, name and comments. A pattern never changes. */
public final class Pattern {
    private final Cells cells;
    private final Rule rule;
    private final BigInteger generation;
    private final Optional<String> name;
    private final List<String> comments;

    /** The cells must all lie on the rule's grid, and be in its states. */
    Pattern(Cells cells, Rule rule, BigInteger generation, Optional<String> name, List<String> comments) {
        this.cells = cells;
        this.rule = rule;
        this.generation = generation;
        this.name = name;
        this.comments = List.copyOf(comments);
    }

    /** As {@link #read(Path, ReadOptions)}, with the file's own rule and no warnings. */
    public static Pattern read(Path file) throws IOException {
        return read(file, ReadOptions.DEFAULT);
    }

    /**
     * Reads RLE, macrocell, Life 1.05 or 1.06, plaintext, MCell or an apgcode, gzipped or not. The content tells which.
     *
     * @throws PatternFormatException if the file holds no pattern, or a faulty one
     * @throws dev.lockstep.runtime.UnavailableException if the pattern cannot fit in the Java heap
     */
    public static Pattern read(Path file, ReadOptions options) throws IOException {
        try (var input = TextInput.open(file)) {
            return read(input, options);
        } catch (ContentException e) {
            throw new PatternFormatException(e);
        }
    }

    /** As {@link #read(Path, ReadOptions)}, from a stream that is left open. Messages call it {@code sourceName}. */
    public static Pattern read(InputStream stream, String sourceName, ReadOptions options) throws IOException {
        try (var input = TextInput.of(stream, sourceName)) {
            return read(input, options);
        } catch (ContentException e) {
            throw new PatternFormatException(e);
        }
    }

    private static Pattern read(TextInput input, ReadOptions options) throws IOException {
        PatternContent read = PatternReader.read(input, options.rule().map(Rule::spec), options.warnings());
        return new Pattern(read.cells(), new Rule(read.rule()), read.generation(), read.name(), read.comments());
    }

    /** As {@link #parse(String, ReadOptions)}, with the text's own rule and no warnings. */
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
     * The classic Life pattern with one of the {@link #builtInNames}, in any letter case.
     *
     * @throws IllegalArgumentException for any other name
     */
    public static Pattern builtIn(String name) {
        return builtIn(name, ReadOptions.DEFAULT);
    }

    /** As {@link #builtIn(String)}. On a bounded grid the pattern is centred. */
    public static Pattern builtIn(String name, ReadOptions options) {
        String rle = BuiltInPatterns.rle(name)
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + name + "' is not a built-in pattern: those are " + String.join(", ", builtInNames())));
        try {
            return parse(rle, name, options);
        } catch (PatternFormatException e) {
            throw new IllegalStateException("a built-in pattern is faulty", e);
        }
    }

    /** The names that {@link #builtIn} knows, such as {@code glider}, {@code acorn} and {@code gosper-gun}. */
    public static List<String> builtInNames() {
        return BuiltInPatterns.names();
    }

    /** As {@link #write(Path, Consumer)}, with no warnings. */
    public void write(Path file) throws IOException {
        write(file, _ -> {});
    }

    /**
     * Writes the {@linkplain Format#of format that the file's name asks for}, gzipped if the name ends in {@code .gz}.
     * A failure leaves an earlier file as it was.
     *
     * @param warnings is told if the format does not keep the rule, the generation or the position
     * @throws IOException also if the format cannot hold the pattern's size or states
     * @throws IllegalArgumentException if the name asks for no known format
     */
    public void write(Path file, Consumer<String> warnings) throws IOException {
        PatternWriter writer = writer(Format.of(file));
        OutputFile.write(file, writer::writeTo);
        writer.losses().forEach(loss -> warnings.accept(file + ": " + loss));
    }

    /**
     * Writes to a stream, which is flushed and left open.
     *
     * @throws IOException also, before anything is written, if the format cannot hold the pattern's size or states
     */
    public void write(OutputStream out, Format format) throws IOException {
        write(out, format, _ -> {});
    }

    /** As {@link #write(OutputStream, Format)}, and tells {@code warnings} of what the format does not keep. */
    public void write(OutputStream out, Format format, Consumer<String> warnings) throws IOException {
        PatternWriter writer = writer(format);
        writer.writeTo(out);
        writer.losses().forEach(warnings);
    }

    /** Whether the pattern can be written in a format. If not, writing says why. */
    public boolean fits(Format format) {
        try {
            writer(format);
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    private PatternWriter writer(Format format) throws IOException {
        var document = new PatternContent(cells, rule.spec(), generation, name, comments);
        // Macrocell is the last resort under any rule, so that no pattern is left without a format.
        if (format != Format.MACROCELL
                || (rule.spec().transition().strobes() && !PatternWriter.needsMacrocell(document))) {
            format.checkCanHold(rule);
        }
        return switch (format) {
            case RLE -> new RleWriter(document);
            case MACROCELL -> new MacrocellWriter(document);
            case PLAINTEXT -> new PlaintextWriter(document);
            case LIFE_106 -> new Life106Writer(document);
        };
    }

    public Rule rule() {
        return rule;
    }

    public BigInteger generation() {
        return generation;
    }

    public Optional<String> name() {
        return name;
    }

    /** The comment lines of the file that it came from, without their markers. */
    public List<String> comments() {
        return comments;
    }

    /** How many cells are not in state 0. */
    public BigInteger population() {
        return cells.summary().population();
    }

    /** The smallest box around the cells that are not in state 0, or nothing if there are none. */
    public Optional<Box> box() {
        return cells.summary().box();
    }

    /** A 61-bit fingerprint of the cells' states and positions alone. It is no defence against forgery. */
    public long digest() {
        return cells.summary().digest();
    }

    /** The state of one cell. */
    public int state(long x, long y) {
        return cells.state(BigInteger.valueOf(x), BigInteger.valueOf(y));
    }

    /** Other cells at another time, under the same rule, name and comments. */
    Pattern with(Cells otherCells, BigInteger otherGeneration) {
        return new Pattern(otherCells, rule, otherGeneration, name, comments);
    }

    Cells cells() {
        return cells;
    }
}

package dev.lockstep.life;

import dev.lockstep.io.TextInput;
import dev.lockstep.life.cells.LazyStream;
import dev.lockstep.life.format.read.PatternSplitter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** One of many patterns that is still to be read, so that a fault in it leaves the others unharmed. */
public final class PatternEntry {
    private static final String EXTENSIONS = "rle|mc|cells|lif|life|mcl";

    private interface Reader {
        Pattern read() throws IOException;
    }

    private final String label;
    private final boolean isAlone;
    private final Reader reader;

    private PatternEntry(String label, boolean isAlone, Reader reader) {
        this.label = label;
        this.isAlone = isAlone;
        this.reader = reader;
    }

    private static PatternEntry failed(String label, boolean isAlone, IOException failure) {
        return new PatternEntry(label, isAlone, () -> {
            throw failure;
        });
    }

    /**
     * Returns the one pattern that {@link Pattern#named} reads or, for a folder, the pattern files in it and in its subfolders, in
     * the order of their names. Hidden files and those with other extensions are passed over.
     */
    public static Stream<PatternEntry> named(String name, ReadOptions options) {
        Path folder = Path.of(name);
        if (!isFolder(name)) {
            return Stream.of(new PatternEntry(name, true, () -> Pattern.named(name, options)));
        }
        var entries = new ArrayList<PatternEntry>();
        addFolder(folder, options, entries);
        return entries.isEmpty()
                ? Stream.of(failed(
                        name,
                        true,
                        new IOException(name + " has no file that ends in ." + EXTENSIONS.replace("|", ", ."))))
                : entries.stream();
    }

    /** Returns whether a word names a folder, and no built-in pattern. */
    public static boolean isFolder(String name) {
        return !name.isEmpty()
                && Files.isDirectory(Path.of(name))
                && !Pattern.builtInNames().contains(name.toLowerCase(Locale.ROOT));
    }

    /** Returns whether a file's name has the extension of a pattern, and is not that of a hidden file. */
    public static boolean isPatternFileName(String name) {
        return name.matches("(?is)[^.].*\\.(" + EXTENSIONS + ")(\\.gz)?");
    }

    private static void addFolder(Path folder, ReadOptions options, List<PatternEntry> entries) {
        try (Stream<Path> listing = Files.list(folder)) {
            for (Path path : listing.sorted().toList()) {
                String name = String.valueOf(path.getFileName());
                if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) && !name.startsWith(".")) {
                    addFolder(path, options, entries);
                } else if (isPatternFileName(name)) {
                    entries.add(new PatternEntry(path.toString(), false, () -> Pattern.read(path, options)));
                }
            }
        } catch (IOException e) {
            entries.add(failed(folder.toString(), false, e));
        }
    }

    /**
     * Returns the patterns that follow each other in a stream, as they arrive: RLE with or without headers, apgcodes, and files of
     * the other formats. The stream is left open. If it cannot be read on, the last entry throws that failure.
     *
     * @param name what labels and errors call the stream
     */
    public static Stream<PatternEntry> inStream(InputStream stream, String name, ReadOptions options) {
        try {
            return LazyStream.of(new StreamEntries(TextInput.of(stream, name), options)::next);
        } catch (IOException e) {
            return Stream.of(failed(name, true, e));
        }
    }

    private static final class StreamEntries {
        private final TextInput input;
        private final PatternSplitter splitter;
        private final ReadOptions options;
        private long count;
        private boolean broken;

        StreamEntries(TextInput input, ReadOptions options) {
            this.input = input;
            this.options = options;
            splitter = new PatternSplitter(input);
        }

        Optional<PatternEntry> next() {
            count++;
            try {
                return broken ? Optional.empty() : splitter.next().map(this::entry);
            } catch (IOException e) {
                broken = true;
                return Optional.of(failed(input.name(), count == 1, e));
            }
        }

        private PatternEntry entry(PatternSplitter.Piece piece) {
            String label = input.name() + (piece.isAlone() ? "" : "#" + count);
            return new PatternEntry(
                    label, piece.isAlone(), () -> Pattern.read(new ByteArrayInputStream(piece.text()), label, options));
        }
    }

    /** Returns a short name: the word or the path that named the pattern, or one such as {@code stdin#3} for the third of a stream. */
    public String label() {
        return label;
    }

    /** Returns whether the name or the stream stood for this pattern alone. */
    public boolean isAlone() {
        return isAlone;
    }

    /** Reads the pattern, and throws as {@link Pattern#read(Path, ReadOptions)} does. */
    public Pattern read() throws IOException {
        return reader.read();
    }
}

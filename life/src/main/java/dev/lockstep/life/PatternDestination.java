package dev.lockstep.life;

import dev.lockstep.io.OutputFile;
import dev.lockstep.io.TooLargeException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Where a {@link SnapshotWriter} puts patterns: in files, a pipe or a caller's stream. One thread at a time may write. */
abstract sealed class PatternDestination implements Closeable {
    static final String GENERATION = "{generation}";

    private final Format format;

    private PatternDestination(Format format) {
        this.format = format;
    }

    /** Checks a file's name and folder. */
    static PatternDestination file(Path file, Consumer<String> warnings) throws IOException {
        if (String.valueOf(file.getParent()).contains(GENERATION)) {
            throw new IllegalArgumentException(GENERATION + " can stand in a file's name, but not in a folder's");
        }
        Path first = withGeneration(file, "0");
        OutputFile.checkWritable(first);
        return new ToPath(file, Format.of(first), warnings);
    }

    static PatternDestination stream(OutputStream stream, String name, Format format) {
        return new ToStream(stream, name, format);
    }

    private static Path withGeneration(Path file, String generation) {
        return file.getFileSystem().getPath(file.toString().replace(GENERATION, generation));
    }

    final Format format() {
        return format;
    }

    /** Returns whether each pattern replaces the one before it. */
    abstract boolean overwrites();

    abstract void write(Pattern pattern) throws IOException;

    /** Writes a pattern in a format other than the destination's own, and returns words that say where it went. */
    abstract String writeAs(Pattern pattern, Format other, String extension) throws IOException;

    /** Writes a pattern. If it is too large for the format, it is saved in another format before this throws. */
    final void writeOrFallBack(Pattern pattern) throws IOException {
        try {
            write(pattern);
        } catch (TooLargeException e) {
            String where = pattern.fits(Format.MACROCELL)
                    ? writeAs(pattern, Format.MACROCELL, ".mc")
                    : writeAs(pattern, Format.RLE, ".rle");
            throw new IOException(
                    e.getMessage() + ". Generation " + pattern.generation() + " is " + where + " instead", e);
        }
    }

    /** A caller's stream. Another format can go to the same stream, because readers detect a format from its content. */
    private static final class ToStream extends PatternDestination {
        private final OutputStream stream;
        private final String name;

        ToStream(OutputStream stream, String name, Format format) {
            super(format);
            this.stream = stream;
            this.name = name;
        }

        @Override
        boolean overwrites() {
            return false;
        }

        @Override
        void write(Pattern pattern) throws IOException {
            pattern.write(stream, format());
        }

        @Override
        String writeAs(Pattern pattern, Format other, String extension) throws IOException {
            pattern.write(stream, other);
            return "written to " + name + " as " + extension;
        }

        @Override
        public void close() {}
    }

    /** One file, a file for each generation, or a pipe or device that stays open and receives every pattern. */
    private static final class ToPath extends PatternDestination {
        private final Path file;

        private final Consumer<String> warnings;
        private final boolean numbered;
        private final boolean isPipe;

        /** Is used only if the file is a pipe or a device, and opens it on the first write. */
        private final OutputFile.Series pipe;

        private boolean warned;

        ToPath(Path file, Format format, Consumer<String> warnings) {
            super(format);
            this.file = file;

            this.warnings = warnings;
            numbered = file.toString().contains(GENERATION);
            isPipe = !numbered && OutputFile.isStream(file);
            pipe = new OutputFile.Series(file);
        }

        @Override
        boolean overwrites() {
            return !numbered && !isPipe;
        }

        @Override
        void write(Pattern pattern) throws IOException {
            // What the format loses is reported only for the first pattern that loses anything.
            boolean quiet = warned;
            Consumer<String> losses = loss -> {
                warned = true;
                if (!quiet) {
                    warnings.accept(loss);
                }
            };
            if (isPipe && pattern.fits(format())) {
                pipe.write(out -> pattern.write(out, format(), loss -> losses.accept(file + ": " + loss)));
            } else {
                // This also refuses a pattern that does not fit, before a pipe is opened.
                pattern.write(fileFor(pattern), losses);
            }
        }

        @Override
        String writeAs(Pattern pattern, Format other, String extension) throws IOException {
            if (isPipe) {
                pipe.write(out -> pattern.write(out, other));
                return "written to " + file + " as " + extension;
            }
            Path wanted = fileFor(pattern);
            Path unused = wanted.resolveSibling(wanted.getFileName() + extension);
            for (int n = 2; Files.exists(unused, LinkOption.NOFOLLOW_LINKS); n++) {
                unused = wanted.resolveSibling(wanted.getFileName() + "." + n + extension);
            }
            pattern.write(unused, warnings);
            return "saved as " + unused;
        }

        private Path fileFor(Pattern pattern) {
            return withGeneration(file, pattern.generation().toString());
        }

        @Override
        public void close() throws IOException {
            pipe.close();
        }
    }
}

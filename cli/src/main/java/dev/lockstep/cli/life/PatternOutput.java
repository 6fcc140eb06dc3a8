package dev.lockstep.cli.life;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.io.OutputFile;
import dev.lockstep.life.Format;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** Where a Life command writes patterns: a file, a file for each generation, or RLE on stdout. */
final class PatternOutput {
    static final String GENERATION = "{generation}";

    private final String name;
    private final Format format;
    private final Console console;
    private boolean warned;

    /** Fails now if the name or the folder will not do, so that no run is wasted on them. */
    PatternOutput(String name, boolean json, Console console) throws IOException {
        this.name = name;
        this.console = console;
        if (isStdout(name)) {
            if (json) {
                throw new UsageException("a pattern and --json cannot share stdout");
            }
            format = Format.RLE;
            return;
        }
        Path file = Path.of(name.replace(GENERATION, "0"));
        if (String.valueOf(Path.of(name).getParent()).contains(GENERATION)) {
            throw new UsageException(GENERATION + " can stand in a file's name, but not in a folder's");
        }
        OutputFile.checkWritable(file);
        try {
            format = Format.of(file);
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }

    static boolean isStdout(String name) {
        return name.equals("-") || name.equals("/dev/stdout");
    }

    /** Whether a later pattern takes the place of an earlier one. */
    boolean overwrites() {
        return !isStdout(name) && !name.contains(GENERATION) && !OutputFile.isStream(Path.of(name));
    }

    void checkCanHold(Rule rule) throws IOException {
        format.checkCanHold(rule);
    }

    /** One thread at a time may write. What the format loses is said for the first pattern that loses any. */
    void write(Pattern pattern) throws IOException {
        if (isStdout(name)) {
            pattern.write(new Stdout(), format);
            return;
        }
        boolean quiet = warned;
        pattern.write(Path.of(name.replace(GENERATION, pattern.generation().toString())), warning -> {
            warned = true;
            if (!quiet) {
                console.warn("warning: " + warning);
            }
        });
    }

    private final class Stdout extends OutputStream {
        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            console.write(bytes, offset, length);
        }
    }
}

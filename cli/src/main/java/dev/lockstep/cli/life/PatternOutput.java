package dev.lockstep.cli.life;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.cli.options.OutputName;
import dev.lockstep.life.Format;
import dev.lockstep.life.SnapshotWriter;
import java.io.IOException;
import java.nio.file.Path;

/** Interprets the name that a Life command is to write patterns to, where {@code -} means RLE on stdout. */
final class PatternOutput {
    static final String GENERATION = SnapshotWriter.GENERATION;

    private PatternOutput() {}

    /** Fails now if the name or the folder will not do, or if patterns would have to share stdout with JSON. */
    static SnapshotWriter open(String name, boolean json, Console console) throws IOException {
        Path file = Path.of(name);
        if (OutputName.takesStdout(file, json) && name.equals("-")) {
            return SnapshotWriter.to(console.out(), "stdout", Format.RLE);
        }
        try {
            return SnapshotWriter.to(file, warning -> console.warn("warning: " + warning));
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }
}

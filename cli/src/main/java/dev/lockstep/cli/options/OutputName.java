package dev.lockstep.cli.options;

import dev.lockstep.cli.console.UsageException;
import dev.lockstep.io.OutputFile;
import java.nio.file.Path;

/**
 * Interprets the value of {@code -o} for every command: {@code -} means stdout, and so does any path that leads there.
 */
public final class OutputName {
    private OutputName() {}

    public static boolean isStdout(Path output) {
        return output.toString().equals("-") || OutputFile.isStdout(output);
    }

    /** Whether the output takes stdout, so that the report must go to stderr. JSON cannot move there, and is refused. */
    public static boolean takesStdout(Path output, boolean json) {
        boolean takes = isStdout(output);
        if (takes && json) {
            throw new UsageException("-o " + output + " and --json cannot share stdout: write to a file");
        }
        return takes;
    }
}

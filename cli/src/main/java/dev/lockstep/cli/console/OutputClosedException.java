package dev.lockstep.cli.console;

import dev.lockstep.io.StdoutException;
import java.io.IOException;

/** Thrown when stdout's reader has gone, as {@code head} does when it has enough. The command ends quietly. */
public final class OutputClosedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    OutputClosedException(IOException cause) {
        super(cause);
    }

    /** Whether a failure only means that stdout's reader has gone. */
    public static boolean explains(Throwable failure) {
        return failure instanceof OutputClosedException
                || (failure instanceof StdoutException stdout && stdout.isBrokenPipe());
    }
}

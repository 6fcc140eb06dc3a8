package dev.lockstep.cli.console;

import dev.lockstep.io.StdoutException;
import java.io.IOException;

/** The reader of stdout has gone, as {@code head} does when it has enough. The command ends quietly. */
public final class OutputClosedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    OutputClosedException(IOException cause) {
        super(cause);
    }

    /** Whether a failure says no more than this one does. */
    public static boolean explains(Throwable failure) {
        return failure instanceof OutputClosedException
                || (failure instanceof StdoutException stdout && stdout.isBrokenPipe());
    }
}

package dev.lockstep.cli.console;

import dev.lockstep.io.StdoutException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;

/** The reader of stdout has gone, as {@code head} does when it has enough. The command ends quietly. */
public final class OutputClosedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    OutputClosedException(IOException cause) {
        super(cause);
    }

    /** Whether a failure says no more than this one does. */
    public static boolean explains(Throwable failure) {
        return failure instanceof OutputClosedException
                || (failure instanceof StdoutException
                        && failure.getCause() instanceof IOException cause
                        && isBrokenPipe(cause));
    }

    /** Java gives no error number, and the system's text is translated, so a pipe is broken here to compare. */
    static boolean isBrokenPipe(IOException failure) {
        String text = String.valueOf(failure.getMessage());
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (var sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
        } catch (IOException broken) {
            if (text.equals(broken.getMessage())) {
                return true;
            }
        }
        return text.contains("pipe");
    }
}

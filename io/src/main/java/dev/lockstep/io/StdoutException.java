package dev.lockstep.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;

/** Thrown when a write to this process's stdout fails. The cause may only be that its reader has read enough. */
public final class StdoutException extends IOException {
    private static final long serialVersionUID = 1L;

    public StdoutException(IOException cause) {
        super("cannot write to stdout: " + FailureMessages.of(cause), cause);
    }

    /**
     * Whether the write failed because the reader of the pipe has gone, as {@code head} does when it has read enough. Java
     * gives no error number and the system translates its messages, so this breaks a pipe of its own and compares the two.
     */
    public boolean isBrokenPipe() {
        String text = String.valueOf(Objects.requireNonNull(getCause()).getMessage());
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

package dev.lockstep.particles.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.io.TextInput;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the frames that an XYZ file held before a run was resumed, so that they can be merged with the new ones in step
 * order.
 */
final class EarlierXyzFrames implements Closeable {
    private static final Pattern COUNT = Pattern.compile("[0-9]{1,10}");
    private static final Pattern STAMP = Pattern.compile(" Time=(\\S+) Step=([0-9]{1,15})$");

    private final TextInput input;
    private final double dt;

    /** The header of the frame whose first two lines have just been read. */
    private long step = -1;

    private long count;
    private String heading = "";
    private boolean waiting;

    /** Opens the trajectory of a run with the given time step. The copy methods throw if the file is anything else. */
    EarlierXyzFrames(Path file, double dt) throws IOException {
        this.input = TextInput.open(file);
        this.dt = dt;
    }

    /** Copies the frames that come before step {@code next}, and skips a frame at that step. */
    void copyBefore(long next, OutputStream out) throws IOException {
        var buffered = new BufferedOutputStream(out, 1 << 16);
        while ((waiting || readHeading()) && step <= next) {
            copyFrame(step < next ? buffered : OutputStream.nullOutputStream());
        }
        buffered.flush();
    }

    void copyRest(OutputStream out) throws IOException {
        copyBefore(Long.MAX_VALUE, out);
        input.finish();
    }

    private boolean readHeading() throws IOException {
        if (!input.nextLine()) {
            return false;
        }
        String first = input.text();
        String second = input.nextLine() ? input.text() : "";
        Matcher stamp = STAMP.matcher(second);
        if (!COUNT.matcher(first).matches() || !stamp.find() || Long.parseLong(stamp.group(2)) < step) {
            throw new IOException("line " + input.line() + " does not begin the next frame of a run");
        }
        step = Long.parseLong(stamp.group(2));
        StateOutput.requireTime(stamp.group(1), step, dt);
        count = Long.parseLong(first);
        heading = first + "\n" + second + "\n";
        waiting = true;
        return true;
    }

    private void copyFrame(OutputStream out) throws IOException {
        out.write(heading.getBytes(UTF_8));
        for (long row = 0; row < count; row++) {
            if (!input.nextLine()) {
                throw new IOException("its last frame is cut short");
            }
            out.write(input.bytes(), input.start(), input.end() - input.start());
            out.write('\n');
        }
        waiting = false;
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}

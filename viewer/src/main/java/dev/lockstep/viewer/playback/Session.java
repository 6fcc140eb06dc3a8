package dev.lockstep.viewer.playback;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.ViewRequest;
import java.math.BigInteger;

/**
 * A simulation that the viewer plays: Life or particles. Only the {@link PlaybackThread} uses it. A method that throws
 * leaves it as it was.
 */
public interface Session extends AutoCloseable {
    /** Returns {@code life} or {@code particles}. */
    String kind();

    /** Identifies the content that was opened. When this changes, the page resets its camera to show the whole. */
    Object contentId();

    /** The current generation or step. */
    BigInteger time();

    /**
     * Takes this many steps, or fewer if the monitor cancels.
     *
     * @param action identifies what the user did. Consecutive calls with the same action are undone together.
     */
    void advance(BigInteger steps, Monitor monitor, Object action);

    /** Goes back to an earlier time, by computing it again. If the monitor cancels, this throws. */
    void rewind(BigInteger time, Monitor monitor, Object action);

    /** Whether many steps at once are much faster than the same steps in parts, as in HashLife. */
    boolean prefersLongBatches();

    /** The {@linkplain Speed speed level} at which it starts. */
    int defaultSpeed();

    int maxSpeed();

    /** Fills the pixels with palette indexes, and returns the palette. */
    int[] draw(ViewRequest view, byte[] pixels);

    /** Returns the fields of the status that are cheap to get. */
    Message describe();

    /** Measures the population, which takes a pass over the whole state. */
    Measurement measure();

    Device device();

    /** Moves the current state to another device. */
    void moveTo(Device device);

    /** Starts again with another seed. */
    void reseed();

    /** Goes back to the start. */
    void reset(Monitor monitor);

    /**
     * Executes a command that only this kind of session knows.
     *
     * @return whether the command edited the state, so that playback should pause
     */
    boolean execute(Message command, Monitor monitor);

    Query query(Message request);

    /** Whether closing the session would lose something that the user has made. */
    boolean hasUnsavedWork();

    /** Takes a snapshot for download in a format. Any thread may write the result. */
    Export export(Export.Part part, String format, Monitor monitor);

    @Override
    void close();
}

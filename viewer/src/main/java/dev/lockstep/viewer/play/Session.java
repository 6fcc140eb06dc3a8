package dev.lockstep.viewer.play;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.wire.Message;
import dev.lockstep.viewer.wire.View;
import java.math.BigInteger;

/** A simulation that a {@link PlaybackThread} plays. Only the player's thread uses it. What throws leaves it as it was. */
public interface Session extends AutoCloseable {
    /** {@code life} or {@code particles}. */
    String kind();

    /** Stands for what it was opened on. Another object means that the page should look at the whole again. */
    Object subject();

    /** The generation, or the step. */
    BigInteger time();

    /** Takes so many steps, or fewer if the monitor cancels. */
    void advance(BigInteger steps, Monitor monitor);

    /** Whether a long step gains by going on unbroken, as in HashLife. */
    boolean leaps();

    /** The {@linkplain Speed speed} at which it starts. */
    int naturalSpeed();

    int topSpeed();

    /** Fills the pixels with palette indexes, and returns the palette. */
    int[] draw(View view, byte[] pixels);

    /** What costs nothing to say. */
    Message describe();

    /** What takes a pass over the whole state. */
    Measurement census();

    Device device();

    /** Carries on, from the same state, on another device. */
    void moveTo(Device device);

    /** Starts again with another seed. */
    void reseed();

    /** Goes back to the start. */
    void reset();

    /**
     * Obeys a command that only this kind of show knows.
     *
     * @return whether the state was edited by hand, so that play should pause
     */
    boolean obey(Message command);

    /** A copy of the state in a format, which any thread may write. */
    Export export(String format);

    @Override
    void close();
}

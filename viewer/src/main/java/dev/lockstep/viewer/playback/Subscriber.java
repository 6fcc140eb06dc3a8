package dev.lockstep.viewer.playback;

import dev.lockstep.viewer.protocol.FrameMessage;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.ViewRequest;
import org.jspecify.annotations.Nullable;

/** A connected page, as the {@link PlaybackThread} sees it. None of these methods blocks. */
public interface Subscriber {
    /** The view that the page last asked for, or null before its first request. Each request is a new object. */
    @Nullable
    ViewRequest view();

    /** Whether it can take another frame. Nothing is drawn for it until it can. */
    boolean isReady();

    /** Returns an array of this length, into which the next frame is drawn. */
    byte[] pixelBuffer(int pixels);

    void sendFrame(FrameMessage frame);

    /** Sends a status. It replaces any earlier status that has not been sent yet. */
    void sendStatus(Message status);

    /** Sends a message that must not be dropped. */
    void send(Message message);
}

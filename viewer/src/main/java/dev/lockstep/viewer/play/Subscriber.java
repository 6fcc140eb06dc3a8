package dev.lockstep.viewer.play;

import dev.lockstep.viewer.wire.Frame;
import dev.lockstep.viewer.wire.Message;
import dev.lockstep.viewer.wire.View;
import org.jspecify.annotations.Nullable;

/** A page, as the {@link PlaybackThread} sees it. No method waits. */
public interface Subscriber {
    /** What it wants to see, once it has said. A new request is a new object. */
    @Nullable
    View view();

    /** Whether it has room for a frame. While it has none, nothing is drawn for it. */
    boolean hasRoom();

    /** An array of this length for the next frame. */
    byte[] canvas(int pixels);

    void show(Frame frame);

    /** Replaces any status that has not yet been sent. */
    void update(Message status);

    /** Sends a message that must not be dropped. */
    void tell(Message message);
}

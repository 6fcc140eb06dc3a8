package dev.lockstep.viewer.playback;

import dev.lockstep.viewer.protocol.FrameMessage;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.ViewRequest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The connected pages, and the frame that each got last. Any thread may add, remove and query them, but only the
 * playback thread draws.
 */
final class Subscribers {
    /** Identifies a frame by its view and by the version of the session's state. */
    private record FrameKey(@Nullable ViewRequest view, long version) {}

    private final Map<Subscriber, FrameKey> lastFrames = new ConcurrentHashMap<>();
    private long version;

    void add(Subscriber subscriber) {
        lastFrames.put(subscriber, new FrameKey(null, -1));
    }

    void remove(Subscriber subscriber) {
        lastFrames.remove(subscriber);
    }

    boolean isEmpty() {
        return lastFrames.isEmpty();
    }

    /** Records that the state has changed, so that every page needs a new frame. */
    void changed() {
        version++;
    }

    /** Whether some page has moved its camera, and is ready for a frame. */
    @SuppressWarnings("ReferenceEquality")
    boolean isWaiting() {
        return lastFrames.entrySet().stream()
                .anyMatch(each -> each.getKey().view() != each.getValue().view()
                        && each.getKey().isReady());
    }

    /**
     * Draws a frame for each page that is ready and does not have the current one. A page that is not ready skips this
     * state.
     */
    void draw(Session session) {
        lastFrames.forEach((subscriber, last) -> {
            var now = new FrameKey(subscriber.view(), version);
            ViewRequest view = now.view();
            if (view != null && !now.equals(last) && subscriber.isReady()) {
                lastFrames.replace(subscriber, now);
                if (view.kind().equals(session.kind())) {
                    draw(session, subscriber, view);
                }
            }
        });
    }

    private static void draw(Session session, Subscriber subscriber, ViewRequest view) {
        try {
            byte[] pixels = subscriber.pixelBuffer(view.pixels());
            int[] palette = session.draw(view, pixels);
            subscriber.sendFrame(new FrameMessage(
                    new Message().put("view", view.request()).put("time", session.time()), palette, pixels));
        } catch (RuntimeException | OutOfMemoryError e) {
            subscriber.send(Message.of("problem").put("error", ErrorMessages.of(e)));
        }
    }

    void sendStatus(Message status) {
        lastFrames.keySet().forEach(subscriber -> subscriber.sendStatus(status));
    }

    void send(Message message) {
        lastFrames.keySet().forEach(subscriber -> subscriber.send(message));
    }
}

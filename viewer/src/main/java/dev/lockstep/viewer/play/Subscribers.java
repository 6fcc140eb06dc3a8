package dev.lockstep.viewer.play;

import dev.lockstep.viewer.wire.Frame;
import dev.lockstep.viewer.wire.Message;
import dev.lockstep.viewer.wire.View;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The watchers, and what each last saw. Any thread may add, remove and ask; the player's thread draws. */
final class Subscribers {
    /** Editions number the states of the show. */
    private record Seen(@Nullable View view, long edition) {}

    private final Map<Subscriber, Seen> watchers = new ConcurrentHashMap<>();
    private long edition;

    void add(Subscriber watcher) {
        watchers.put(watcher, new Seen(null, -1));
    }

    void remove(Subscriber watcher) {
        watchers.remove(watcher);
    }

    boolean isEmpty() {
        return watchers.isEmpty();
    }

    /** Notes that every picture is out of date. */
    void changed() {
        edition++;
    }

    /** Whether somebody has looked elsewhere, and could take a frame of it. */
    @SuppressWarnings("ReferenceEquality")
    boolean isWaiting() {
        return watchers.entrySet().stream()
                .anyMatch(each -> each.getKey().view() != each.getValue().view()
                        && each.getKey().hasRoom());
    }

    /** Draws for each who has room and has not seen this state from there. The others skip it. */
    void draw(Session show) {
        watchers.forEach((watcher, seen) -> {
            var now = new Seen(watcher.view(), edition);
            View view = now.view();
            if (view != null && !now.equals(seen) && watcher.hasRoom()) {
                watchers.replace(watcher, now);
                if (view.kind().equals(show.kind())) {
                    draw(show, watcher, view);
                }
            }
        });
    }

    private static void draw(Session show, Subscriber watcher, View view) {
        try {
            byte[] pixels = watcher.canvas(view.pixels());
            int[] palette = show.draw(view, pixels);
            watcher.show(
                    new Frame(new Message().put("view", view.request()).put("time", show.time()), palette, pixels));
        } catch (RuntimeException | OutOfMemoryError e) {
            watcher.tell(Message.of("problem").put("error", ErrorMessages.of(e)));
        }
    }

    void update(Message status) {
        watchers.keySet().forEach(watcher -> watcher.update(status));
    }

    void tell(Message message) {
        watchers.keySet().forEach(watcher -> watcher.tell(message));
    }
}

package dev.lockstep.viewer.server;

import dev.lockstep.viewer.play.Subscriber;
import dev.lockstep.viewer.wire.Frame;
import dev.lockstep.viewer.wire.Message;
import dev.lockstep.viewer.wire.View;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.concurrent.ExecutionException;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.jspecify.annotations.Nullable;

/**
 * The way to one page. A thread of its own encodes and sends, so the player never waits for a link. The page acknowledges
 * each frame once it has shown it, and no frame is drawn while {@link #WINDOW} are unacknowledged.
 */
final class Connection implements Subscriber {
    /** Enough to keep 60 frames a second over a round trip of about 30 ms. */
    private static final int WINDOW = 3;

    /** Frames are deflated on a slow link, where replies would wait behind more than this. */
    private static final int DEFLATED_WINDOW_BYTES = 256 << 10;

    /** A page that leaves this many replies unread is cut off. */
    private static final int MAX_UNSENT = 1024;

    private static final long CLOSING_MILLIS = 250;
    private static final int CHECKS_IN_PATIENCE = 10;

    private record Sent(boolean deflated, int bytes, double packing, double at) {}

    private final Session session;
    private final Duration patience;
    private final Runnable onRoom;
    private final Thread sender =
            Thread.ofPlatform().name("lockstep-sender").daemon().unstarted(this::sendAll);
    private final Compression compression = new Compression();
    private final ArrayDeque<Message> messages = new ArrayDeque<>();
    private final ArrayDeque<Sent> unacknowledged = new ArrayDeque<>();
    private @Nullable Message status;

    /** The frame that is waiting or being encoded. It holds the canvas. */
    private @Nullable Frame frame;

    private boolean closed;
    private volatile @Nullable View view;
    private volatile double heardAt = millis();
    private byte[] canvas = new byte[0];
    private ByteBuffer buffer = ByteBuffer.allocate(0);

    /** A page that says nothing for as long as the patience is cut off, since it may be asleep behind a live tunnel. */
    Connection(Session session, Duration patience, Runnable onRoom) {
        this.session = session;
        this.patience = patience;
        this.onRoom = onRoom;
    }

    void start() {
        sender.start();
    }

    /** The page has sent a message, or has answered a ping. */
    void heard() {
        heardAt = millis();
    }

    private boolean isSilent() {
        return millis() - heardAt >= (double) patience.toMillis();
    }

    void look(View next) {
        view = next;
    }

    /** The oldest frame on its way has been shown, so many milliseconds after it came. */
    synchronized void acknowledge(double held) {
        Sent sent = unacknowledged.poll();
        if (sent != null) {
            double now = millis();
            compression.arrived(sent.deflated, sent.packing, Math.max(0, now - sent.at - held), now);
        }
    }

    @Override
    public @Nullable View view() {
        return view;
    }

    @Override
    public synchronized boolean hasRoom() {
        return frame == null
                && unacknowledged.size() < WINDOW
                && unacknowledged.stream()
                                .filter(Sent::deflated)
                                .mapToLong(Sent::bytes)
                                .sum()
                        < DEFLATED_WINDOW_BYTES;
    }

    @Override
    public byte[] canvas(int pixels) {
        if (canvas.length != pixels) {
            canvas = new byte[pixels];
        }
        return canvas;
    }

    @Override
    public synchronized void show(Frame next) {
        frame = next;
        notifyAll();
    }

    @Override
    public synchronized void update(Message next) {
        status = next;
        notifyAll();
    }

    @Override
    public synchronized void tell(Message message) {
        if (messages.size() < MAX_UNSENT) {
            messages.add(message);
        } else {
            closed = true;
        }
        notifyAll();
    }

    /** Sends the messages that are left, and hangs up. */
    synchronized void close() {
        closed = true;
        notifyAll();
    }

    /** Waits for that, but not for a page that has stopped reading. */
    void awaitClosed() {
        try {
            sender.join(CLOSING_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void sendAll() {
        try {
            for (Object next = take(); next != null; next = take()) {
                var done = new Callback.Completable();
                if (next instanceof Frame picture) {
                    session.sendBinary(encode(picture), done);
                    onRoom.run();
                } else {
                    session.sendText(next.toString(), done);
                }
                done.get();
            }
        } catch (ExecutionException | InterruptedException linkLost) {
            // The page connects again if it can, and is then told everything anew.
        } finally {
            if (isSilent()) {
                session.disconnect();
            } else {
                session.close();
            }
        }
    }

    /** The status goes before a reply, so that a page that has its reply also has the outcome. */
    private synchronized @Nullable Object take() throws InterruptedException {
        while (!isSilent() && !closed && status == null && messages.isEmpty() && frame == null) {
            wait(patience.dividedBy(CHECKS_IN_PATIENCE).toMillis());
        }
        if (isSilent()) {
            return null;
        }
        if (status != null) {
            Message latest = status;
            status = null;
            return latest;
        }
        return messages.isEmpty() && !closed ? frame : messages.poll();
    }

    private ByteBuffer encode(Frame picture) {
        boolean deflated;
        synchronized (this) {
            deflated = compression.isOn();
        }
        int room = picture.room();
        if (buffer.capacity() < room) {
            buffer = ByteBuffer.allocateDirect(room + room / 4);
        }
        double start = millis();
        picture.write(buffer, deflated);
        double end = millis();
        synchronized (this) {
            unacknowledged.add(new Sent(deflated, buffer.remaining(), end - start, end));
            frame = null;
        }
        return buffer;
    }

    private static double millis() {
        return (double) System.nanoTime() / 1e6;
    }
}

package dev.lockstep.viewer.server;

import dev.lockstep.viewer.playback.Subscriber;
import dev.lockstep.viewer.protocol.FrameMessage;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.ViewRequest;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.concurrent.ExecutionException;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.jspecify.annotations.Nullable;

/**
 * The WebSocket connection to one page. It encodes and sends on its own thread, so the playback thread never waits for
 * the network. The page acknowledges each frame once it has displayed it, and no new frame is drawn while {@link
 * #MAX_FRAMES_IN_FLIGHT} frames are unacknowledged.
 */
final class PageConnection implements Subscriber {
    /** This many frames in flight are enough for 60 frames a second with a round trip of about 30 ms. */
    private static final int MAX_FRAMES_IN_FLIGHT = 3;

    /**
     * The limit on deflated bytes in flight. Frames are deflated when the network is slow, and replies must not queue
     * behind more than this.
     */
    private static final int MAX_DEFLATED_BYTES_IN_FLIGHT = 256 << 10;

    /** A page that leaves this many messages unread is disconnected. */
    private static final int MAX_UNSENT = 1024;

    private static final long CLOSING_MILLIS = 250;
    private static final int CHECKS_PER_TIMEOUT = 10;

    /** A frame in flight: its size, how long it took to encode, and when it was sent. */
    private record SentFrame(boolean deflated, int bytes, double encodeMillis, double at) {}

    private final Session session;
    private final Duration timeout;
    private final Runnable onReady;
    private final Thread sender =
            Thread.ofPlatform().name("lockstep-sender").daemon().unstarted(this::sendAll);
    private final CompressionPolicy compression = new CompressionPolicy();
    private final ArrayDeque<Message> messages = new ArrayDeque<>();
    private final ArrayDeque<SentFrame> unacknowledged = new ArrayDeque<>();
    private @Nullable Message status;

    /** The frame that is waiting or being encoded. The pixel buffer cannot be used again until this is null. */
    private @Nullable FrameMessage frame;

    private boolean closed;
    private volatile @Nullable ViewRequest view;
    private volatile double lastActivityAt = millis();
    private byte[] pixelBuffer = new byte[0];
    private ByteBuffer buffer = ByteBuffer.allocate(0);

    /**
     * A page that sends nothing for as long as the timeout is disconnected. Its machine may be asleep behind a tunnel
     * that is still open.
     */
    PageConnection(Session session, Duration timeout, Runnable onReady) {
        this.session = session;
        this.timeout = timeout;
        this.onReady = onReady;
    }

    void start() {
        sender.start();
    }

    /** Records that the page has sent a message or answered a ping. */
    void recordActivity() {
        lastActivityAt = millis();
    }

    private boolean isSilent() {
        return millis() - lastActivityAt >= (double) timeout.toMillis();
    }

    void setView(ViewRequest next) {
        view = next;
    }

    /** Records that the oldest frame in flight was displayed, this many milliseconds after it arrived. */
    synchronized void acknowledge(double displayMillis) {
        SentFrame sent = unacknowledged.poll();
        if (sent != null) {
            double now = millis();
            compression.arrived(sent.deflated, sent.encodeMillis, Math.max(0, now - sent.at - displayMillis), now);
        }
    }

    @Override
    public @Nullable ViewRequest view() {
        return view;
    }

    @Override
    public synchronized boolean isReady() {
        return frame == null
                && unacknowledged.size() < MAX_FRAMES_IN_FLIGHT
                && unacknowledged.stream()
                                .filter(SentFrame::deflated)
                                .mapToLong(SentFrame::bytes)
                                .sum()
                        < MAX_DEFLATED_BYTES_IN_FLIGHT;
    }

    @Override
    public byte[] pixelBuffer(int pixels) {
        if (pixelBuffer.length != pixels) {
            pixelBuffer = new byte[pixels];
        }
        return pixelBuffer;
    }

    @Override
    public synchronized void sendFrame(FrameMessage next) {
        frame = next;
        notifyAll();
    }

    @Override
    public synchronized void sendStatus(Message next) {
        status = next;
        notifyAll();
    }

    @Override
    public synchronized void send(Message message) {
        if (messages.size() < MAX_UNSENT) {
            messages.add(message);
        } else {
            closed = true;
        }
        notifyAll();
    }

    /** Has the sender thread send the remaining messages and then close the socket. */
    synchronized void close() {
        closed = true;
        notifyAll();
    }

    /** Waits briefly for the socket to close. A page that has stopped reading cannot hold this up. */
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
                if (next instanceof FrameMessage outgoing) {
                    session.sendBinary(encode(outgoing), done);
                    onReady.run();
                } else {
                    session.sendText(next.toString(), done);
                }
                done.get();
            }
        } catch (ExecutionException | InterruptedException connectionLost) {
            // The page reconnects if it can, and then gets the whole status again.
        } finally {
            if (isSilent()) {
                session.disconnect();
            } else {
                session.close();
            }
        }
    }

    /**
     * Waits for the next thing to send, and returns null at the end. The status goes first, so that a page that gets a
     * reply already has the command's outcome.
     */
    private synchronized @Nullable Object take() throws InterruptedException {
        while (!isSilent() && !closed && status == null && messages.isEmpty() && frame == null) {
            wait(timeout.dividedBy(CHECKS_PER_TIMEOUT).toMillis());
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

    private ByteBuffer encode(FrameMessage outgoing) {
        boolean deflated;
        synchronized (this) {
            deflated = compression.isOn();
        }
        int needed = outgoing.maxEncodedBytes();
        if (buffer.capacity() < needed) {
            buffer = ByteBuffer.allocateDirect(needed + needed / 4);
        }
        double start = millis();
        outgoing.write(buffer, deflated);
        double end = millis();
        synchronized (this) {
            unacknowledged.add(new SentFrame(deflated, buffer.remaining(), end - start, end));
            frame = null;
        }
        return buffer;
    }

    private static double millis() {
        return (double) System.nanoTime() / 1e6;
    }
}

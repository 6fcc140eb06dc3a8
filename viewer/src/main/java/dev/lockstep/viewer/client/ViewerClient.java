package dev.lockstep.viewer.client;

import dev.lockstep.viewer.protocol.FrameMessage;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.RequestException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.zip.DataFormatException;
import org.jspecify.annotations.Nullable;

/** A WebSocket client that talks to a viewer as its page does. Tests and benchmarks use it in place of a browser. */
public final class ViewerClient implements AutoCloseable {
    private static final long TIMEOUT_SECONDS = 120;

    private final HttpClient http = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(Runnable::run)
            .build();
    private final WebSocket socket;
    private final BiConsumer<ViewerClient, FrameMessage> onFrame;
    private final AtomicInteger ids = new AtomicInteger();
    private final Map<Integer, CompletableFuture<Message>> replies = new ConcurrentHashMap<>();
    private final Object sending = new Object();
    private CompletableFuture<?> sent = CompletableFuture.completedFuture(this);
    private @Nullable Message status;
    private @Nullable String error;

    /**
     * Connects to a viewer.
     *
     * @param url the viewer's URL, with its token
     * @param onFrame receives each frame. The pixels are valid only until it returns, and the viewer soon stops sending
     * unless frames are {@linkplain #acknowledge acknowledged}.
     */
    public ViewerClient(URI url, BiConsumer<ViewerClient, FrameMessage> onFrame) {
        this.onFrame = onFrame;
        socket = http.newWebSocketBuilder()
                .buildAsync(route(url, "ws", "socket"), new Listener())
                .join();
    }

    /** The address of one of a viewer's routes. */
    public static URI route(URI url, String scheme, String route) {
        return URI.create(
                scheme + "://" + url.getAuthority() + "/" + url.getQuery().replace("token=", "") + "/" + route);
    }

    /** Sends a message that gets no reply. */
    public void send(Message message) {
        synchronized (sending) {
            sent = sent.thenCompose(_ -> socket.sendText(message.toString(), true));
        }
    }

    /** Tells the viewer that the oldest unacknowledged frame was displayed, this many milliseconds after it arrived. */
    public void acknowledge(double displayMillis) {
        send(Message.of("ack").put("displayMillis", displayMillis));
    }

    /**
     * Sends a command, and returns the status that followed it.
     *
     * @throws RequestException if it was refused
     */
    public Message command(Message command) {
        int id = ids.incrementAndGet();
        var reply = new CompletableFuture<Message>();
        replies.put(id, reply);
        send(command.put("id", id));
        Message answer = reply.orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS).join();
        if (answer.has("error")) {
            throw new RequestException(answer.text("error"));
        }
        return await(_ -> true);
    }

    /**
     * Waits until the latest status passes a test, and returns that status.
     *
     * @throws RequestException if the viewer reports a problem or hangs up, or after two minutes
     */
    public synchronized Message await(Predicate<Message> test) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS);
        while (error == null && (status == null || !test.test(status))) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                throw new RequestException("the awaited status did not come; the last was " + status);
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                error = "interrupted";
            }
        }
        String problem = error;
        if (problem != null || status == null) {
            error = null;
            throw new RequestException(String.valueOf(problem));
        }
        return status;
    }

    private synchronized void receive(Message message) {
        switch (message.type()) {
            case "status" -> status = message;
            case "problem" -> error = message.text("error");
            case "reply" -> {
                CompletableFuture<Message> reply = replies.remove(message.integer("id", 1, Integer.MAX_VALUE));
                if (reply != null) {
                    reply.complete(message);
                }
            }
            default -> {}
        }
        notifyAll();
    }

    private void fail(String cause) {
        Message problem = Message.of("problem").put("error", cause);
        receive(problem);
        replies.values().forEach(reply -> reply.complete(problem));
    }

    @Override
    public void close() {
        socket.abort();
        http.shutdownNow();
    }

    private final class Listener implements WebSocket.Listener {
        private final StringBuilder text = new StringBuilder();
        private ByteBuffer bytes = ByteBuffer.allocate(0);
        private byte[] pixels = new byte[0];

        @Override
        public void onOpen(WebSocket from) {
            from.request(Long.MAX_VALUE);
        }

        @Override
        public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            text.append(part);
            if (last) {
                receive(Message.parse(text.toString()));
                text.setLength(0);
            }
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onBinary(WebSocket from, ByteBuffer part, boolean last) {
            if (bytes.remaining() < part.remaining()) {
                bytes = ByteBuffer.allocate(2 * (bytes.position() + part.remaining()))
                        .put(bytes.flip());
            }
            bytes.put(part);
            if (last) {
                try {
                    FrameMessage frame = FrameMessage.read(bytes.flip(), pixels);
                    pixels = frame.pixels();
                    onFrame.accept(ViewerClient.this, frame);
                } catch (DataFormatException e) {
                    fail(e.toString());
                }
                bytes.clear();
            }
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onClose(WebSocket from, int code, String reason) {
            fail("the viewer hung up with " + code + ": " + reason);
            return null;
        }

        @Override
        public void onError(WebSocket from, Throwable error) {
            fail(error.toString());
        }
    }
}

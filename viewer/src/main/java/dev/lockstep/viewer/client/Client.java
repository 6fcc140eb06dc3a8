package dev.lockstep.viewer.client;

import dev.lockstep.viewer.wire.Frame;
import dev.lockstep.viewer.wire.Message;
import dev.lockstep.viewer.wire.RequestException;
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

/** Speaks to a viewer as its page does. */
public final class Client implements AutoCloseable {
    private static final long PATIENCE_SECONDS = 120;

    private final HttpClient http = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(Runnable::run)
            .build();
    private final WebSocket socket;
    private final BiConsumer<Client, Frame> onFrame;
    private final AtomicInteger ids = new AtomicInteger();
    private final Map<Integer, CompletableFuture<Message>> replies = new ConcurrentHashMap<>();
    private final Object sending = new Object();
    private CompletableFuture<?> sent = CompletableFuture.completedFuture(this);
    private @Nullable Message status;
    private @Nullable String trouble;

    /**
     * Connects.
     *
     * @param url what the viewer printed
     * @param onFrame gets each frame, whose pixels last until it returns. More come only as they are acknowledged.
     */
    public Client(URI url, BiConsumer<Client, Frame> onFrame) {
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

    /** Says that the oldest frame has been shown, so many milliseconds after it came. */
    public void acknowledge(double held) {
        send(Message.of("ack").put("held", held));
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
        Message answer = reply.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
        if (answer.has("error")) {
            throw new RequestException(answer.text("error"));
        }
        return await(_ -> true);
    }

    /**
     * Waits until the latest status passes a test.
     *
     * @throws RequestException if the viewer reports a problem or hangs up, or after two minutes
     */
    public synchronized Message await(Predicate<Message> test) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (trouble == null && (status == null || !test.test(status))) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                throw new RequestException("the awaited status did not come; the last was " + status);
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                trouble = "interrupted";
            }
        }
        String problem = trouble;
        if (problem != null || status == null) {
            trouble = null;
            throw new RequestException(String.valueOf(problem));
        }
        return status;
    }

    private synchronized void hear(Message message) {
        switch (message.type()) {
            case "status" -> status = message;
            case "problem" -> trouble = message.text("error");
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

    private void lose(String cause) {
        Message problem = Message.of("problem").put("error", cause);
        hear(problem);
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
                hear(Message.parse(text.toString()));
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
                    Frame frame = Frame.read(bytes.flip(), pixels);
                    pixels = frame.pixels();
                    onFrame.accept(Client.this, frame);
                } catch (DataFormatException e) {
                    lose(e.toString());
                }
                bytes.clear();
            }
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onClose(WebSocket from, int code, String reason) {
            lose("the viewer hung up with " + code + ": " + reason);
            return null;
        }

        @Override
        public void onError(WebSocket from, Throwable error) {
            lose(error.toString());
        }
    }
}

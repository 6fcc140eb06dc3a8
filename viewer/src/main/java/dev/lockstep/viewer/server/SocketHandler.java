package dev.lockstep.viewer.server;

import dev.lockstep.viewer.playback.ErrorMessages;
import dev.lockstep.viewer.playback.Playback;
import dev.lockstep.viewer.playback.PlaybackThread;
import dev.lockstep.viewer.playback.SessionSource;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.ViewRequest;
import io.javalin.websocket.WsConfig;
import io.javalin.websocket.WsContext;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.websocket.api.StatusCode;

/**
 * Handles the WebSocket messages from all pages. A {@code view}, an {@code ack} or a {@code cancel} gets no answer, and a {@code
 * ping} gets a {@code pong} even while the playback thread is busy. Every other message is a command, which has an increasing
 * {@code id} and gets a {@code reply}.
 */
final class SocketHandler {
    static final Duration MAX_SILENCE = Duration.ofSeconds(60);

    private static final int MAX_PAGES = 16;
    private static final int MAX_NAME_LENGTH = 64;
    private static final int PING_SECONDS = 10;

    private final PlaybackThread playbackThread;
    private final SessionSource sessions;
    private final QueryHandler queries;
    private final Map<WsContext, PageConnection> connections = new ConcurrentHashMap<>();

    private final CommandLog log = new CommandLog();

    SocketHandler(PlaybackThread playbackThread, SessionSource sessions, QueryHandler queries) {
        this.playbackThread = playbackThread;
        this.sessions = sessions;
        this.queries = queries;
    }

    void configure(WsConfig socket) {
        socket.onConnect(this::connect);
        socket.onMessage(context -> receive(context, context.message()));
        socket.onPong(this::onPong);
        socket.onClose(this::disconnect);
        socket.onError(this::disconnect);
    }

    private synchronized void connect(WsContext context) {
        // A page that gave up on a stalled connection takes the place of that one.
        connections.keySet().stream()
                .filter(earlier -> pageOf(earlier).equals(pageOf(context)))
                .toList()
                .forEach(this::disconnect);
        if (connections.size() >= MAX_PAGES) {
            context.closeSession(StatusCode.TRY_AGAIN_LATER, "at most " + MAX_PAGES + " pages can watch at once");
            return;
        }
        context.enableAutomaticPings(PING_SECONDS, TimeUnit.SECONDS);
        var connection = new PageConnection(context.session, MAX_SILENCE, playbackThread::wake);
        connections.put(context, connection);
        connection.start();
        connection.send(Message.of("hello").putAll(sessions.describe()));
        playbackThread.add(connection);
    }

    private void disconnect(WsContext context) {
        PageConnection connection = connections.remove(context);
        if (connection != null) {
            context.disableAutomaticPings();
            playbackThread.remove(connection);
            connection.close();
            if (connections.isEmpty()) {
                queries.cancel();
            }
        }
    }

    private void onPong(WsContext context) {
        PageConnection connection = connections.get(context);
        if (connection != null) {
            connection.recordActivity();
        }
    }

    private void receive(WsContext context, String text) {
        PageConnection connection = connections.get(context);
        if (connection == null) {
            return;
        }
        connection.recordActivity();
        try {
            Message message = Message.parse(text);
            switch (message.type()) {
                case "view" -> connection.setView(ViewRequest.of(message));
                case "ack" -> connection.acknowledge(message.number("displayMillis"));
                case "ping" -> connection.send(Message.of("pong"));
                case "cancel" -> {
                    playbackThread.cancelCommand();
                    queries.cancel();
                }
                default -> submit(pageOf(context), message, connection);
            }
            playbackThread.wake();
        } catch (RuntimeException e) {
            connection.send(Message.of("problem").put("error", ErrorMessages.of(e)));
        }
    }

    private static String pageOf(WsContext context) {
        String name = Objects.requireNonNullElse(context.queryParam("page"), context.sessionId());
        return name.substring(0, Math.min(name.length(), MAX_NAME_LENGTH));
    }

    private void submit(String page, Message command, PageConnection connection) {
        int id = command.integer("id", 1, Integer.MAX_VALUE);
        var _ = playbackThread
                .submit(playback -> {
                    log.executeOnce(page, id, () -> execute(playback, command));
                    return playback;
                })
                .whenComplete((_, failure) -> connection.send(Message.of("reply")
                        .put("id", id)
                        .put("error", failure == null ? null : ErrorMessages.of(failure))
                        .put("unsaved", ErrorMessages.isAboutUnsavedWork(failure))));
    }

    private void execute(Playback playback, Message command) {
        if (!sessions.open(playback, command)) {
            playback.execute(command);
        }
    }

    /** Closes every connection, and waits briefly for the last messages to go out. */
    void close() {
        connections.values().forEach(PageConnection::close);
        connections.values().forEach(PageConnection::awaitClosed);
    }
}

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
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.websocket.api.StatusCode;

/**
 * Handles the WebSocket messages from all pages. A {@code view} or an {@code ack} gets no answer. Every other message
 * is a command, which has an increasing {@code id} and gets a {@code reply}. A page that reconnects repeats its
 * unanswered commands, so a command that has already been executed is answered but not executed again.
 */
final class SocketHandler {
    static final Duration MAX_SILENCE = Duration.ofSeconds(60);

    private static final int MAX_PAGES = 16;
    private static final int MAX_REMEMBERED_PAGES = 256;
    private static final int MAX_NAME_LENGTH = 64;
    private static final int PING_SECONDS = 10;

    private final PlaybackThread playbackThread;
    private final SessionSource sessions;
    private final Map<WsContext, PageConnection> connections = new ConcurrentHashMap<>();

    /**
     * The id of each page's last command, by the name that the page chose for itself. Only the playback thread uses
     * this.
     */
    private final LinkedHashMap<String, Integer> lastCommandIds = new LinkedHashMap<>();

    SocketHandler(PlaybackThread playbackThread, SessionSource sessions) {
        this.playbackThread = playbackThread;
        this.sessions = sessions;
    }

    void configure(WsConfig socket) {
        socket.onConnect(this::connect);
        socket.onMessage(context -> receive(context, context.message()));
        socket.onPong(this::onPong);
        socket.onClose(this::disconnect);
        socket.onError(this::disconnect);
    }

    private synchronized void connect(WsContext context) {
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
                .submit(playback -> executeOnce(playback, page, id, command))
                .whenComplete((_, failure) -> connection.send(Message.of("reply")
                        .put("id", id)
                        .put("error", failure == null ? null : ErrorMessages.of(failure))));
    }

    private boolean executeOnce(Playback playback, String page, int id, Message command) {
        if (id <= lastCommandIds.getOrDefault(page, 0)) {
            return false;
        }
        lastCommandIds.putLast(page, id);
        if (lastCommandIds.size() > MAX_REMEMBERED_PAGES) {
            lastCommandIds.pollFirstEntry();
        }
        if (!sessions.open(playback, command)) {
            playback.execute(command);
        }
        return true;
    }

    /** Closes every connection, and waits briefly for the last messages to go out. */
    void close() {
        connections.values().forEach(PageConnection::close);
        connections.values().forEach(PageConnection::awaitClosed);
    }
}

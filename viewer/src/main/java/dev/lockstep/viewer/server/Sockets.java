package dev.lockstep.viewer.server;

import dev.lockstep.viewer.play.ErrorMessages;
import dev.lockstep.viewer.play.Playback;
import dev.lockstep.viewer.play.PlaybackThread;
import dev.lockstep.viewer.play.SessionSource;
import dev.lockstep.viewer.wire.Message;
import dev.lockstep.viewer.wire.View;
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
 * What pages say. A {@code view} or an {@code ack} gets no answer. Anything else is a command, which has a rising
 * {@code id} and gets a {@code reply}. A page that lost its link repeats the commands that had none, so one that has
 * already been obeyed is only answered.
 */
final class Sockets {
    static final Duration MAX_SILENCE = Duration.ofSeconds(60);

    private static final int MAX_PAGES = 16;
    private static final int REMEMBERED_PAGES = 256;
    private static final int MAX_NAME = 64;
    private static final int PING_SECONDS = 10;

    private final PlaybackThread player;
    private final SessionSource repertoire;
    private final Map<WsContext, Connection> connections = new ConcurrentHashMap<>();

    /** The last command of each page, by the name that the page chose. Only the player's thread uses it. */
    private final LinkedHashMap<String, Integer> obeyed = new LinkedHashMap<>();

    Sockets(PlaybackThread player, SessionSource repertoire) {
        this.player = player;
        this.repertoire = repertoire;
    }

    void configure(WsConfig socket) {
        socket.onConnect(this::connect);
        socket.onMessage(context -> hear(context, context.message()));
        socket.onPong(this::answered);
        socket.onClose(this::disconnect);
        socket.onError(this::disconnect);
    }

    private synchronized void connect(WsContext context) {
        if (connections.size() >= MAX_PAGES) {
            context.closeSession(StatusCode.TRY_AGAIN_LATER, "at most " + MAX_PAGES + " pages can watch at once");
            return;
        }
        context.enableAutomaticPings(PING_SECONDS, TimeUnit.SECONDS);
        var connection = new Connection(context.session, MAX_SILENCE, player::wake);
        connections.put(context, connection);
        connection.start();
        connection.tell(Message.of("hello").putAll(repertoire.describe()));
        player.add(connection);
    }

    private void disconnect(WsContext context) {
        Connection connection = connections.remove(context);
        if (connection != null) {
            context.disableAutomaticPings();
            player.remove(connection);
            connection.close();
        }
    }

    private void answered(WsContext context) {
        Connection connection = connections.get(context);
        if (connection != null) {
            connection.heard();
        }
    }

    private void hear(WsContext context, String text) {
        Connection connection = connections.get(context);
        if (connection == null) {
            return;
        }
        connection.heard();
        try {
            Message message = Message.parse(text);
            switch (message.type()) {
                case "view" -> connection.look(View.of(message));
                case "ack" -> connection.acknowledge(message.number("held"));
                default -> submit(pageOf(context), message, connection);
            }
            player.wake();
        } catch (RuntimeException e) {
            connection.tell(Message.of("problem").put("error", ErrorMessages.of(e)));
        }
    }

    private static String pageOf(WsContext context) {
        String name = Objects.requireNonNullElse(context.queryParam("page"), context.sessionId());
        return name.substring(0, Math.min(name.length(), MAX_NAME));
    }

    private void submit(String page, Message command, Connection connection) {
        int id = command.integer("id", 1, Integer.MAX_VALUE);
        var _ = player.submit(deck -> obeyOnce(deck, page, id, command))
                .whenComplete((_, failure) -> connection.tell(Message.of("reply")
                        .put("id", id)
                        .put("error", failure == null ? null : ErrorMessages.of(failure))));
    }

    private boolean obeyOnce(Playback deck, String page, int id, Message command) {
        if (id <= obeyed.getOrDefault(page, 0)) {
            return false;
        }
        obeyed.putLast(page, id);
        if (obeyed.size() > REMEMBERED_PAGES) {
            obeyed.pollFirstEntry();
        }
        if (!repertoire.open(deck, command)) {
            deck.obey(command);
        }
        return true;
    }

    /** Hangs up on every page, and gives them a moment to hear what was last said. */
    void close() {
        connections.values().forEach(Connection::close);
        connections.values().forEach(Connection::awaitClosed);
    }
}

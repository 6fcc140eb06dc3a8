package dev.lockstep.viewer.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.viewer.protocol.Message;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Checks how a connection ends, with a mock in place of the WebSocket. */
@Timeout(60)
class PageConnectionTest {
    private final BlockingQueue<String> calls = new LinkedBlockingQueue<>();

    /** A socket that accepts everything and never answers, like a tunnel whose far machine is asleep. */
    private final Session session = (Session) Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Session.class}, (_, method, args) -> {
                calls.add(method.getName());
                if (args != null && args[args.length - 1] instanceof Callback done) {
                    done.succeed();
                }
                return null;
            });

    @Test
    void aSilentPageIsDisconnected() throws InterruptedException {
        new PageConnection(session, Duration.ofMillis(50), () -> {}).start();
        assertThat(calls.take()).isEqualTo("disconnect");
    }

    @Test
    void closingSendsTheRemainingMessagesFirst() throws InterruptedException {
        var connection = new PageConnection(session, Duration.ofHours(1), () -> {});
        connection.send(Message.of("hello"));
        connection.close();
        connection.start();
        assertThat(calls.take()).isEqualTo("sendText");
        assertThat(calls.take()).isEqualTo("close");
    }
}

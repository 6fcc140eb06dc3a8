package dev.lockstep.viewer.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.viewer.wire.Message;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ConnectionTest {
    private final BlockingQueue<String> calls = new LinkedBlockingQueue<>();

    /** A link that takes all that is sent, as a tunnel does when the machine at its end is asleep. */
    private final Session session = (Session) Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Session.class}, (_, method, args) -> {
                calls.add(method.getName());
                if (args != null && args[args.length - 1] instanceof Callback done) {
                    done.succeed();
                }
                return null;
            });

    @Test
    void aPageThatSaysNothingIsCutOff() throws InterruptedException {
        new Connection(session, Duration.ofMillis(50), () -> {}).start();
        assertThat(calls.take()).isEqualTo("disconnect");
    }

    @Test
    void aPageThatWasHeardIsToldWhatIsLeftAndClosed() throws InterruptedException {
        var connection = new Connection(session, Duration.ofHours(1), () -> {});
        connection.tell(Message.of("hello"));
        connection.close();
        connection.start();
        assertThat(calls.take()).isEqualTo("sendText");
        assertThat(calls.take()).isEqualTo("close");
    }
}

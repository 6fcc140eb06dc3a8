package dev.lockstep.viewer.server;

import dev.lockstep.viewer.play.PlaybackThread;
import dev.lockstep.viewer.play.SessionSource;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import org.eclipse.jetty.ee10.websocket.server.JettyWebSocketServletFactory;
import org.jspecify.annotations.Nullable;

/** The routes. The page is at {@code /?token=TOKEN}, and everything else is under {@code /TOKEN/}. */
public final class WebServer implements AutoCloseable {
    private static final int MAX_MESSAGE_BYTES = 64 << 10;

    /** Jetty would cut a picture into pieces of 64 KiB, with a system call for each. */
    private static final int MAX_FRAGMENT_BYTES = 1 << 20;

    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
                    + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
            "X-Content-Type-Options",
            "nosniff",
            // With no-referrer, some browsers would also withhold the origin of an upload.
            "Referrer-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    private final InetSocketAddress address;
    private final AccessCheck guard;
    private final Sockets sockets;
    private final Transfers transfers;
    private final Javalin javalin;

    /**
     * Starts to listen.
     *
     * @throws IOException if the address cannot be bound
     */
    public WebServer(InetSocketAddress address, PlaybackThread player, SessionSource repertoire) throws IOException {
        this.address = address;
        guard = new AccessCheck(address);
        sockets = new Sockets(player, repertoire);
        transfers = new Transfers(player, repertoire);
        javalin = Javalin.create(this::configure);
        try {
            javalin.start(address.getAddress().getHostAddress(), address.getPort());
        } catch (JavalinException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new IOException(
                    "cannot listen on " + address.getHostString() + ", port " + address.getPort() + ": "
                            + cause.getMessage(),
                    e);
        }
    }

    private void configure(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.startupWatcherEnabled = false;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.http.defaultContentType = "text/plain; charset=utf-8";
        config.jetty.modifyWebSocketServletFactory(WebServer::limit);
        config.routes.before(this::admit);
        config.routes.wsBeforeUpgrade(this::admit);
        config.routes.get("/", context -> Assets.index(context, guard.token()));
        config.routes.get("/{token}/page/<file>", Assets::file);
        config.routes.get("/{token}/state", transfers::download);
        config.routes.post("/{token}/state", transfers::upload);
        config.routes.ws("/{token}/socket", sockets::configure);
    }

    private static void limit(JettyWebSocketServletFactory sockets) {
        sockets.setMaxTextMessageSize(MAX_MESSAGE_BYTES);
        sockets.setMaxBinaryMessageSize(MAX_MESSAGE_BYTES);
        sockets.setMaxFrameSize(MAX_FRAGMENT_BYTES);
        // This ends a link that takes nothing. Our pings reset it, so Connection watches for one that only says
        // nothing.
        sockets.setIdleTimeout(Sockets.MAX_SILENCE);
        // Browsers offer this, and it would deflate every frame, whatever the link.
        sockets.getAvailableExtensionNames().remove("permessage-deflate");
    }

    private void admit(Context context) {
        HEADERS.forEach(context::header);
        guard.objection(context.header("Host"), context.header("Origin"), tokenOf(context))
                .ifPresent(reason -> {
                    throw new ForbiddenResponse(reason);
                });
    }

    private static @Nullable String tokenOf(Context context) {
        String[] steps = context.path().split("/", -1);
        return steps.length > 2 ? steps[1] : context.queryParam("token");
    }

    /** The address of the page, with the token. */
    public URI url() {
        String host = address.getAddress().isAnyLocalAddress()
                ? InetAddress.getLoopbackAddress().getHostAddress()
                : address.getHostString();
        try {
            return new URI("http", null, host, javalin.port(), "/", "token=" + guard.token(), null);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        sockets.close();
        javalin.stop();
    }
}

package dev.lockstep.viewer.server;

import dev.lockstep.viewer.playback.PlaybackThread;
import dev.lockstep.viewer.playback.SessionSource;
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

/**
 * The HTTP server and its routes. The page is at {@code /?token=TOKEN}, and everything else is under {@code /TOKEN/}.
 */
public final class WebServer implements AutoCloseable {
    private static final int MAX_MESSAGE_BYTES = 64 << 10;

    /** By default Jetty would cut a frame into fragments of 64 KiB, with a system call for each. */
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
    private final AccessCheck accessCheck;
    private final SocketHandler sockets;
    private final TransferHandler transfers;
    private final QueryHandler queries;
    private final Javalin javalin;

    /**
     * Starts to listen.
     *
     * @throws IOException if the address cannot be bound
     */
    public WebServer(InetSocketAddress address, PlaybackThread playbackThread, SessionSource sessions)
            throws IOException {
        this.address = address;
        accessCheck = new AccessCheck(address);
        queries = new QueryHandler(playbackThread, sessions);
        sockets = new SocketHandler(playbackThread, sessions, queries);
        transfers = new TransferHandler(playbackThread, sessions);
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
        config.routes.before(this::checkAccess);
        config.routes.wsBeforeUpgrade(this::checkAccess);
        config.routes.get("/", context -> StaticFiles.index(context, accessCheck.token()));
        config.routes.get("/{token}/page/<file>", StaticFiles::file);
        config.routes.get("/{token}/state", transfers::download);
        config.routes.post("/{token}/state", transfers::upload);
        config.routes.post("/{token}/library", transfers::openFromLibrary);
        config.routes.get("/{token}/query", queries::answer);
        config.routes.ws("/{token}/socket", sockets::configure);
    }

    private static void limit(JettyWebSocketServletFactory sockets) {
        sockets.setMaxTextMessageSize(MAX_MESSAGE_BYTES);
        sockets.setMaxBinaryMessageSize(MAX_MESSAGE_BYTES);
        sockets.setMaxFrameSize(MAX_FRAGMENT_BYTES);
        // This closes a connection that accepts no data. The server's own pings reset the timer, so PageConnection has
        // to detect a page that accepts data but sends none.
        sockets.setIdleTimeout(SocketHandler.MAX_SILENCE);
        // Browsers offer this extension, which would deflate every frame even on a fast network.
        sockets.getAvailableExtensionNames().remove("permessage-deflate");
    }

    private void checkAccess(Context context) {
        HEADERS.forEach(context::header);
        accessCheck
                .reasonToRefuse(context.header("Host"), context.header("Origin"), tokenOf(context))
                .ifPresent(reason -> {
                    throw new ForbiddenResponse(reason);
                });
    }

    private static @Nullable String tokenOf(Context context) {
        String[] segments = context.path().split("/", -1);
        return segments.length > 2 ? segments[1] : context.queryParam("token");
    }

    /** The address of the page, with the token. */
    public URI url() {
        String host = address.getAddress().isAnyLocalAddress()
                ? InetAddress.getLoopbackAddress().getHostAddress()
                : address.getHostString();
        try {
            return new URI("http", null, host, javalin.port(), "/", "token=" + accessCheck.token(), null);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        queries.cancel();
        sockets.close();
        javalin.stop();
    }
}

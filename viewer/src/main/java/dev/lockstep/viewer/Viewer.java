package dev.lockstep.viewer;

import dev.lockstep.viewer.play.PlaybackThread;
import dev.lockstep.viewer.server.WebServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** A simulation, and the server of the page that shows it. It plays while a page is connected. */
public final class Viewer implements AutoCloseable {
    /** The port to use if it is free. A fixed port lets a user set up an SSH tunnel before starting the viewer. */
    public static final int DEFAULT_PORT = 8323;

    private final PlaybackThread player;
    private final WebServer server;

    /**
     * Opens the subject and starts to listen. Throws what opening it throws.
     *
     * @param address port 0 takes any that is free
     * @param running whether it starts to play at once, or paused
     * @throws IOException if the address cannot be bound
     */
    public Viewer(InitialContent subject, ViewerResources hardware, InetSocketAddress address, boolean running)
            throws IOException {
        var library = new SessionFactory(hardware);
        try {
            player = new PlaybackThread(() -> library.show(subject), running);
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        try {
            server = new WebServer(address, player, library);
        } catch (IOException | RuntimeException e) {
            player.close();
            throw e;
        }
    }

    /** Returns {@link #DEFAULT_PORT} if that is free on an address, and otherwise 0, which stands for any free port. */
    public static int choosePort(InetAddress address) {
        try (var _ = new ServerSocket(DEFAULT_PORT, 1, address)) {
            return DEFAULT_PORT;
        } catch (IOException taken) {
            return 0;
        }
    }

    /** The page's address, with the token that lets a browser in. */
    public URI url() {
        return server.url();
    }

    /** Completes when a page asks to quit, and exceptionally if the simulation's thread breaks. */
    public CompletableFuture<Void> ended() {
        return player.ended();
    }

    @Override
    public void close() {
        try (server) {
            player.close();
        }
    }
}

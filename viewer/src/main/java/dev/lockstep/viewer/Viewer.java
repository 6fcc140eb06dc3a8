package dev.lockstep.viewer;

import dev.lockstep.viewer.playback.PlaybackThread;
import dev.lockstep.viewer.server.WebServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/**
 * The live viewer: a simulation, and the web server for the page that shows it. It runs only while a page is connected.
 */
public final class Viewer implements AutoCloseable {
    /** The port to use if it is free. A fixed port lets a user set up an SSH tunnel before starting the viewer. */
    public static final int DEFAULT_PORT = 8323;

    private final PlaybackThread playbackThread;
    private final WebServer server;

    /**
     * Opens the content and starts to listen. Any exception from opening the content is passed on.
     *
     * @param address where to listen. Port 0 stands for any free port.
     * @param running whether it starts to play at once, rather than paused
     * @throws IOException if the address cannot be bound
     */
    public Viewer(InitialContent content, ViewerResources resources, InetSocketAddress address, boolean running)
            throws IOException {
        this(content, resources, List.of(address), running);
    }

    /** Works as the other constructor does, on {@link #DEFAULT_PORT} or, if that is taken, on any free port. */
    public Viewer(InitialContent content, ViewerResources resources, InetAddress host, boolean running)
            throws IOException {
        this(
                content,
                resources,
                List.of(new InetSocketAddress(host, DEFAULT_PORT), new InetSocketAddress(host, 0)),
                running);
    }

    private Viewer(
            InitialContent content, ViewerResources resources, List<InetSocketAddress> addresses, boolean running)
            throws IOException {
        var sessions = new SessionFactory(resources);
        try {
            playbackThread = new PlaybackThread(() -> sessions.create(content), running && !content.isEmpty());
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        try {
            server = listen(addresses, sessions);
        } catch (IOException | RuntimeException e) {
            playbackThread.close();
            throw e;
        }
    }

    private WebServer listen(List<InetSocketAddress> addresses, SessionFactory sessions) throws IOException {
        // Only binding tells whether a port is free, since another viewer may be starting at the same moment.
        try {
            return new WebServer(addresses.getFirst(), playbackThread, sessions);
        } catch (IOException taken) {
            if (addresses.size() == 1) {
                throw taken;
            }
            return listen(addresses.subList(1, addresses.size()), sessions);
        }
    }

    /** The page's address, with the token that lets a browser in. */
    public URI url() {
        return server.url();
    }

    /** Completes when a page asks to quit. It completes exceptionally if the playback thread fails. */
    public CompletableFuture<Void> ended() {
        return playbackThread.ended();
    }

    /**
     * Writes each unsaved drawing to a new file in the temporary folder, and reports that file. Call this before closing a viewer
     * that no page has quit.
     */
    public void backUpDrawings(Consumer<Path> written) {
        playbackThread.cancelCommand();
        if (!playbackThread.hasUnsavedWork()) {
            return;
        }
        try {
            playbackThread
                    .submit(playback -> {
                        DrawingBackup.write(playback.session(), written);
                        return playback;
                    })
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void close() {
        try (server) {
            playbackThread.close();
        }
    }
}

package dev.lockstep.viewer;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * An HTML file that redirects a browser to the viewer, and that only its owner can read. Every user of a machine can see a
 * program's arguments, so the browser is started with this file's name rather than with the URL, which holds the token.
 */
record RedirectFile(Path path) implements Closeable {
    static RedirectFile to(URI url, Path folder) throws IOException {
        String page = """
            <!DOCTYPE html>
            <meta charset="utf-8">
            <meta http-equiv="refresh" content="0;url=%1$s">
            <title>Lockstep</title>
            <a href="%1$s">Open the viewer</a>
            """.formatted(url.toASCIIString());
        Path file = Files.createTempFile(folder, "lockstep-view-", ".html");
        file.toFile().deleteOnExit();
        return new RedirectFile(Files.writeString(file, page));
    }

    /**
     * Returns the temporary folder, or the home folder for a user of snaps. A browser from a snap, as on Ubuntu, can read
     * neither the temporary folder nor hidden files.
     */
    static Path defaultFolder() {
        Path home = Path.of(System.getProperty("user.home"));
        return Files.isDirectory(home.resolve("snap")) && Files.isWritable(home)
                ? home
                : Path.of(System.getProperty("java.io.tmpdir"));
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(path);
    }
}

package dev.lockstep.viewer;

import java.io.Closeable;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens the viewer in the user's browser without revealing its token. Closing it deletes the {@link RedirectFile}. */
public final class BrowserLauncher implements Closeable {
    private @Nullable RedirectFile redirect;

    /**
     * Starts the program that {@code BROWSER} names in the environment, or else the desktop's default browser.
     *
     * @return advice for the user if no browser was started, as over SSH or with no display
     */
    public Optional<String> open(URI url, Map<String, String> environment) {
        String program = environment.getOrDefault("BROWSER", "");
        var arguments = new ArrayList<String>();
        if (program.isEmpty()) {
            String system = System.getProperty("os.name", "");
            boolean mac = system.startsWith("Mac");
            boolean windows = system.startsWith("Windows");
            boolean display =
                    mac || windows || environment.containsKey("DISPLAY") || environment.containsKey("WAYLAND_DISPLAY");
            if (!display || environment.containsKey("SSH_CONNECTION")) {
                return Optional.of("open that URL in a browser; on another machine, first run: ssh -L " + url.getPort()
                        + ":" + url.getAuthority() + " THIS-HOST");
            }
            program = windows ? "rundll32" : mac ? "open" : "xdg-open";
            if (windows) {
                arguments.addFirst("url.dll,FileProtocolHandler");
            }
        }
        arguments.addFirst(program);
        try {
            close();
            redirect = RedirectFile.to(url, RedirectFile.defaultFolder());
            arguments.add(redirect.path().toUri().toString());
            new ProcessBuilder(arguments)
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start();
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("cannot start " + program + ", so open that URL in a browser yourself");
        }
    }

    @Override
    public void close() throws IOException {
        if (redirect != null) {
            redirect.close();
        }
    }
}

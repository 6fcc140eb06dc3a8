package dev.lockstep.cli.view;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.util.Map;
import java.util.Optional;

/** Opens a page in the user's browser. */
final class Browser {
    private Browser() {}

    /** Starts {@code $BROWSER} or the desktop's own, and otherwise returns what the user can do instead. */
    static Optional<String> open(URI url, Map<String, String> environment) {
        String program = environment.getOrDefault("BROWSER", "");
        if (program.isEmpty()) {
            boolean mac = System.getProperty("os.name", "").startsWith("Mac");
            boolean display = mac || environment.containsKey("DISPLAY") || environment.containsKey("WAYLAND_DISPLAY");
            if (!display || environment.containsKey("SSH_CONNECTION")) {
                return Optional.of("open that URL in a browser; on another machine, first run: ssh -L " + url.getPort()
                        + ":" + url.getAuthority() + " THIS-HOST");
            }
            program = mac ? "open" : "xdg-open";
        }
        try {
            new ProcessBuilder(program, url.toString())
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start();
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("cannot start " + program + ", so open that URL in a browser yourself");
        }
    }
}

package dev.lockstep.cli.view;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Opens a page in the user's browser. */
final class Browser {
    private Browser() {}

    /** Starts {@code $BROWSER} or the desktop's own, and otherwise returns what the user can do instead. */
    static Optional<String> open(URI url, Map<String, String> environment) {
        String program = environment.getOrDefault("BROWSER", "");
        var arguments = new ArrayList<>(List.of(url.toString()));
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
            new ProcessBuilder(arguments)
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start();
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("cannot start " + program + ", so open that URL in a browser yourself");
        }
    }
}

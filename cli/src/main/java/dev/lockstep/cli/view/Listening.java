package dev.lockstep.cli.view;

import dev.lockstep.cli.console.UsageException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where the viewer listens. */
final class Listening {
    /** A fixed port lets a tunnel be set up before the viewer is started. */
    private static final int USUAL_PORT = 8323;

    private static final int MAX_PORT = 65_535;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port, or 0 for any that is free. The default is " + USUAL_PORT + " if that is free.")
    private @Nullable Integer port;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "Where to listen. The default, 127.0.0.1, keeps other machines out.")
    private String host = "127.0.0.1";

    InetSocketAddress address() {
        if (port != null && (port < 0 || port > MAX_PORT)) {
            throw new UsageException("--port must be from 0 to " + MAX_PORT + ", not " + port);
        }
        try {
            InetAddress address = InetAddress.getByName(host);
            return new InetSocketAddress(address, port == null ? usualOrAny(address) : port);
        } catch (UnknownHostException e) {
            throw new UsageException("--bind takes an address or a name of this machine, not '" + host + "'");
        }
    }

    private static int usualOrAny(InetAddress address) {
        try (var _ = new ServerSocket(USUAL_PORT, 1, address)) {
            return USUAL_PORT;
        } catch (IOException taken) {
            return 0;
        }
    }
}

package dev.lockstep.submit;

import dev.lockstep.cli.console.UsageException;
import dev.lockstep.runtime.UnavailableException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks that a {@code spark://} URL is well formed, and that one of the masters that it lists can be reached. Spark itself
 * would keep trying for more than a minute before it reported a wrong address.
 */
final class StandaloneMasters {
    private static final String SCHEME = "spark://";
    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
    private static final int MAX_PORT = 65_535;

    private StandaloneMasters() {}

    static boolean isStandalone(String url) {
        return url.startsWith(SCHEME);
    }

    /** Returns as soon as any of the masters accepts a connection, and throws if none does. */
    static void checkReachable(String url) {
        List<URI> masters = new ArrayList<>();
        for (String address : url.substring(SCHEME.length()).split(",", -1)) {
            masters.add(parse(address, url));
        }
        var failures = new ArrayList<String>();
        for (URI master : masters) {
            try (var socket = new Socket()) {
                socket.connect(new InetSocketAddress(master.getHost(), master.getPort()), CONNECT_TIMEOUT_MILLIS);
                return;
            } catch (UnknownHostException e) {
                failures.add("no host is called " + master.getHost());
            } catch (IOException e) {
                failures.add(String.valueOf(e.getMessage()));
            }
        }
        throw unreachable(url, String.join(", ", failures));
    }

    private static URI parse(String address, String url) {
        try {
            var master = new URI(SCHEME + address);
            if (master.getHost() != null
                    && master.getPort() > 0
                    && master.getPort() <= MAX_PORT
                    && master.getPath().isEmpty()) {
                return master;
            }
        } catch (URISyntaxException e) {
            throw malformed(url);
        }
        throw malformed(url);
    }

    static UsageException malformed(String url) {
        return new UsageException("'" + url + "' is not a master that can be used here: give local[N] or"
                + " spark://HOST:PORT; YARN and Kubernetes need spark-submit");
    }

    static UnavailableException unreachable(String url, String cause) {
        return new UnavailableException("cannot reach the Spark master at " + url + " (" + cause
                + "): see that it runs, and give the URL that heads its web page");
    }
}

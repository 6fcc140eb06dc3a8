package dev.lockstep.spark.cli;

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

/** Knocks at the masters of a {@code spark://} URL. Spark itself would go on trying for more than a minute. */
final class Masters {
    private static final String SCHEME = "spark://";
    private static final int KNOCK_MILLIS = 10_000;
    private static final int LAST_PORT = 65_535;

    private Masters() {}

    static boolean areStandalone(String url) {
        return url.startsWith(SCHEME);
    }

    /** Returns once any of them has taken a connection. */
    static void knock(String url) {
        List<URI> masters = new ArrayList<>();
        for (String address : url.substring(SCHEME.length()).split(",", -1)) {
            masters.add(parse(address, url));
        }
        var faults = new ArrayList<String>();
        for (URI master : masters) {
            try (var socket = new Socket()) {
                socket.connect(new InetSocketAddress(master.getHost(), master.getPort()), KNOCK_MILLIS);
                return;
            } catch (UnknownHostException e) {
                faults.add("no host is called " + master.getHost());
            } catch (IOException e) {
                faults.add(String.valueOf(e.getMessage()));
            }
        }
        throw unreachable(url, String.join(", ", faults));
    }

    private static URI parse(String address, String url) {
        try {
            var master = new URI(SCHEME + address);
            if (master.getHost() != null
                    && master.getPort() > 0
                    && master.getPort() <= LAST_PORT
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

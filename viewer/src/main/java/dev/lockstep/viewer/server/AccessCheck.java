package dev.lockstep.viewer.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a request is allowed. The token keeps out other users and other sites. The Host check stops DNS
 * rebinding, in which a site's name is pointed at this machine. The Origin check stops requests from the pages of other
 * sites. Ports are not compared with the server's own, because a tunnel changes them.
 */
final class AccessCheck {
    private static final int TOKEN_BYTES = 16;
    private static final Pattern HOST = Pattern.compile("(\\[[0-9a-f:.]+]|[a-z0-9._-]+)(:[0-9]{1,5})?");

    private final String token;
    private final InetSocketAddress address;

    AccessCheck(InetSocketAddress address) {
        this.address = address;
        byte[] random = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(random);
        token = HexFormat.of().formatHex(random);
    }

    String token() {
        return token;
    }

    /**
     * Returns the reason for refusing a request, or nothing if it is allowed. The origin may be absent, since only
     * browsers send one.
     */
    Optional<String> reasonToRefuse(@Nullable String host, @Nullable String origin, @Nullable String givenToken) {
        if (host == null || !isAllowedHost(host.toLowerCase(Locale.ROOT))) {
            return Optional.of("This viewer does not answer to that host name. Use the address that it printed.");
        }
        if (origin != null && !origin.equalsIgnoreCase("http://" + host)) {
            return Optional.of("This viewer answers only its own page.");
        }
        if (givenToken == null || !MessageDigest.isEqual(givenToken.getBytes(UTF_8), token.getBytes(UTF_8))) {
            return Optional.of("Open the whole URL that the viewer printed. Its token is new at each start.");
        }
        return Optional.empty();
    }

    private boolean isAllowedHost(String host) {
        Matcher parts = HOST.matcher(host);
        if (!parts.matches()) {
            return false;
        }
        String name = parts.group(1);
        try {
            // A numeric address cannot be rebound to another machine.
            return InetAddress.ofLiteral(name).isLoopbackAddress()
                    || !address.getAddress().isLoopbackAddress();
        } catch (IllegalArgumentException notNumeric) {
            return name.equals("localhost") || name.equalsIgnoreCase(address.getHostString());
        }
    }
}

package dev.lockstep.viewer.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks which Host headers are accepted. No socket is opened, and no name is looked up. */
class AccessCheckTest {
    @ParameterizedTest
    @CsvSource({
        "127.0.0.1, 127.0.0.1:9, true",
        "127.0.0.1, [::1]:9, true",
        "127.0.0.1, LocalHost, true",
        "127.0.0.1, 192.0.2.1:9, false",
        "127.0.0.1, 127.0.0.1.other.example, false",
        "127.0.0.1, user@localhost, false",
        "127.0.0.1, , false",
        "192.0.2.1, 192.0.2.1:9, true",
        "192.0.2.1, bound.example:9, true",
        "192.0.2.1, other.example:9, false"
    })
    void aHostIsLoopbackOrWhatWasBound(String bound, String host, boolean admitted) throws UnknownHostException {
        byte[] number = InetAddress.ofLiteral(bound).getAddress();
        var accessCheck = new AccessCheck(new InetSocketAddress(InetAddress.getByAddress("bound.example", number), 1));
        assertThat(accessCheck.reasonToRefuse(host, null, accessCheck.token()).isEmpty())
                .isEqualTo(admitted);
    }
}

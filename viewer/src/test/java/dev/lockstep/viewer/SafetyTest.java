package dev.lockstep.viewer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.viewer.client.ViewerClient;
import dev.lockstep.viewer.protocol.Message;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks the server's access rules and size limits. Every request goes to a viewer that the test started on loopback.
 */
class SafetyTest {
    private static final String HOST = "Host: localhost:1234";
    private static final String UPGRADE = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            + "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==";
    private static final int MAX_UPLOAD = 64 << 20;

    private static ViewerFixture fixture;
    private static String token;

    @BeforeAll
    static void start() throws IOException {
        fixture = ViewerFixture.of("glider");
        token = fixture.viewer.url().getQuery().replace("token=", "");
    }

    @AfterEach
    void theGliderIsUntouched() throws Exception {
        assertThat(fixture.download("rle")).endsWith("\nbo$2bo$3o!\n");
    }

    @AfterAll
    static void stop() {
        fixture.close();
    }

    /**
     * Sends a raw request, and returns the response's status line and headers. The JDK's client would not let a test
     * choose the Host.
     */
    private static String head(String request, String... headers) throws IOException {
        try (var socket =
                new Socket(fixture.viewer.url().getHost(), fixture.viewer.url().getPort())) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\n\r\n")
                            .getBytes(ISO_8859_1));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .collect(Collectors.joining("\n"));
        }
    }

    /** Returns the HTTP status codes for the page, a script, a download and the WebSocket. */
    private static List<Integer> statuses(String offered, String headers) throws IOException {
        var codes = new ArrayList<Integer>();
        for (String path : List.of("/?token=%s", "/%s/page/main.js", "/%s/state", "/%s/socket")) {
            String all = path.endsWith("socket") ? headers + "\r\n" + UPGRADE : headers;
            codes.add(
                    Integer.parseInt(head("GET " + path.formatted(offered), all).substring(9, 12)));
        }
        return codes;
    }

    @Test
    void theTokenIsLongAndNewEachTime() throws IOException {
        try (var other = ViewerFixture.of("block")) {
            assertThat(other.viewer.url().getQuery())
                    .matches("token=[0-9a-f]{32}")
                    .doesNotContain(token);
        }
    }

    @Test
    void everyRouteNeedsTheToken() throws IOException {
        assertThat(statuses(token, HOST + "\r\nOrigin: http://localhost:1234")).containsExactly(200, 200, 200, 101);
        assertThat(statuses(token.substring(1), HOST)).containsOnly(403);
        assertThat(head("GET /", HOST)).startsWith("HTTP/1.1 403");
        assertThat(head("GET /wrong/state?token=" + token, HOST)).startsWith("HTTP/1.1 403");
        assertThat(head("POST /wrong/state", HOST, "Content-Length: 3\r\n\r\n2o!"))
                .startsWith("HTTP/1.1 403");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Host: other.example",
                "Host: localhost.other.example:1234",
                HOST + "\r\nOrigin: http://other.example",
                HOST + "\r\nOrigin: http://localhost:1235",
                HOST + "\r\nOrigin: null"
            })
    void anotherHostOrOriginIsRefusedEvenWithTheToken(String headers) throws IOException {
        assertThat(statuses(token, headers)).containsOnly(403);
        assertThat(head("POST /" + token + "/state", headers, "Content-Length: 3\r\n\r\n2o!"))
                .startsWith("HTTP/1.1 403");
    }

    @Test
    void thePageMayLoadOnlyItsOwnFiles() throws IOException {
        assertThat(head("GET /?token=" + token, HOST))
                .contains("Content-Security-Policy: default-src 'none'; script-src 'self';", "frame-ancestors 'none'")
                .contains("nosniff", "no-store");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../Viewer.class", "..%2FViewer.class", "%2e%2e/page/main.js%00", "net", "absent.js"})
    void aPathCannotLeaveThePagesFolder(String path) throws IOException {
        assertThat(head("GET /" + token + "/page/" + path, HOST)).matches("(?s)HTTP/1.1 40[04].*");
    }

    @Test
    void noNameIsTakenForAFile(@TempDir Path folder) throws Exception {
        String pattern = Files.writeString(folder.resolve("private.rle"), "x = 2, y = 1\n2o!")
                .toString();
        String scene =
                Files.writeString(folder.resolve("private.toml"), "dt = 0.5").toString();
        assertThatThrownBy(() -> fixture.client.command(Message.of("pattern").put("name", pattern)))
                .hasMessageContaining("no built-in pattern");
        assertThatThrownBy(() -> fixture.client.command(Message.of("scene").put("name", scene)))
                .hasMessageContaining("a built-in scene must be one of");
        assertThat(fixture.upload("name=" + pattern, pattern).statusCode()).isEqualTo(422);
        assertThat(fixture.get(fixture.route("state?format=" + pattern)).statusCode())
                .isEqualTo(422);
    }

    @Test
    void anUploadIsCappedWhetherOrNotItsLengthIsAnnounced() throws Exception {
        assertThat(head("POST /" + token + "/state", HOST, "Content-Length: " + (MAX_UPLOAD + 1)))
                .startsWith("HTTP/1.1 413");
        var endless = BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[MAX_UPLOAD + 1]));
        assertThat(fixture.upload("name=large.rle", endless).body()).contains("at most 64 MiB");
    }

    @Test
    void aMessageThatIsTooLongEndsOnlyItsOwnConnection() {
        try (var other = new ViewerClient(fixture.viewer.url(), (_, _) -> {})) {
            assertThat(other.command(Message.of("sync").put("padding", "x".repeat(60_000)))
                            .text("name"))
                    .isEqualTo("glider");
            assertThatThrownBy(() -> other.command(Message.of("step").put("padding", "x".repeat(66_000))))
                    .hasMessageContaining("1009");
        }
        assertThat(fixture.send("sync").text("time")).isEqualTo("0");
    }

    @Test
    void aSeventeenthPageIsTurnedAway() throws IOException {
        var pages = new ArrayList<ViewerClient>();
        try (var crowded = ViewerFixture.of("block")) {
            crowded.send("sync");
            while (pages.size() < 15) {
                pages.add(new ViewerClient(crowded.viewer.url(), (_, _) -> {}));
                pages.getLast().await(_ -> true);
            }
            pages.add(new ViewerClient(crowded.viewer.url(), (_, _) -> {}));
            assertThatThrownBy(() -> pages.getLast().await(_ -> true)).hasMessageContaining("at most 16 pages");
        } finally {
            pages.forEach(ViewerClient::close);
        }
    }

    @Test
    void faultyMessagesAreAnsweredWithTheirCause() {
        try (var other = new ViewerClient(fixture.viewer.url(), (_, _) -> {})) {
            other.send(ViewerFixture.cells(0, 0, 5000, 10));
            assertThatThrownBy(() -> other.await(_ -> false))
                    .hasMessage("width must be a whole number from 1 to 4,096");
            other.send(ViewerFixture.cells(0, 0, 10, 10).put("x", "1e9"));
            assertThatThrownBy(() -> other.await(_ -> false)).hasMessage("x must be a whole number");
        }
        assertThatThrownBy(() -> fixture.send("dance")).hasMessageContaining("'dance'");
        assertThatThrownBy(() -> fixture.send("colours")).hasMessage("colouring must be one of plain, age, state");
    }

    @Test
    void aBadUploadNamesItsLine() throws Exception {
        var refusal = fixture.upload("name=mine.rle", "x = 3, y = 3\nbo$\n%%!");
        assertThat(refusal.statusCode()).isEqualTo(422);
        assertThat(refusal.body()).startsWith("mine.rle:3: ");
        assertThat(fixture.upload("name=mine.toml", "dt = 0.1\ndt = ").body()).startsWith("mine.toml:2: ");
    }

    @Test
    void theSocketDoesNotCompressEverything() throws IOException {
        assertThat(head("GET /" + token + "/socket", HOST, UPGRADE, "Sec-WebSocket-Extensions: permessage-deflate"))
                .startsWith("HTTP/1.1 101")
                .doesNotContain("deflate");
    }
}

package dev.lockstep.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The browser here is a shell script that records its arguments. Nothing connects to the URL. */
@Timeout(120)
class BrowserLauncherTest {
    private static final URI URL = URI.create("http://127.0.0.1:8323/?token=1");

    @Test
    void overSshItExplainsTheTunnel() {
        assertThat(new BrowserLauncher()
                        .open(URL, Map.of("SSH_CONNECTION", "x", "DISPLAY", ":0"))
                        .orElseThrow())
                .contains("ssh -L 8323:127.0.0.1:8323");
    }

    @Test
    void handsTheUrlToTheUsersBrowserInAPrivateFile(@TempDir Path folder) throws Exception {
        Path program = Files.writeString(
                folder.resolve("browser"), "#!/bin/sh\necho \"$*\" >\"$0.new\"; mv \"$0.new\" \"$0.url\"\n");
        Map<String, String> environment = Map.of("BROWSER", program.toString());
        Path page;
        try (var browser = new BrowserLauncher()) {
            assertThat(browser.open(URL, environment).orElseThrow()).contains("cannot start");
            assertThat(program.toFile().setExecutable(true)).isTrue();
            assertThat(browser.open(URL, environment)).isEmpty();
            Path opened = folder.resolve("browser.url");
            while (!Files.exists(opened)) {
                Thread.sleep(10);
            }
            assertThat(opened).content().doesNotContain("token");
            page = Path.of(URI.create(Files.readString(opened).strip()));
            assertThat(page).content().contains("url=" + URL);
            assertThat(Files.getPosixFilePermissions(page)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
        assertThat(page).doesNotExist();
    }
}

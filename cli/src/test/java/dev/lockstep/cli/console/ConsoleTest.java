package dev.lockstep.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.Profile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ConsoleTest {
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private final Console console = new Console(InputStream.nullInputStream(), screen, screen, true);

    @Test
    void jsonKeepsOrderAndWritesIntegersInFull() {
        console.println(new Json()
                .put("z", BigInteger.TEN.pow(400))
                .put("name", "é\"\n")
                .put("box", null)
                .put("list", List.of(1, 0.5, Double.NaN, new Json().put("a", true))));
        assertThat(screen.toString(UTF_8))
                .isEqualTo("{\"z\":1" + "0".repeat(400)
                        + ",\"name\":\"é\\\"\\n\",\"box\":null,\"list\":[1,0.5,null,{\"a\":true}]}\n");
    }

    @Test
    void aResultWipesTheProgressLineFirst() {
        console.status("50%");
        console.println("done");
        assertThat(screen.toString(UTF_8)).isEqualTo("\r50%\r   \rdone\n");
    }

    @Test
    @Timeout(120)
    void aBarIsDrawnAndThenWiped() throws InterruptedException {
        var bar = new TerminalBar(console, "stepping", 0.25, 0);
        bar.show(0.5);
        while (!screen.toString(UTF_8).contains("50%")) {
            Thread.sleep(10);
        }
        bar.remove();
        assertThat(screen.toString(UTF_8))
                .contains("\rstepping")
                .endsWith(" \r")
                .doesNotContain("\n", "/1000");
    }

    @Test
    void aFullDiskIsNotMistakenForAClosedPipe() {
        var full = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        assertThatThrownBy(() -> new Console(InputStream.nullInputStream(), full, screen, false).println("x"))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("No space left");
    }

    @Test
    void aSignalIsDeferredOnlyWhileWorkIsWatched() {
        console.progress("over").close();
        assertThat(console.interruption().request()).isFalse();
    }

    @Test
    void aProfileIsATableOrAnObject() {
        var profile = new Profile();
        profile.add(Profile.Phase.KERNELS, Duration.ofMillis(1500));
        profile.add(Profile.Phase.COMPILE, Duration.ofMillis(500));
        ProfileReport.print(profile, console);
        assertThat(screen.toString(UTF_8)).containsPattern("kernels +1\\.500 +75\\.0%");
        assertThat(ProfileReport.json(profile).toString()).contains("\"compile\":0.5,\"upload\":0.0,\"kernels\":1.5");
    }
}

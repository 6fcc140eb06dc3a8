package dev.lockstep.cli.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Invocation;
import dev.lockstep.cli.Main;
import dev.lockstep.cli.console.Console;
import dev.lockstep.viewer.client.ViewerClient;
import dev.lockstep.viewer.protocol.Message;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs {@code view} on loopback, and talks to it as its page would. */
@Timeout(120)
class ViewCommandTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--seed 4 | | Soup 4 | B3/S23:T1920,1080 | ",
                "--random 50x40 --rule HighLife --density 50% --seed 2 | | Soup 2 | B36/S23:T50,40 | ",
                "--rule B3/S23:P30,20 --seed 2 | | Soup 2 | B3/S23:P30,20 | ",
                "xq4_153 --engine hashlife | | xq4_153 | B3/S23 | 5",
                "--empty --rule B2/S34H:T9,9 | | Untitled | B2/S34H:T9,9 | 0",
                "src | | Untitled | B3/S23 | 0",
                "glider --library src | | glider | B3/S23 | 5",
                "- | 2o! | stdin | B3/S23 | 2",
                "fountain --count 100 --seed 6 | | fountain | seed 6 | 0",
                "--initial - --seed 6 | x,y,z,vx,vy,vz;1,2,3,0,0,0 | - | seed 6 | 1"
            })
    void printsALoopbackUrlAndServesUntilInterrupted(
            String arguments, String stdin, String name, String detail, String population) throws Exception {
        var out = new PipedInputStream();
        var err = new ByteArrayOutputStream();
        var in = new ByteArrayInputStream(
                String.valueOf(stdin).replace(';', '\n').getBytes(UTF_8));
        var console = new Console(in, new PipedOutputStream(out), err, false);
        String[] line = ("view --port 0 --no-open --paused --device cpu " + arguments).split(" ", -1);
        var code = CompletableFuture.supplyAsync(() -> Main.run(console, line), task -> new Thread(task).start());
        String url = new BufferedReader(new InputStreamReader(out, UTF_8)).readLine();
        assertThat(url).matches("http://127\\.0\\.0\\.1:\\d+/\\?token=\\w+");
        try (var client = new ViewerClient(URI.create(url), (_, _) -> {})) {
            Message status = client.command(Message.of("reset"));
            assertThat(status.text("name")).isEqualTo(name);
            assertThat(status.text("detail")).isEqualTo(detail);
            if (population != null) {
                assertThat(client.command(Message.of("measure")).text("population"))
                        .isEqualTo(population);
            }
        } finally {
            console.interruption().request();
        }
        assertThat(code.get()).isEqualTo(130);
        assertThat(err.toString(UTF_8)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "no-such-thing | 2 | neither a file nor a built-in",
                "glider --random 9x9 | 2 | either a PATTERN",
                "glider --count 9 | 2 | --count goes with a scene",
                "fountain --rule B3/S23 | 2 | --rule goes with Life",
                "fountain --dt 0 | 2 | dt",
                "--port 65536 | 2 | --port must be",
                "--rule B9 | 2 | B9",
                "--device gpu:999 | 3 | lockstep: "
            })
    void refusesInOneLineBeforeItListens(String arguments, int code, String cause) {
        Invocation run = Invocation.of(("view --no-open --port 0 " + arguments).split(" ", -1));
        assertThat(run.code()).isEqualTo(code);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).hasLineCount(1).contains(cause);
    }

    @Test
    void namesAPortThatIsTaken() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String port = String.valueOf(taken.getLocalPort());
            Invocation run = Invocation.of("view", "block", "--no-open", "--port", port);
            assertThat(run.code()).isEqualTo(2);
            assertThat(run.err()).hasLineCount(1).contains("port " + port, "in use");
        }
    }
}

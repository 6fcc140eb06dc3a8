package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.Json;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.life.RuleException;
import dev.lockstep.runtime.UnavailableException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

class MainTest {
    @Command(name = "probe")
    static final class Probe implements Callable<Integer> {
        private final Console console;

        @Mixin
        RunOptions options;

        @Option(names = "--interrupt")
        boolean interrupt;

        Probe(Console console) {
            this.console = console;
        }

        @Override
        public Integer call() {
            try (var progress = console.progress("probing")) {
                boolean deferred = interrupt && console.interruption().request();
                console.println(new Json()
                        .put("device", options.device().toString())
                        .put("seed", options.reportedSeed())
                        .put("bits", options.seed())
                        .put("stopped", deferred && progress.cancelled()));
            }
            return 0;
        }
    }

    private static Invocation probe(String... args) {
        return Invocation.capture("", console -> Main.run(Probe.class, console, args));
    }

    @Test
    void printsItsVersion() {
        assertThat(Invocation.of("--version").out()).matches("lockstep [0-9]+\\.[0-9]+\\.[0-9]+\\S*\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lief", "--bogus", "--debugg"})
    void badUsageIsOneLineThatPointsToHelp(String argument) {
        Invocation run = Invocation.of(argument);
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("lockstep: ").contains("--help").hasLineCount(1);
    }

    static Stream<Arguments> failures() {
        return Stream.of(
                arguments(new RuleException("B9 is wrong"), 2, "B9 is wrong"),
                arguments(new UsageException("pick one"), 2, "pick one"),
                arguments(new UncheckedIOException(new NoSuchFileException("é.rle")), 2, "é.rle: no such file"),
                arguments(new IOException("a.rle:3:\n bad"), 2, "a.rle:3: bad"),
                arguments(new UnavailableException("no GPU"), 3, "no GPU"),
                arguments(new OutOfMemoryError("Java heap space"), 3, "out of memory"),
                arguments(new IllegalArgumentException("oops"), 1, "internal error"));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void failuresGetTheirCodeAndATraceOnlyOnRequest(Throwable failure, int code, String message) {
        Invocation plain = Invocation.capture("", console -> Failures.report(failure, console, false));
        assertThat(plain.code()).isEqualTo(code);
        assertThat(plain.err()).startsWith("lockstep: " + message).hasLineCount(1);
        Invocation debug = Invocation.capture("", console -> Failures.report(failure, console, true));
        assertThat(debug.err()).contains("\tat ");
    }

    @Test
    void aClosedPipeEndsTheCommandQuietly() throws IOException {
        Pipe pipe = Pipe.open();
        pipe.source().close();
        var err = new ByteArrayOutputStream();
        try (var out = Channels.newOutputStream(pipe.sink())) {
            assertThat(Main.run(Probe.class, new Console(InputStream.nullInputStream(), out, err, false)))
                    .isZero();
        }
        assertThat(err.size()).isZero();
    }

    @Test
    void anInterruptedCommandFinishesAndExits130() {
        Invocation run = probe("--interrupt");
        assertThat(run.code()).isEqualTo(130);
        assertThat(run.out()).contains("\"stopped\":true");
    }

    @Test
    void seedsTakeAll64Bits() {
        assertThat(probe("--device", "GPU:1", "--seed", "18446744073709551615").out())
                .startsWith("{\"device\":\"gpu:1\",\"seed\":18446744073709551615,\"bits\":-1,");
        assertThat(probe("--seed", "-1").out()).contains("\"seed\":-1,\"bits\":-1,");
    }

    @Test
    void aSeedThatWasNotGivenIsDrawnOnce() {
        assertThat(probe().out())
                .containsPattern("\"seed\":([0-9]+),\"bits\":\\1,")
                .isNotEqualTo(probe().out());
    }

    @ParameterizedTest
    @ValueSource(strings = {"--device=tpu", "--threads=0", "--threads=1e9", "--seed=2^64", "--seed=x"})
    void badValuesNameTheirOption(String argument) {
        Invocation run = probe(argument);
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains(argument.split("=", 2)).doesNotContain("Exception");
    }
}

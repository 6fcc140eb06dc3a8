package dev.lockstep.cli.completion;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Invocation;
import dev.lockstep.runtime.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests completion by typing into real shells, on a terminal that util-linux's {@code script} provides. */
@EnabledOnOs(OS.LINUX)
class CompletionTest {
    /** What is typed, and the arguments that the command then gets. */
    private record Line(String keys, String arguments) {}

    private static final List<Line> LINES = List.of(
            new Line("li\tru\taco\t--gen\t5", "life,run,acorn,--generations,5"),
            new Line("--debug life run --engine ha\t--device c\t", "--debug,life,run,--engine,hashlife,--device,cpu"),
            new Line("life run --engine sp\t", "life,run,--engine,sparse"),
            new Line("life run --rule B3/S23:T8,8 my\t", "life,run,--rule,B3/S23:T8,8,my ship.rle"),
            new Line("life run my\\ s\t-o lif\tin\t", "life,run,my ship.rle,-o,life/inner.mc"),
            new Line("life convert acorn gl\t", "life,convert,acorn,glide.rle"),
            new Line("particles run sce\t", "particles,run,scene.toml"),
            new Line("life census --root k --symmetry D8_4 --sou\t", "life,census,--root,k,--symmetry,D8_4,--soups"),
            new Line("life census sh\tbo\t", "life,census,show,book.csv"),
            new Line("view fir\t--no-o\t", "view,fireworks,--no-open"),
            new Line("particles run ball\t--layout f\t", "particles,run,ball-pit,--layout,float4"),
            new Line("rng stream --generator ph\t--format r\t", "rng,stream,--generator,philox,--format,raw"),
            new Line("price bo\t--product berm\t--type p\t", "price,book.csv,--product,bermudan,--type,put"),
            new Line("spark --ma\tlocal l\tc\t--sou\t", "spark,--master,local,life,census,--soups"),
            new Line("bench tr\t", "bench,transfer"));

    @ParameterizedTest
    @CsvSource({"bash, --norc, true", "zsh, -f, autoload compinit && compinit -u -D"})
    void tabCompletesCommandsFlagsValuesAndFiles(String shell, String plain, String setUp, @TempDir Path folder)
            throws IOException, InterruptedException {
        Files.createFile(folder.resolve("my ship.rle"));
        Files.createFile(folder.resolve("book.csv"));
        Files.createFile(folder.resolve("glide.rle"));
        Files.createFile(folder.resolve("scene.toml"));
        Files.createFile(Files.createDirectory(folder.resolve("life")).resolve("inner.mc"));
        Files.writeString(
                folder.resolve("completion"), Invocation.of("completion", shell).out());
        Path keys = Files.writeString(
                folder.resolve("keys"),
                setUp + "; . ./completion; lockstep() { local IFS=,; echo \"$*\" >>ran; }\n"
                        + LINES.stream()
                                .map(line -> "lockstep " + line.keys() + "\n")
                                .collect(joining())
                        + "exit\n");
        Path screen = folder.resolve("screen");
        String command = Needs.program(shell) + " " + plain + " -i";
        var builder = new ProcessBuilder(Needs.program("script").toString(), "-qc", command, "/dev/null")
                .directory(folder.toFile())
                .redirectInput(keys.toFile())
                .redirectErrorStream(true)
                .redirectOutput(screen.toFile());
        builder.environment().put("HOME", folder.toString());
        builder.environment().put("TERM", "xterm");
        Process terminal = builder.start();
        try {
            assertThat(terminal.waitFor(1, TimeUnit.MINUTES)).isTrue();
        } finally {
            terminal.destroyForcibly();
        }
        assertThat(Files.readAllLines(folder.resolve("ran")))
                .as(Files.readString(screen))
                .containsExactlyElementsOf(LINES.stream().map(Line::arguments).toList());
    }
}

package dev.lockstep.cli.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Invocation;
import dev.lockstep.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Runs commands in processes of their own, since a process looks for its driver, its GPU and its compiler once. */
record ChildProcess(Path folder, Map<String, String> environment) {
    /** One for each workload that {@code auto} can send to a GPU, and just large enough for that. */
    private static final List<String> WORTH_A_GPU = List.of(
            "life run --random 8192x8192 -g 500",
            "life run --random 2500x2500 --rule B3/S23:T0,0 --engine sparse -g 5000",
            "life census --soups 10000",
            "price --product european --type call --spot 100 --strike 100 --rate 0.05 --volatility 0.2 --maturity 1 --paths 4e8",
            "particles run orbits --count 200000 --steps 2000");

    Invocation run(String... arguments) throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        Path out = Files.createTempFile(folder, "out", "");
        Path err = Files.createTempFile(folder, "err", "");
        var builder = new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES))
                    .as("%s ends", List.of(arguments))
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Invocation(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    /** With {@code --device gpu}, every workload exits with 3 and one line, which has the cause and the remedy. */
    void assertEveryWorkloadIsRefused(String cause) throws Exception {
        var tasks = new ArrayList<Callable<Invocation>>();
        for (Workload workload : Workload.values()) {
            tasks.add(() -> run(workload.arguments("gpu", folder.resolve(workload + ".png"))));
        }
        assertThat(Workload.together(Executors.newFixedThreadPool(4), tasks))
                .allSatisfy(run -> assertIsRefusal(run, cause));
    }

    static void assertIsRefusal(Invocation run, String cause) {
        assertThat(run.code()).as(run.err()).isEqualTo(3);
        assertThat(run.err()).hasLineCount(1).contains(cause, "--device cpu");
    }

    /** With {@code auto}, large jobs run on the CPU, and say why. */
    void assertLargeJobsFallBack(String cause) throws Exception {
        var tasks = new ArrayList<Callable<Invocation>>();
        for (String line : WORTH_A_GPU) {
            tasks.add(() -> run((line + " --seed 7 --threads 1").split(" ", -1)));
        }
        assertThat(Workload.together(Executors.newCachedThreadPool(), tasks)).allSatisfy(run -> {
            assertThat(run.code()).as(run.err()).isZero();
            assertThat(run.out() + run.err())
                    .containsPattern("\\bcpu(:| \\().*" + Pattern.quote(cause))
                    .doesNotContain("\tat ");
        });
    }
}

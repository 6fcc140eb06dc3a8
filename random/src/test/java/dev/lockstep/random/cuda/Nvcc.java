package dev.lockstep.random.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Needs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Builds a CUDA program with nvcc, as a user would, and runs it. */
final class Nvcc {
    private Nvcc() {}

    /** Returns what the program printed. A warning from the compiler is a failure. */
    static String buildAndRun(Path folder, String file, String... options) throws IOException, InterruptedException {
        var command = new ArrayList<>(
                List.of(Needs.program("nvcc").toString(), "-arch=native", "-Werror=all-warnings", file, "-o", "main"));
        command.addAll(List.of(options));
        run(folder, command);
        return run(folder, List.of(folder.resolve("main").toString()));
    }

    private static String run(Path folder, List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = process.inputReader().readAllAsString();
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}

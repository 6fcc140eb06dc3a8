package dev.lockstep.cli.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Invocation;
import dev.lockstep.runtime.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a user sees where the driver, the GPU, the compiler or pinned memory is missing. */
class MissingPartsTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @EnumSource
    void aGpuThatIsNotThereIsRefusedOnAnyMachine(Workload workload) {
        ChildProcess.assertIsRefusal(workload.attempt("gpu:999").run(), "driver");
    }

    @Test
    @Tag("gpu")
    void withNoGpuVisible() throws Exception {
        check(Map.of("CUDA_VISIBLE_DEVICES", ""), "CUDA_VISIBLE_DEVICES");
    }

    @Test
    @Tag("gpu")
    void withNoCompiler() throws Exception {
        check(Map.of("LOCKSTEP_NVRTC", folder.toString()), "no NVRTC");
    }

    @ParameterizedTest
    @EnumSource(names = {"DENSE_PICTURE", "TILES_PICTURE", "CENSUS", "SPARKS", "BALLS_PICTURE"})
    @Tag("gpu")
    void withNoPinnedMemoryTheGpuGivesTheCpusResult(Workload workload) throws Exception {
        Needs.gpu();
        Path picture = folder.resolve("picture.png");
        Invocation run = new ChildProcess(folder, Map.of("JAVA_TOOL_OPTIONS", "-Dlockstep.gpu.pageable=true"))
                .run(workload.arguments("gpu", picture));
        assertThat(run.code()).as(run.err()).isZero();
        assertThat(Files.exists(picture) ? Arrays.toString(Files.readAllBytes(picture)) : Workload.resultIn(run.out()))
                .isEqualTo(workload.result("cpu"));
    }

    private void check(Map<String, String> environment, String cause) throws Exception {
        Needs.gpu();
        var child = new ChildProcess(folder, environment);
        child.assertEveryWorkloadIsRefused(cause);
        child.assertLargeJobsFallBack(cause);
    }
}

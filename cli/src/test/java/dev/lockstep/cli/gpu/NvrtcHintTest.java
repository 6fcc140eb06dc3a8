package dev.lockstep.cli.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lockstep.cli.Invocation;
import dev.lockstep.runtime.FakeDriver;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where only NVRTC keeps a job off the GPU, the command line says once how to get it. These run on the fake driver. */
class NvrtcHintTest {
    private static final String HINT = "run 'lockstep doctor --fetch-nvrtc'";

    /** This is just large enough for {@code auto} to want a GPU. */
    private static final String LARGE_JOB = "life run --random 8192x8192 -g 500 --seed 7 --json";

    @TempDir
    private static Path folder;

    @BeforeAll
    static void buildTheFakeDriver() throws Exception {
        FakeDriver.build(folder);
    }

    private static Invocation run(String line, Map<String, String> environment) throws Exception {
        var all = new HashMap<>(environment);
        all.put("LD_LIBRARY_PATH", folder.toString());
        return new ChildProcess(folder, all).run(line.split(" ", -1));
    }

    @Test
    void aJobThatFindsNoCompilerRunsOnTheCpuAndGivesTheHint() throws Exception {
        var hidden = new HashMap<String, String>();
        List.of(
                        "LOCKSTEP_NVRTC",
                        "CUDA_HOME",
                        "CUDA_PATH",
                        "CONDA_PREFIX",
                        "MAMBA_ROOT_PREFIX",
                        "PYTHONPATH",
                        "VIRTUAL_ENV")
                .forEach(variable -> hidden.put(variable, ""));
        List.of("LOCKSTEP_CACHE", "HOME", "PATH")
                .forEach(variable ->
                        hidden.put(variable, folder.resolve("empty/bin").toString()));
        assumeTrue(run("doctor", hidden).out().contains("was not found"), "needs a machine with no CUDA toolkit");

        Invocation run = run(LARGE_JOB, hidden);
        assertThat(run.code()).as(run.err()).isZero();
        assertThat(run.out()).contains("\"device\":\"cpu\"", "was not found").doesNotContain(HINT);
        assertThat(run.err()).containsOnlyOnce(HINT);
        assertThat(run("life run acorn -g 9", hidden).err()).doesNotContain(HINT);
    }

    @Test
    void aCompilerThatDoesNotSuitTheDriverGivesTheHintOnce() throws Exception {
        Map<String, String> rejectsCode = Map.of("FAKE_CUDA", "cuModuleLoadData 218");
        Invocation fallback = run(LARGE_JOB, rejectsCode);
        assertThat(fallback.code()).as(fallback.err()).isZero();
        assertThat(fallback.err()).containsOnlyOnce(HINT);

        Invocation refused = run(LARGE_JOB + " --device gpu", rejectsCode);
        assertThat(refused.code()).isEqualTo(3);
        assertThat(refused.err()).containsOnlyOnce(HINT);
    }

    @Test
    void anotherFailureOfTheGpuGivesNoHint() throws Exception {
        Invocation run = run(LARGE_JOB, Map.of("FAKE_CUDA", "cuMemAlloc_v2 2"));
        assertThat(run.out()).contains("out of memory");
        assertThat(run.err()).doesNotContain(HINT);
    }
}

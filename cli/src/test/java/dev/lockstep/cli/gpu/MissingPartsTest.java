package dev.lockstep.cli.gpu;

import dev.lockstep.runtime.Needs;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a user sees where the driver, the card or the compiler is missing. */
class MissingPartsTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @EnumSource
    void aCardThatIsNotThereIsRefusedOnAnyMachine(Workload workload) {
        Child.assertIsRefusal(workload.attempt("gpu:999").run(), "driver");
    }

    @Test
    @Tag("gpu")
    void withNoCardVisible() throws Exception {
        check(Map.of("CUDA_VISIBLE_DEVICES", ""), "CUDA_VISIBLE_DEVICES");
    }

    @Test
    @Tag("gpu")
    void withNoCompiler() throws Exception {
        check(Map.of("LOCKSTEP_NVRTC", folder.toString()), "no NVRTC");
    }

    private void check(Map<String, String> environment, String cause) throws Exception {
        Needs.gpu();
        var child = new Child(folder, environment);
        child.assertEveryWorkloadIsRefused(cause);
        child.assertLargeJobsFallBack(cause);
    }
}

package dev.lockstep.cli.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Needs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a very small job on every GPU engine, so that compute-sanitizer can check them all quickly. */
@Tag("gpu")
@Tag("sanitizer")
class WorkloadsTest {
    @ParameterizedTest
    @EnumSource
    void aGpuGivesTheCpusResult(Workload workload) {
        Needs.gpu();
        assertThat(workload.result("gpu")).isEqualTo(workload.result("cpu"));
    }
}

package dev.lockstep.cli.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Needs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The shortest way through every engine, for a sanitizer. */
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

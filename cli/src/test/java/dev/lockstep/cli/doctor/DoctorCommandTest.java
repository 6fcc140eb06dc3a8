package dev.lockstep.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Invocation;
import dev.lockstep.runtime.Needs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DoctorCommandTest {
    @Test
    void reportsEverySubjectAndGivesEachLackARemedy() {
        Invocation run = Invocation.of("doctor");
        assertThat(run.code()).isZero();
        assertThat(run.out().lines().filter(line -> !line.startsWith(" ")).map(line -> line.split(" +", 3)[1]))
                .containsSubsequence(
                        "java", "vectors", "cores", "memory", "driver", "gpus", "nvrtc", "cache", "bgolly");
        assertThat(run.out().lines().filter(line -> line.contains("remedy: ")).count())
                .isEqualTo(
                        run.out().lines().filter(line -> line.startsWith("no ")).count());
    }

    @Test
    void jsonHasTheSameFieldsForEverySubjectAndThenItsFacts() {
        assertThat(Invocation.of("doctor", "--json").out())
                .containsPattern("\\{\"java\":\\{\"ok\":true,\"detail\":\"[^\"]+\",\"remedy\":null,\"version\":")
                .contains("\"devices\":[");
    }

    @Test
    void jsonIsOneLineThatNamesAWorkingCompiler() {
        String file = Needs.nvrtc().file().getFileName().toString();
        assertThat(Invocation.of("doctor", "--json").out()).hasLineCount(1).contains("\"nvrtc\":{\"ok\":true,", file);
    }

    @Test
    @Tag("gpu")
    void namesTheGpu() {
        String name = Needs.gpu().name();
        assertThat(Invocation.of("doctor").out()).contains("ok  driver", "gpu:0 " + name, "ok  nvrtc");
    }
}

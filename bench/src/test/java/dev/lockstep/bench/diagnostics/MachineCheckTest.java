package dev.lockstep.bench.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import org.junit.jupiter.api.Test;

class MachineCheckTest {
    private final MachineCheck check = new MachineCheck(Remedy::name);

    @Test
    void splitsAFailureIntoCauseAndRemediesInTheCallersWords() {
        var failure = new UnavailableException("no driver (libcuda.so.1)", "install one", Remedy.USE_CPU);
        assertThat(check.failure("driver", failure))
                .isEqualTo(Finding.problem("driver", "no driver (libcuda.so.1)", "install one, or USE_CPU"));
    }

    @Test
    void aFailureThatGivesNoAdviceStillGetsARemedy() {
        Finding finding = check.failure("driver", new UnavailableException("it is too old"));
        assertThat(finding.isOk()).isFalse();
        assertThat(finding.remedy()).contains("nvidia-smi");
    }
}

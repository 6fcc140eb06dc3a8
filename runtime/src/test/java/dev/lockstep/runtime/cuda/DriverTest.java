package dev.lockstep.runtime.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.UnavailableException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Statuses that no test can provoke. Their numbers are those of {@code cuda.h}. */
class DriverTest {
    @ParameterizedTest
    @CsvSource({
        "cuMemAlloc_v2, 2, the GPU is out of memory",
        "cuMemAllocHost_v2, 2, the host has too little memory",
        "cuDevicePrimaryCtxRetain, 46, reserved by another program",
        "cuDevicePrimaryCtxRetain, 999, compute mode",
        "cuModuleLoadData, 221, --fetch-nvrtc",
        "cuModuleLoadData, 223, --fetch-nvrtc",
        "cuStreamSynchronize, 702, watchdog"
    })
    void whatAUserCanMendNamesItsCauseAndTheCpu(String function, int status, String cause) {
        assertThat(Driver.failure(function, status, "NAME"))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContainingAll(cause, function + " failed with NAME", "--device cpu");
    }

    @Test
    void aKernelsFaultIsOurOwnBug() {
        assertThat(Driver.failure("cuStreamSynchronize", 700, "NAME")).isInstanceOf(CudaException.class);
    }
}

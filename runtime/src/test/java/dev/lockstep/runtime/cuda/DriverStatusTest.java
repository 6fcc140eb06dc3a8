package dev.lockstep.runtime.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Statuses that no test can provoke. Their numbers are those of {@code cuda.h}. */
class DriverStatusTest {
    @ParameterizedTest
    @CsvSource({
        "cuMemAlloc_v2, 2, the GPU is out of memory",
        "cuMemAllocHost_v2, 2, the host has too little memory",
        "cuDevicePrimaryCtxRetain, 46, reserved by another program",
        "cuDevicePrimaryCtxRetain, 999, compute mode",
        "cuMemAllocHost_v2, 801, the host has too little memory",
        "cuDeviceGetAttribute, 1, cannot be opened",
        "cuMemAlloc_v2, 999, nvidia-smi",
        "cuLaunchKernel, 701, too few registers",
        "cuStreamSynchronize, 214, nvidia-smi",
        "cuModuleGetFunction, 209, install NVRTC",
        "cuModuleLoadData, 218, install NVRTC",
        "cuModuleLoadData, 300, install NVRTC",
        "cuModuleLoadData, 221, install NVRTC",
        "cuModuleLoadData, 223, install NVRTC",
        "cuStreamSynchronize, 702, watchdog"
    })
    void aFailureThatAUserCanFixNamesItsCauseAndTheCpu(String function, int status, String cause) {
        assertThat(DriverStatus.failure(function, status, "NAME"))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContainingAll(cause, function + " failed with NAME", Remedy.USE_CPU.advice());
    }

    @Test
    void aKernelsFaultIsOurOwnBug() {
        assertThat(DriverStatus.failure("cuStreamSynchronize", 700, "NAME")).isInstanceOf(CudaException.class);
    }
}

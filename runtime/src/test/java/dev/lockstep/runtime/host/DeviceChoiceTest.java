package dev.lockstep.runtime.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.UnavailableException;
import org.junit.jupiter.api.Test;

class DeviceChoiceTest {
    private final UnavailableException full = new UnavailableException("the GPU is full");

    private Integer refuse(Device.Gpu gpu) {
        throw full;
    }

    @Test
    void theCpuThatWasAskedForIsKeptWhateverTheJob() {
        var choice = new DeviceChoice(Device.CPU);
        assertThat(choice.startGpu(true, Device.Gpu::index)).isEmpty();
        assertThat(choice.device()).isEqualTo(Device.CPU);
        assertThat(choice.reason()).isEqualTo("as asked");
    }

    @Test
    void aGpuThatWasAskedForIsStartedOnceAndNeverGivenUp() {
        var choice = new DeviceChoice(new Device.Gpu(3));
        assertThat(choice.startGpu(false, Device.Gpu::index)).contains(3);
        assertThat(choice.startGpu(true, Device.Gpu::index)).isEmpty();
        assertThatThrownBy(() -> choice.fallBackToCpu(full)).isSameAs(full);
        assertThat(choice.device()).isEqualTo(new Device.Gpu(3));
        assertThatThrownBy(() -> new DeviceChoice(Device.GPU).startGpu(false, this::refuse))
                .isSameAs(full);
    }

    @Test
    void autoMovesToTheFirstGpuWhenTheJobIsWorthItAndBackWhenThatFails() {
        var choice = new DeviceChoice(Device.AUTO);
        assertThat(choice.startGpu(false, Device.Gpu::index)).isEmpty();
        assertThat(choice.reason()).contains("too small");
        assertThat(choice.startGpu(true, Device.Gpu::index)).contains(0);
        assertThat(choice.device()).isEqualTo(Device.GPU);
        assertThat(choice.reason()).contains("large enough");
        choice.fallBackToCpu(full);
        assertThat(choice.device()).isEqualTo(Device.CPU);
        assertThat(choice.reason()).isEqualTo("the GPU is full");
    }

    @Test
    void autoDoesNotTryAgainAGpuThatWouldNotStart() {
        var choice = new DeviceChoice(Device.AUTO);
        assertThat(choice.startGpu(true, this::refuse)).isEmpty();
        assertThat(choice.startGpu(true, Device.Gpu::index)).isEmpty();
        assertThat(choice.device()).isEqualTo(Device.CPU);
        assertThat(choice.reason()).isEqualTo("the GPU is full");
    }
}

package dev.lockstep.spark.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackendPoolTest {
    private static final int BROKEN_GPU = 7;

    private final List<Device> opened = new ArrayList<>();
    private final List<Device> closed = new ArrayList<>();
    private final BackendPool<Device> pool = new BackendPool<>(closed::add);

    private Device open(Device device) {
        if (device.equals(new Device.Gpu(BROKEN_GPU))) {
            throw new UnavailableException("no driver");
        }
        opened.add(device);
        return device;
    }

    private TaskOutcome.Success<byte[]> run(String requested, String assigned, Function<Device, byte[]> task) {
        var resources = new TaskResources(1, Optional.ofNullable(assigned), Monitor.NONE);
        return pool.run("settings", Device.parse(requested), resources, this::open, 10, task);
    }

    private TaskOutcome.Success<byte[]> run(String requested, String assigned) {
        return run(requested, assigned, _ -> new byte[0]);
    }

    @ParameterizedTest
    @CsvSource({
        "auto, , cpu, no GPU was assigned",
        "auto, 2, gpu:2, ''",
        "auto, 7, cpu, 'an assigned GPU could not be used: no driver'",
        "auto, MIG-1f, cpu, 'an assigned GPU could not be used: Spark assigned the GPU ''MIG-1f'''",
        "cpu, 2, cpu, ''",
        "gpu, 2, gpu:2, ''",
        "gpu:1, , gpu:1, ''"
    })
    void aTaskUsesTheGpuThatItIsAssigned(String requested, String assigned, String used, String cpuReason) {
        TaskStatistics statistics = run(requested, assigned).statistics();
        assertThat(opened).containsExactly(Device.parse(used));
        assertThat(statistics.gpuWork()).isEqualTo(used.equals("cpu") ? 0 : 10);
        assertThat(statistics.cpuReason()).startsWith(cpuReason).matches(text -> text.isEmpty() == cpuReason.isEmpty());
    }

    @Test
    void aTaskWhoseGpuFailsFallsBackToTheCpu() {
        Function<Device, byte[]> task = device -> {
            if (device instanceof Device.Gpu) {
                throw new UnavailableException("the GPU is full");
            }
            return new byte[] {42};
        };
        assertThat(run("auto", "0", task).result()).containsExactly(42);
        assertThat(run("auto", "0", task).statistics().cpuReason()).endsWith("the GPU is full");
        assertThat(opened).containsExactly(Device.GPU, Device.CPU);
        assertThat(closed).containsExactly(Device.GPU);
    }

    @Test
    void aGpuThatWasAskedForIsNeverReplaced() {
        assertThatThrownBy(() -> run("gpu", "7")).isInstanceOf(UnavailableException.class);
        assertThat(opened).isEmpty();
    }

    @Test
    void aBackendIsReusedButServesOneTaskAtATime() {
        run("auto", "0");
        run("auto", "0");
        assertThat(opened).hasSize(1);
        run("auto", "0", _ -> run("auto", "0").result());
        run("auto", "1");
        assertThat(opened).containsExactly(Device.GPU, Device.GPU, new Device.Gpu(1));
        assertThat(closed).isEmpty();
    }

    @Test
    void aBackendThatFailedIsClosedAndNotUsedAgain() {
        assertThatThrownBy(() -> run("cpu", null, _ -> {
                    throw new IllegalStateException("broken");
                }))
                .hasMessage("broken");
        run("cpu", null);
        assertThat(closed).hasSize(1);
        assertThat(opened).hasSize(2);
    }

    @Test
    void aKilledTaskHasNoResult() {
        assertThatThrownBy(() -> pool.run("", Device.CPU, FakeCluster.KILLED, this::open, 1, _ -> new byte[0]))
                .isInstanceOf(CancellationException.class);
    }
}

package dev.lockstep.spark.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolboxTest {
    private static final int BROKEN_CARD = 7;

    private final List<Device> opened = new ArrayList<>();
    private final List<Device> closed = new ArrayList<>();
    private final Toolbox<Device> box = new Toolbox<>(closed::add);

    private Device open(Device device) {
        if (device.equals(new Device.Gpu(BROKEN_CARD))) {
            throw new UnavailableException("no driver");
        }
        opened.add(device);
        return device;
    }

    private Report use(String asked, String assigned, Function<Device, byte[]> work) {
        var slot = new Slot(1, Optional.ofNullable(assigned), Monitor.NONE);
        return box.use("settings", Device.parse(asked), slot, this::open, 10, work);
    }

    private Report use(String asked, String assigned) {
        return use(asked, assigned, _ -> new byte[0]);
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
    void aTaskTakesTheCardThatItIsAssigned(String asked, String assigned, String used, String why) {
        Effort effort = use(asked, assigned).effort();
        assertThat(opened).containsExactly(Device.parse(used));
        assertThat(effort.onGpus()).isEqualTo(used.equals("cpu") ? 0 : 10);
        assertThat(effort.whyCpu()).startsWith(why).matches(text -> text.isEmpty() == why.isEmpty());
    }

    @Test
    void aCardThatFailsInMidTaskIsGivenUpForTheCpu() {
        Function<Device, byte[]> work = device -> {
            if (device instanceof Device.Gpu) {
                throw new UnavailableException("the card is full");
            }
            return new byte[] {42};
        };
        assertThat(use("auto", "0", work).result()).containsExactly(42);
        assertThat(use("auto", "0", work).effort().whyCpu()).endsWith("the card is full");
        assertThat(opened).containsExactly(Device.GPU, Device.CPU);
        assertThat(closed).containsExactly(Device.GPU);
    }

    @Test
    void aGpuThatWasAskedForIsNeverReplaced() {
        assertThatThrownBy(() -> use("gpu", "7")).isInstanceOf(UnavailableException.class);
        assertThat(opened).isEmpty();
    }

    @Test
    void anEngineServesTaskAfterTaskButOneAtATime() {
        use("auto", "0");
        use("auto", "0");
        assertThat(opened).hasSize(1);
        use("auto", "0", _ -> use("auto", "0").result());
        use("auto", "1");
        assertThat(opened).containsExactly(Device.GPU, Device.GPU, new Device.Gpu(1));
        assertThat(closed).isEmpty();
    }

    @Test
    void anEngineThatFailedIsClosedAndNotUsedAgain() {
        assertThatThrownBy(() -> use("cpu", null, _ -> {
                    throw new IllegalStateException("broken");
                }))
                .hasMessage("broken");
        use("cpu", null);
        assertThat(closed).hasSize(1);
        assertThat(opened).hasSize(2);
    }

    @Test
    void aKilledTaskHasNoResult() {
        assertThatThrownBy(() -> box.use("", Device.CPU, Slots.KILLED, this::open, 1, _ -> new byte[0]))
                .isInstanceOf(CancellationException.class);
    }

    /** Its piece says how it ends. */
    private record Scripted() implements Work {
        @Override
        public Report run(byte[] piece, Slot slot) {
            return switch (piece[0]) {
                case 0 -> new Report(piece, Effort.NONE);
                case 1 -> throw new UnavailableException("no card");
                default -> throw new MismatchException("soup 5 differs");
            };
        }

        @Override
        public byte[] merge(byte[] one, byte[] other) {
            return one;
        }
    }

    @Test
    void aDifferenceReachesTheDriverWhateverItIsMergedWith() {
        for (int seed = 0; seed < 10; seed++) {
            Report all = Slots.run(
                    new Scripted(),
                    List.of(new byte[] {0}, new byte[] {1}, new byte[] {2}, new byte[] {0}),
                    List.of(Slots.CPU),
                    new SplittableRandom(seed));
            assertThatThrownBy(all::result)
                    .isInstanceOf(MismatchException.class)
                    .hasMessage("soup 5 differs");
        }
    }
}

package dev.lockstep.spark.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.FakeDriver;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Stream;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StickyErrorTest {
    private static final int ILLEGAL_ADDRESS = 700;

    @Test
    void anExecutorStopsUsingItsGpuAfterAStickyError(@TempDir Path folder) throws Exception {
        FakeDriver.run(Executor.class, folder);
    }

    /** Runs in a process with a fake CUDA driver. Its backend is a stream on the GPU, and empty on the CPU. */
    static final class Executor {
        private static final BackendPool<Optional<Stream>> POOL =
                new BackendPool<>(backend -> backend.ifPresent(Stream::close));

        private Executor() {}

        private static TaskStatistics task(String settings, Device requested) {
            return POOL.run(settings, requested, FakeCluster.GPU, Executor::open, 1, backend -> {
                        backend.ifPresent(Stream::synchronize);
                        return "done";
                    })
                    .statistics();
        }

        private static Optional<Stream> open(Device device) {
            return device instanceof Device.Gpu ? Optional.of(Gpu.get(0).newStream()) : Optional.empty();
        }

        public static void main(String[] arguments) {
            assertThat(task("first", Device.AUTO).gpuWork()).isOne();
            assertThat(task("warm", Device.AUTO).gpuWork()).isOne();
            FakeDriver.fail("cuStreamSynchronize", ILLEGAL_ADDRESS);
            for (String settings : new String[] {"first", "warm", "new"}) {
                TaskStatistics statistics = task(settings, Device.AUTO);
                assertThat(statistics.gpuWork()).isZero();
                assertThat(statistics.cpuReason()).contains("cuStreamSynchronize failed with status 700");
            }
            assertThatThrownBy(() -> task("new", Device.GPU)).isInstanceOf(UnavailableException.class);
        }
    }
}

package dev.lockstep.cli.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** These take all of the GPU's memory, so nothing else may be using it. */
@Tag("gpu")
@Tag("exclusive")
class FullGpuTest {
    private static final long MEGABYTE = 1 << 20;

    private static final long SMALLEST_PIECE = 256;

    /**
     * Allocates GPU memory until only {@code left} bytes are free, or as few more as the driver allows. To leave
     * nothing, it also fills the blocks from which the driver serves small buffers. Those count as used, though a whole
     * small scene may fit in one.
     */
    private static GpuResources allBut(Gpu gpu, long left) {
        var taken = new GpuResources();
        for (long piece = Long.highestOneBit(gpu.freeMemory()); piece >= MEGABYTE; piece /= 2) {
            try {
                while (gpu.freeMemory() - piece >= left) {
                    taken.own(gpu.allocate(piece));
                }
            } catch (UnavailableException notAllThatIsFreeCanBeHad) {
                // A smaller piece may still fit.
            }
        }
        for (long piece = MEGABYTE; left == 0 && piece >= SMALLEST_PIECE; piece /= 2) {
            try {
                while (true) {
                    taken.own(gpu.allocate(piece));
                }
            } catch (UnavailableException noMoreOfThisSize) {
                // A smaller piece may still fit.
            }
        }
        return taken;
    }

    @Test
    void aGpuThatAnotherProcessHasFilledIsRefusedOrPassedOver(@TempDir Path folder) throws Exception {
        var child = new ChildProcess(folder, Map.of());
        try (var _ = allBut(Needs.gpu(), 16 * MEGABYTE)) {
            child.assertEveryWorkloadIsRefused("out of memory");
            child.assertLargeJobsFallBack("out of memory");
        }
    }

    /** The steps are small enough for memory to run out at many places in an engine's start. */
    @Test
    void withLittleRoomEveryWorkloadIsRightOrRefusedAndLeavesNothingOpen() {
        Gpu gpu = Needs.gpu();
        var expected = new EnumMap<Workload, String>(Workload.class);
        var codes = new EnumMap<Workload, List<Integer>>(Workload.class);
        for (long left : new long[] {0, 4, 8, 12, 16, 18, 20, 22, 24, 28, 32, 48, 72, 128, 200, 256, 1024}) {
            for (Workload workload : Workload.values()) {
                expected.computeIfAbsent(workload, _ -> workload.result("cpu"));
                try (var _ = allBut(gpu, left * MEGABYTE)) {
                    long open = Gpu.openObjects();
                    Workload.Outcome outcome = workload.attempt("gpu");
                    codes.computeIfAbsent(workload, _ -> new ArrayList<>())
                            .add(outcome.run().code());
                    if (outcome.run().code() == 0) {
                        assertThat(outcome.result())
                                .as("%s in %d MiB", workload, left)
                                .isEqualTo(expected.get(workload));
                    } else {
                        ChildProcess.assertIsRefusal(outcome.run(), "GPU");
                    }
                    // A generator's tables last as long as the process.
                    if (workload != Workload.RANDOM) {
                        assertThat(Gpu.openObjects())
                                .as("%s in %d MiB", workload, left)
                                .isEqualTo(open);
                    }
                }
            }
        }
        assertThat(codes)
                .allSatisfy((workload, each) ->
                        assertThat(each).as("%s", workload).startsWith(3).endsWith(0));
    }
}

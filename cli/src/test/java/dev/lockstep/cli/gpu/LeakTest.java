package dev.lockstep.cli.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.GpuBuffer;
import dev.lockstep.runtime.GpuKernel;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.Gpu;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** It reads the GPU's free memory, so nothing else may be using the GPU. */
@Tag("gpu")
@Tag("exclusive")
class LeakTest {
    private static final int CYCLES = 1000;

    /** The driver keeps some pages for itself. A leak of 16 KiB a cycle in one workload would exceed this allowance. */
    private static final long DRIVERS_SHARE = 15 << 20;

    @Test
    void aThousandCyclesOfEveryEngineLeaveNothingBehind() throws Exception {
        Gpu gpu = Needs.gpu();
        // Kernels and a generator's tables last as long as the process.
        cycle(20);
        long open = Gpu.openObjects();
        long free = gpu.freeMemory();
        cycle(CYCLES);
        System.out.println("GPU memory kept after " + CYCLES + " cycles: " + (free - gpu.freeMemory()) + " bytes");
        assertThat(Gpu.openObjects()).isEqualTo(open);
        assertThat(gpu.freeMemory()).isGreaterThan(free - DRIVERS_SHARE);
    }

    /** Each workload has a thread. */
    private static void cycle(int times) throws Exception {
        var tasks = new ArrayList<Callable<Boolean>>();
        for (Workload workload : Workload.values()) {
            String expected = workload.result("cpu");
            tasks.add(() -> IntStream.range(0, times)
                    .allMatch(_ -> workload.result("gpu").equals(expected)));
        }
        tasks.add(() -> IntStream.range(0, times).allMatch(i -> throughAUsersKernel(i) == i));
        assertThat(Workload.together(Executors.newCachedThreadPool(), tasks)).containsOnly(true);
    }

    private static int throughAUsersKernel(int value) {
        String source = "extern \"C\" __global__ void put(int* out, int value) { *out = value; }";
        int[] back = new int[1];
        try (var out = GpuBuffer.allocate(Device.GPU, 1 << 20)) {
            GpuKernel.compile(Device.GPU, "put", source, Map.of()).launch(1, 1, out, value);
            out.read(0, MemorySegment.ofArray(back));
        }
        return back[0];
    }
}

package dev.lockstep.bench.transfer;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.bench.measure.RandomData;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Nvrtc;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChunkPipelineTest {
    @Test
    void theKernelCompilesForTheOldestGpuAndForHopper() {
        Nvrtc nvrtc = Needs.nvrtc();
        for (int architecture : List.of(nvrtc.architectures().getFirst(), 90)) {
            assertThat(nvrtc.compile(ScrambleKernel.SOURCE, architecture)).isNotEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 8})
    @Tag("gpu")
    @Tag("sanitizer")
    void everyWordIsBackWhenTheParentStreamIsDone(int streams) {
        Gpu gpu = Needs.gpu();
        long bytes = 1000L * ChunkPipeline.CHUNKS * Integer.BYTES;
        try (var parent = gpu.newStream();
                var host = gpu.allocatePinned(bytes);
                var buffer = gpu.allocate(bytes);
                var pipeline = new ChunkPipeline(gpu, streams)) {
            int[] expected = RandomData.fill(host.segment()).toArray(JAVA_INT);
            for (int i = 0; i < expected.length; i++) {
                for (int round = 0; round < 2 + 5; round++) {
                    expected[i] = (expected[i] ^ (expected[i] >>> 15)) * 0x9E3779B1;
                }
            }
            pipeline.run(parent, host.segment(), buffer, 2);
            pipeline.run(parent, host.segment(), buffer, 5);
            parent.synchronize();
            assertThat(host.segment().toArray(JAVA_INT)).isEqualTo(expected);
        }
    }

    @Test
    void everyKernelCompilesForDesktopGpus() {
        Needs.everyKernelCompiles(ScrambleKernel.class, _ -> List.of(ScrambleKernel.SOURCE));
    }
}

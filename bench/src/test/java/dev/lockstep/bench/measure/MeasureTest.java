package dev.lockstep.bench.measure;

import static dev.lockstep.bench.measure.Ceilings.GATES;
import static dev.lockstep.bench.measure.Ceilings.WORDS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Nvrtc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MeasureTest {
    @Test
    void takesTheMedianOfTheSamplesAfterTheFirst() {
        var samples = DoubleStream.of(1000, 9, 1, 2, 500, 3).iterator();
        assertThat(Stopwatch.median(0, 5, samples::nextDouble)).isEqualTo(3);
    }

    @Test
    void takesCuRandOnlyFromAToolkitThatTheCompilerCanRead(@TempDir Path headers) throws IOException {
        assertThat(CurandHeaders.suit(headers, 13_000)).isFalse();
        Files.writeString(headers.resolve("cuda_runtime_api.h"), "#define CUDART_VERSION  13000\n");
        assertThat(CurandHeaders.suit(headers, 13_000)).isTrue();
        assertThat(CurandHeaders.suit(headers, 13_020)).isTrue();
        assertThat(CurandHeaders.suit(headers, 12_090)).isFalse();
    }

    @Test
    void kernelsCompileForTheOldestGpuAndForHopper() {
        Nvrtc nvrtc = Needs.nvrtc();
        for (int architecture : List.of(nvrtc.architectures().getFirst(), 90)) {
            assertThat(nvrtc.compile(Ceilings.LOP3, architecture)).isNotEmpty();
            assertThat(nvrtc.compile(RandomData.SOURCE, architecture)).isNotEmpty();
        }
    }

    /** The JDK's SplittableRandom is SplitMix64, so it gives the noise that the gates start from. */
    @Test
    @Tag("gpu")
    @Tag("sanitizer")
    void theGateKernelRunsEveryGateThatItsRateCounts() {
        Gpu gpu = Needs.gpu();
        int threads = 2 * 32;
        int rounds = 3;
        var random = new SplittableRandom(0);
        int[] expected = IntStream.generate(() -> (int) random.nextLong())
                .limit((long) threads * WORDS)
                .toArray();
        for (int i = 0; i < threads; i++) {
            for (int gate = 0; gate < rounds * GATES; gate++) {
                expected[(gate % WORDS) * threads + i] ^=
                        expected[((gate + 1) % WORDS) * threads + i] | expected[((gate + 4) % WORDS) * threads + i];
            }
        }
        try (var stream = gpu.newStream();
                var words = gpu.allocate((long) expected.length * Integer.BYTES);
                var host = gpu.allocatePinned(words.bytes())) {
            RandomData.fill(gpu, stream, words, RandomData.ALL_BITS);
            gpu.kernel(Ceilings.LOP3, "lop3").launch(stream, 2, 32, words.address(), rounds);
            stream.download(words, 0, host.segment());
            stream.synchronize();
            assertThat(host.segment().toArray(JAVA_INT)).isEqualTo(expected);
        }
    }

    @Test
    void everyKernelCompilesForDesktopGpus() {
        Needs.everyKernelCompiles(Ceilings.class, _ -> List.of(Ceilings.LOP3, RandomData.SOURCE));
    }
}

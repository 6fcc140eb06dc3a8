package dev.lockstep.random;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.random.cuda.PhiloxHeader;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.KernelSource;
import java.lang.foreign.Arena;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class PhiloxTest {
    private static final String ANSWERS = "/philox-known-answers.txt";
    private static final int THREADS = 96;
    private static final KernelSource KERNEL =
            KernelSource.of("draw.cu", """
            #include "philox.cuh"
            extern "C" __global__ void draw(PhiloxBlock* out, unsigned long long key,
                                            unsigned a, unsigned b, unsigned c, unsigned d) {
                out[threadIdx.x] = philox(key, {{a, b, c, d}});
            }
            """).withHeader(PhiloxHeader.NAME, PhiloxHeader.text());

    @ParameterizedTest
    @CsvFileSource(resources = ANSWERS)
    void javaGivesTheKnownAnswers(String line) {
        int[] words = words(line);
        int[] out = new int[4];
        Philox.generate(key(words), words[0], words[1], words[2], words[3], out);
        assertThat(out).containsExactly(Arrays.copyOfRange(words, 6, 10));
    }

    @Test
    void theHeaderCompiles() {
        assertThat(Needs.nvrtc().compile(KERNEL, 90)).isNotEmpty();
    }

    @Tag("gpu")
    @Tag("sanitizer")
    @ParameterizedTest
    @CsvFileSource(resources = ANSWERS)
    void everyGpuThreadGivesTheKnownAnswers(String line) {
        Gpu gpu = Needs.gpu();
        int[] words = words(line);
        try (var arena = Arena.ofConfined();
                var stream = gpu.newStream();
                var out = gpu.allocate(THREADS * 16L)) {
            gpu.kernel(KERNEL, "draw")
                    .launch(stream, 1, THREADS, out.address(), key(words), words[0], words[1], words[2], words[3]);
            MemorySegment host = arena.allocate(JAVA_INT, THREADS * 4L);
            stream.download(out, 0, host);
            stream.synchronize();
            assertThat(host.elements(MemoryLayout.sequenceLayout(4, JAVA_INT)))
                    .hasSize(THREADS)
                    .allSatisfy(block ->
                            assertThat(block.toArray(JAVA_INT)).containsExactly(Arrays.copyOfRange(words, 6, 10)));
        }
    }

    private static int[] words(String line) {
        return Arrays.stream(line.split(" "))
                .mapToInt(word -> Integer.parseUnsignedInt(word, 16))
                .toArray();
    }

    private static long key(int[] words) {
        return (long) words[5] << 32 | Integer.toUnsignedLong(words[4]);
    }
}

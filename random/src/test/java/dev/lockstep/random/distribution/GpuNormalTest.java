package dev.lockstep.random.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.random.Generator;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.GpuBuffer;
import dev.lockstep.runtime.GpuKernel;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.KernelSource;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("gpu")
class GpuNormalTest {
    private static final int THREADS = 256;
    private static final int BLOCKS = 4096;

    private static GpuKernel kernel(String generator, String name) {
        Needs.gpu();
        String source = KernelSource.read(GpuNormalTest.class.getResourceAsStream("normals.cu"));
        return GpuKernel.compile(
                Device.GPU,
                name,
                source,
                Map.of("lockstep_random.cuh", Generator.of(generator).cudaHeader()));
    }

    /** {@code -Dlockstep.seeds=N} tries more seeds than one, to follow up a suspect p-value. */
    static Stream<Arguments> samples() {
        return Stream.of("warp1024", "warp2048", "warp4096")
                .flatMap(generator -> LongStream.rangeClosed(1, Integer.getInteger("lockstep.seeds", 1))
                        .mapToObj(seed -> Arguments.of(generator, seed)));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aHundredBillionNormalsFit(String generator, long seed) {
        GpuKernel tally = kernel(generator, "tally");
        double[] sums = new double[NormalSample.POWERS];
        long[] bins = new long[NormalSample.BINS];
        try (var onGpuSums = GpuBuffer.allocate(Device.GPU, 8L * sums.length);
                var onGpuBins = GpuBuffer.allocate(Device.GPU, 8L * bins.length)) {
            onGpuSums.write(0, MemorySegment.ofArray(sums));
            onGpuBins.write(0, MemorySegment.ofArray(bins));
            tally.launch(BLOCKS, THREADS, onGpuSums, onGpuBins, seed, 95_368);
            onGpuSums.read(0, MemorySegment.ofArray(sums));
            onGpuBins.read(0, MemorySegment.ofArray(bins));
        }
        var sample = new NormalSample(sums, bins);
        sample.pValues()
                .forEach((seen, p) -> System.out.println(generator + ", seed " + seed + ": " + seen + ", p = " + p));
        assertThat(sample.count()).isGreaterThanOrEqualTo(100_000_000_000L);
        sample.assertNormal();
    }

    @Test
    void everyWordGivesTheCpusBits() {
        GpuKernel digests = kernel("warp1024", "digestEveryWord");
        long[] actual = new long[1 << 16];
        try (var out = GpuBuffer.allocate(Device.GPU, 8L * actual.length)) {
            digests.launch(actual.length / THREADS, THREADS, out);
            out.read(0, MemorySegment.ofArray(actual));
        }
        assertThat(actual)
                .isEqualTo(IntStream.range(0, actual.length)
                        .parallel()
                        .mapToLong(GpuNormalTest::digest)
                        .toArray());
    }

    private static long digest(int high) {
        long digest = 0;
        for (int low = 0; low < 1 << 16; low++) {
            int word = high << 16 | low;
            long normal = Integer.toUnsignedLong(Float.floatToRawIntBits(Normal.of(word)));
            long wide = (long) word << 32 | Integer.toUnsignedLong(word);
            digest = digest * 31
                    + normal * 3
                    + Float.floatToRawIntBits(Uniform.of(word))
                    + Double.doubleToRawLongBits(Uniform.of(wide));
        }
        return digest;
    }
}

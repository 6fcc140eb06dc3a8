package dev.lockstep.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.GpuBuffer;
import dev.lockstep.runtime.Needs;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("gpu")
class GpuFillTest {
    private static final long PIECE = 1 << 24;

    /** The fills follow one another, so they start at all sorts of places in a row, in the stream's buffer and in memory. */
    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource("dev.lockstep.random.Generator#all")
    void smallFillsEqualTheCpus(Generator generator) {
        RandomStream onGpu = generator.stream(-7, 12);
        RandomStream onCpu = onGpu.copy();
        for (long values : new long[] {64, 1, 31, 512, 8192, 8225, 70_001}) {
            for (String text : List.of("bits", "uniform-double", "uniform", "integer:1e18", "normal")) {
                compare(
                        onGpu,
                        onCpu,
                        Distribution.of(text),
                        values * Distribution.of(text).bytes());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"warp1024", "philox", "mwc160"})
    void everyDistributionEqualsTheCpusFromEveryOffset(String generator) {
        Distributions.all().forEach(distribution -> {
            for (int offset = 0; offset < distribution.words(); offset++) {
                RandomStream onGpu = Generator.of(generator).stream(3, 4);
                onGpu.skip(offset);
                compare(onGpu, onGpu.copy(), distribution, 200_003L * distribution.bytes());
            }
        });
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @CsvSource({
        "1, 0, 5000",
        "3, 4294960000, 21888",
        "256, 2147483600, 3000000",
        "21201, 77, 100",
        "21201, 1000000, 3000001"
    })
    void sobolFillsEqualTheCpus(int dimensions, long firstPoint, int values) {
        Needs.gpu();
        for (Sobol sobol : List.of(Sobol.plain(dimensions), Sobol.scrambled(dimensions, -2, 9))) {
            for (Distribution distribution : values > 100_000 ? List.of(Distribution.BITS) : Distributions.USUAL) {
                if (distribution.toString().startsWith("gamma")) {
                    continue;
                }
                MemorySegment expected = MemorySegment.ofArray(new byte[values * distribution.bytes()]);
                MemorySegment actual = MemorySegment.ofArray(new byte[values * distribution.bytes()]);
                sobol.fill(distribution, firstPoint, expected);
                try (var buffer = GpuBuffer.allocate(Device.GPU, actual.byteSize())) {
                    sobol.fill(distribution, firstPoint, buffer);
                    buffer.read(0, actual);
                }
                assertThat(actual.mismatch(expected)).as("%s", distribution).isEqualTo(-1);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("dev.lockstep.random.Generator#all")
    void fillsThatUseEveryWarpEqualTheCpus(Generator generator) {
        RandomStream onGpu = generator.stream(1, Long.MAX_VALUE);
        onGpu.skip(1L << 50);
        RandomStream onCpu = onGpu.copy();
        compare(onGpu, onCpu, Distribution.BITS, 1 << 27);
        compare(onGpu, onCpu, Distribution.NORMAL, (1 << 27) + 132);
        compare(onGpu, onCpu, Distribution.UNIFORM_DOUBLE, 1 << 27);
    }

    /** These need more tables of jumps than are kept, and then the first again. Each fill's end is compared. */
    @Test
    void largeFillsOfManySizesEqualTheCpus() {
        long most = Math.min(2L << 30, Needs.gpu().freeMemory() / 2);
        for (int round = 0; round <= 40; round++) {
            long values = most / Long.BYTES * (80 - round % 40) / 80;
            RandomStream onGpu = Generator.DEFAULT.stream(5, round);
            RandomStream onCpu = onGpu.copy();
            double[] actual = new double[100];
            try (var buffer = GpuBuffer.allocate(Device.GPU, values * Long.BYTES)) {
                onGpu.fill(Distribution.UNIFORM_DOUBLE, buffer);
                buffer.read((values - actual.length) * Long.BYTES, MemorySegment.ofArray(actual));
            }
            onCpu.skip(2 * (values - actual.length));
            assertThat(actual).isEqualTo(onCpu.doubles(actual.length).toArray());
        }
    }

    @Test
    void aFillPastFourGibibytesEqualsTheCpus() {
        RandomStream onGpu = Generator.DEFAULT.stream(2, 0);
        long bytes = Math.min(5L << 30, Long.highestOneBit(Needs.gpu().freeMemory() / 2));
        compare(onGpu, onGpu.copy(), Distribution.BITS, bytes);
    }

    private static void compare(RandomStream onGpu, RandomStream onCpu, Distribution distribution, long bytes) {
        Needs.gpu();
        try (var arena = Arena.ofConfined();
                var buffer = GpuBuffer.allocate(Device.GPU, bytes)) {
            onGpu.fill(distribution, buffer);
            MemorySegment actual = arena.allocate(Math.min(PIECE, bytes));
            MemorySegment expected = arena.allocate(actual.byteSize());
            for (long done = 0; done < bytes; done += PIECE) {
                long length = Math.min(PIECE, bytes - done);
                buffer.read(done, actual.asSlice(0, length));
                onCpu.fill(distribution, expected.asSlice(0, length));
                assertThat(actual.mismatch(expected))
                        .as("%s, %d bytes, from %d", distribution, bytes, done)
                        .isEqualTo(-1);
            }
        }
        assertThat(onGpu.save()).isEqualTo(onCpu.save());
        assertThat(onGpu.copy().nextLong()).isEqualTo(onCpu.copy().nextLong());
    }
}

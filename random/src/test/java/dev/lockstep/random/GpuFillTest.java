package dev.lockstep.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.GpuBuffer;
import dev.lockstep.runtime.Needs;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("gpu")
class GpuFillTest {
    private static final long PIECE = 1 << 24;

    /** The fills follow one another, so they start at all sorts of places in a row and in the stream's buffer. */
    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource("dev.lockstep.random.Generator#all")
    void smallFillsEqualTheCpus(Generator generator) {
        RandomStream onGpu = generator.stream(-7, 12);
        RandomStream onCpu = onGpu.copy();
        for (long values : new long[] {64, 1, 31, 512, 8192, 8225, 70_001}) {
            for (Distribution distribution : Distribution.values()) {
                compare(onGpu, onCpu, distribution, values * distribution.bytes);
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
        assertThat(onGpu.copy().nextLong()).isEqualTo(onCpu.copy().nextLong());
    }
}

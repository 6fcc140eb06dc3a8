package dev.lockstep.bench.life;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Nvrtc;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Checks that every teaching kernel compiles, and gives the same cells as {@link PlainLife}. */
class TeachingKernelsTest {
    private static final int HIGH_LIFE = PlainLife.LIFE | (1 << 6);

    @Test
    void theReferenceMovesAGliderAcrossTheCornerOfATorus() {
        assertThat(advance(PlainLife.LIFE, glider(5, 3), 8, 4)).isEqualTo(glider(6, 4));
    }

    /** A glider bound south-east, on a torus of 8 by 6. */
    private static byte[] glider(int x, int y) {
        var cells = new byte[8 * 6];
        for (int[] cell : new int[][] {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}) {
            cells[((y + cell[1]) % 6) * 8 + ((x + cell[0]) % 8)] = 1;
        }
        return cells;
    }

    @Test
    void everyKernelCompilesForDesktopGpus() {
        Needs.everyKernelCompiles(
                TeachingKernel.class,
                _ -> Arrays.stream(TeachingKernel.values())
                        .map(TeachingKernel::source)
                        .toList());
    }

    @ParameterizedTest
    @EnumSource
    void compilesForTheOldestGpuAndForHopper(TeachingKernel technique) {
        Nvrtc nvrtc = Needs.nvrtc();
        for (int architecture : List.of(nvrtc.architectures().getFirst(), 90)) {
            assertThat(nvrtc.compile(technique.source(), architecture)).isNotEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    @Tag("gpu")
    @Tag("sanitizer")
    void matchesTheReferenceAtEveryBlockSize(TeachingKernel technique) {
        for (int threads = 32; threads <= 1024; threads *= 2) {
            compare(technique, PlainLife.LIFE, 32, 3, threads);
            compare(technique, PlainLife.LIFE, 96, 37, threads);
        }
        compare(technique, PlainLife.LIFE, 1056, 67, 256);
    }

    /** At the benchmark's width, a texture's coordinates need all their precision. */
    @ParameterizedTest
    @EnumSource
    @Tag("gpu")
    void matchesTheReferenceAtFullWidthAndHeight(TeachingKernel technique) {
        compare(technique, PlainLife.LIFE, 32768, 40, 256);
        compare(technique, PlainLife.LIFE, 64, 32768, 32);
    }

    @Test
    @Tag("gpu")
    void theSharedMemoryKernelTakesItsRuleFromConstantMemory() {
        compare(TeachingKernel.SHARED, HIGH_LIFE, 96, 37, 256);
    }

    private static void compare(TeachingKernel technique, int rule, int width, int height, int threads) {
        Gpu gpu = Needs.gpu();
        try (var stream = gpu.newStream();
                var board = new TeachingBoard(gpu, stream, technique, width, height)) {
            if (rule != PlainLife.LIFE) {
                board.setRule(rule);
            }
            byte[] soup = read(stream, board, technique);
            assertThat(IntStream.range(0, soup.length).map(i -> soup[i]).sum())
                    .isBetween(soup.length / 4, 3 * soup.length / 4);
            for (int generation = 1; generation <= 3; generation++) {
                board.step(threads);
                assertThat(Arrays.mismatch(read(stream, board, technique), advance(rule, soup, width, generation)))
                        .as(
                                "first wrong cell of %dx%d, blocks of %d, generation %d",
                                width, height, threads, generation)
                        .isEqualTo(-1);
            }
        }
    }

    private static byte[] advance(int rule, byte[] start, int width, int generations) {
        byte[] cells = start;
        for (int i = 0; i < generations; i++) {
            var next = new byte[cells.length];
            PlainLife.step(rule, cells, next, width);
            cells = next;
        }
        return cells;
    }

    private static byte[] read(Stream stream, TeachingBoard board, TeachingKernel technique) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment host = arena.allocate(board.cells().bytes());
            stream.download(board.cells(), 0, host);
            stream.synchronize();
            byte[] stored = host.toArray(JAVA_BYTE);
            if (technique != TeachingKernel.BITS) {
                return stored;
            }
            var cells = new byte[stored.length * Byte.SIZE];
            for (int i = 0; i < cells.length; i++) {
                cells[i] = (byte) ((stored[i / Byte.SIZE] >> (i % Byte.SIZE)) & 1);
            }
            return cells;
        }
    }
}

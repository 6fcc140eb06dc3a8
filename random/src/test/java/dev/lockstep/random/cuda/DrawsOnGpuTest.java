package dev.lockstep.random.cuda;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.random.Distribution;
import dev.lockstep.random.Generator;
import dev.lockstep.random.RandomStream;
import dev.lockstep.random.Sobol;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.GpuBuffer;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.KernelSource;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every call of every generator in the header gives Java's bits. The methods here follow {@code draws.cu}. */
@Tag("gpu")
class DrawsOnGpuTest {
    private static final int THREADS = 256;
    private static final int BLOCKS = 3;
    private static final int CALLS = 12;
    private static final int VALUES = 20 * CALLS;
    private static final long SEED = -99;

    static KernelSource source(String... options) {
        return new KernelSource(
                "draws.cu",
                KnownAnswersOnGpuTest.resource("draws.cu"),
                Map.of(
                        GpuFill.HEADER,
                        Generator.DEFAULT.cudaHeader(),
                        "lockstep_sobol.cuh",
                        Sobol.plain(5).cudaHeader()),
                List.of(options));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--fmad=true", "--use_fast_math", "-G", "-DLOCKSTEP_CHECKED", "-G -DLOCKSTEP_CHECKED"})
    void noCompilerOptionChangesAValue(String options) {
        checkAll(source(options.split(" ", -1)));
    }

    @Tag("sanitizer")
    @Test
    void theyAreTheSameWithoutFusedProducts() {
        checkAll(source("--fmad=false"));
    }

    @Test
    void aParameterOutOfRangeCannotHangAKernelThatIsNotChecked() {
        long[] out = run(source("--fmad=false"), "outOfRange", 2 * BLOCKS * THREADS);
        assertThat(Arrays.copyOfRange(out, BLOCKS * THREADS, out.length)).containsOnly(1);
    }

    private static void checkAll(KernelSource source) {
        long[] together = together();
        check(source, "warp", together);
        check(source, "mailbox", together);
        check(source, "mwc160", apart(Generator.of("mwc160")));
        check(source, "philox", apart(Generator.of("philox")));
        check(source, "plainSobol", apart(Sobol.plain(5)));
        check(source, "scrambledSobol", apart(Sobol.scrambled(5, SEED, 3)));
    }

    private static Distribution call(int call, int t) {
        return switch (call) {
            case 0 -> Distribution.BITS;
            case 1 -> Distribution.UNIFORM;
            case 2 -> Distribution.NORMAL;
            case 3 -> Distribution.UNIFORM_DOUBLE;
            case 4 -> Distribution.NORMAL_DOUBLE;
            case 5 -> Distribution.EXPONENTIAL;
            case 6 -> Distribution.logNormal(t % 7 - 3, t % 5 / 4.0);
            case 7 -> Distribution.poisson(t % 200 / 4.0);
            case 8 -> Distribution.binomial((long) t * t, t % 17 / 16.0);
            case 9 -> Distribution.integer(1 + (3L << t % 61));
            case 10 -> Distribution.weights(Arrays.copyOf(new double[] {0, 1, 0, 2.5, 0.5}, 2 + t % 4));
            default -> Distribution.gamma((1 + t % 40) / 8.0);
        };
    }

    /** Fills some values, and returns the bits of the last. */
    private static long last(Distribution distribution, int values, Consumer<MemorySegment> fill) {
        long[] longs = new long[values];
        MemorySegment segment = MemorySegment.ofArray(longs).asSlice(0, (long) values * distribution.bytes());
        fill.accept(segment);
        return distribution.bytes() == Long.BYTES
                ? longs[values - 1]
                : Integer.toUnsignedLong(segment.getAtIndex(JAVA_INT, values - 1));
    }

    private static long[] together() {
        long[] values = new long[BLOCKS * THREADS * VALUES];
        for (int warp = 0; warp < BLOCKS * THREADS / 32; warp++) {
            RandomStream random = Generator.DEFAULT.stream(SEED, warp);
            for (int i = 0; i < 32 * VALUES; i++) {
                int thread = 32 * warp + i % 32;
                Distribution distribution = call(i / 32 % CALLS, thread);
                values[thread * VALUES + i / 32] = last(distribution, 1, out -> random.fill(distribution, out));
            }
        }
        return values;
    }

    private static long[] apart(Generator generator) {
        long[] values = new long[BLOCKS * THREADS * VALUES];
        for (int thread = 0; thread < BLOCKS * THREADS; thread++) {
            RandomStream random = generator.stream(SEED, thread);
            random.skip(0x123456789ABCDL * thread);
            for (int i = 0; i < VALUES - thread % 9; i++) {
                Distribution distribution = call((i + thread) % CALLS, thread);
                values[thread * VALUES + i] = last(distribution, 1, out -> random.fill(distribution, out));
                random.skip((i + thread) % 5 == 0 ? thread * 1001L : 0);
            }
        }
        return values;
    }

    private static long[] apart(Sobol sobol) {
        long[] values = new long[BLOCKS * THREADS * VALUES];
        for (int thread = 0; thread < BLOCKS * THREADS; thread++) {
            long next = 4_000_037L * thread;
            for (int i = 0; i < VALUES - thread % 9; i++) {
                Distribution distribution = call(Math.min((i + thread) % CALLS, CALLS - 2), thread);
                long point = next;
                values[thread * VALUES + i] =
                        last(distribution, 1 + thread % 5, out -> sobol.fill(distribution, point, out));
                next += 1 + ((i + thread) % 5 == 0 ? thread * 1001L : 0);
            }
        }
        return values;
    }

    private static long[] run(KernelSource source, String kernel, int length) {
        long[] actual = new long[length];
        try (var stream = Needs.gpu().newStream();
                var out = GpuBuffer.allocate(Device.GPU, (long) actual.length * Long.BYTES)) {
            out.write(0, MemorySegment.ofArray(actual));
            Needs.gpu().kernel(source, kernel).launch(stream, BLOCKS, THREADS, out.address(), SEED);
            stream.synchronize();
            out.read(0, MemorySegment.ofArray(actual));
        }
        return actual;
    }

    private static void check(KernelSource source, String kernel, long[] expected) {
        assertThat(Arrays.mismatch(run(source, kernel, expected.length), expected))
                .as("%s %s", kernel, source.options())
                .isEqualTo(-1);
    }
}

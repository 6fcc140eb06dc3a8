package dev.lockstep.bench.rng;

import static dev.lockstep.bench.rng.KernelTimer.SEED;
import static dev.lockstep.bench.rng.KernelTimer.THREADS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lockstep.bench.measure.CurandHeaders;
import dev.lockstep.random.Distribution;
import dev.lockstep.random.Generator;
import dev.lockstep.random.Philox;
import dev.lockstep.random.RandomStream;
import dev.lockstep.random.Sobol;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.GpuBuffer;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.KernelSource;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The timed kernels really draw every number that is counted. */
class InKernelRatesTest {
    private static final int COUNT = 128;
    private static final double MEAN = 50;

    @Test
    void everyKernelCompilesForDesktopGpus() {
        Needs.everyKernelCompiles(
                InKernelRates.class,
                _ -> Stream.of(
                                InKernelRates.warp("warp1024"),
                                InKernelRates.thread(),
                                InKernelRates.doubles(),
                                InKernelRates.sobol("sobol.cu"),
                                GpuFillRates.KERNELS)
                        .map(source -> source.with("UNROLL", 4))
                        .toList(),
                "curand.cu",
                "curand-doubles.cu",
                "curand-sobol.cu");
    }

    @Test
    void theBaselinesKernelsCompileForDesktopGpus() {
        Needs.nvrtc();
        assumeTrue(Curand.source().isPresent(), "needs cuRAND's headers");
        Needs.everyKernelCompiles(
                InKernelRates.class,
                _ -> Stream.of(Curand.source(), Curand.doubles(), curandSobol())
                        .map(source -> source.orElseThrow().with("UNROLL", 4))
                        .toList(),
                "warp.cu",
                "thread.cu",
                "doubles.cu",
                "sobol.cu",
                "memory.cu");
    }

    @Tag("gpu")
    @Tag("sanitizer")
    @Test
    void eachStartedStreamGivesItsFirstRow() {
        int[] expected = new int[THREADS];
        for (int stream = 0; stream < THREADS / 32 * COUNT; stream++) {
            RandomStream random = Generator.DEFAULT.stream(SEED, stream);
            for (int lane = 0; lane < 32; lane++) {
                expected[stream / COUNT * 32 + lane] ^= random.nextInt();
            }
        }
        check(InKernelRates.warp("warp1024"), "starts", expected);
    }

    /** Sums of 128 standard normals have a variance of 128, and half the bits of folded words are set. */
    @Tag("gpu")
    @Tag("sanitizer")
    @Test
    void everyBaselineDrawsWordsAndNormals() {
        Gpu gpu = Needs.gpu();
        assumeTrue(Curand.source().isPresent(), "needs cuRAND's headers");
        KernelSource source = Curand.source().orElseThrow().with("UNROLL", InKernelRates.UNROLLS.getFirst());
        try (var stream = gpu.newStream()) {
            gpu.kernel(source, "prepareMtgp").launch(stream, 1, THREADS);
            stream.synchronize();
        }
        for (Curand.Baseline baseline : Curand.BASELINES) {
            assertThat(IntStream.of(run(source, baseline.kernel() + "Words"))
                            .map(Integer::bitCount)
                            .average()
                            .orElseThrow())
                    .as(baseline.name())
                    .isBetween(15.0, 17.0);
            assertSumsOfNormals(run(source, baseline.kernel() + "Normals"), baseline.name());
        }
    }

    @Tag("gpu")
    @Tag("sanitizer")
    @Test
    void theTripThroughMemoryWritesAndReadsEveryWord() {
        Gpu gpu = Needs.gpu();
        int[] words = new int[2 * 4 * THREADS];
        float[] values = new float[words.length];
        float[] expected = new float[THREADS];
        for (int i = 0; i < values.length; i++) {
            values[i] = i;
            expected[i / 4 % THREADS] += i;
        }
        float[] sums = new float[THREADS];
        try (var stream = gpu.newStream();
                var buffer = GpuBuffer.allocate(Device.GPU, 4L * words.length);
                var out = GpuBuffer.allocate(Device.GPU, 4L * THREADS)) {
            buffer.write(0, MemorySegment.ofArray(values));
            gpu.kernel(GpuFillRates.KERNELS, "sumAll")
                    .launch(stream, 1, THREADS, out.address(), buffer.address(), words.length / 4);
            gpu.kernel(GpuFillRates.KERNELS, "writeAll").launch(stream, 2, THREADS, buffer.address());
            stream.synchronize();
            out.read(0, MemorySegment.ofArray(sums));
            buffer.read(0, MemorySegment.ofArray(words));
        }
        assertThat(sums).isEqualTo(expected);
        assertThat(IntStream.range(1, words.length).filter(i -> words[i] == Float.floatToRawIntBits(values[i])))
                .isEmpty();
    }

    @Tag("gpu")
    @Tag("sanitizer")
    @Test
    void ourKernelsFoldTheCpusNumbers() {
        KernelSource source = InKernelRates.warp("warp1024");
        int[] words = folded(RandomStream::nextInt, (a, b) -> a ^ b);
        int[] normals = folded(InKernelRatesTest::normalBits, InKernelRatesTest::addFloats);
        check(source, "words", words);
        check(source, "sharedWords", words);
        check(source, "normals", normals);
        check(source, "normalsWithoutTable", normals);
    }

    @Tag("gpu")
    @Tag("sanitizer")
    @Test
    void theBaselineFoldsPhiloxsNumbers() {
        Needs.gpu();
        assumeTrue(Curand.source().isPresent(), "needs cuRAND's headers");
        int[] expected = new int[THREADS];
        int[] block = new int[4];
        for (int thread = 0; thread < THREADS; thread++) {
            for (int i = 0; i < COUNT / block.length; i++) {
                Philox.generate(SEED, i, 0, thread, 0, block);
                expected[thread] ^= block[0] ^ block[1] ^ block[2] ^ block[3];
            }
        }
        check(Curand.source().orElseThrow(), "philoxWords", expected);
        check(InKernelRates.thread(), "philoxWords", expected);
        check(
                Curand.source().orElseThrow(),
                "philoxDivergent",
                byThread("philox", InKernelRatesTest::divergentRound, (a, b) -> a ^ b));
    }

    @Tag("gpu")
    @Tag("sanitizer")
    @Test
    void theKernelsForOneThreadFoldTheCpusNumbers() {
        KernelSource source = InKernelRates.thread();
        int[] normals = byThread("mwc160", InKernelRatesTest::normalBits, InKernelRatesTest::addFloats);
        check(source, "words", byThread("mwc160", RandomStream::nextInt, (a, b) -> a ^ b));
        check(source, "divergent", byThread("mwc160", InKernelRatesTest::divergentRound, (a, b) -> a ^ b));
        check(source, "normals", normals);
        check(source, "normalsWithoutTable", normals);
        int[] firsts = new int[THREADS];
        for (int stream = 0; stream < THREADS * COUNT; stream++) {
            firsts[stream / COUNT] ^=
                    Generator.of("mwc160").stream(SEED, stream).nextInt();
        }
        check(source, "starts", firsts);
    }

    @Tag("gpu")
    @Test
    void theKernelsOfDoublesDrawEveryValue() {
        KernelSource ours = InKernelRates.doubles().with("UNROLL", 4);
        Distribution poisson = Distribution.poisson(MEAN);
        ToIntFunction<RandomStream> count = random -> (int) random.nextLong(poisson);
        assertThat(run(ours, "warpPoisson")).isEqualTo(folded(count, Integer::sum));
        assertThat(run(ours, "threadPoisson")).isEqualTo(byThread("mwc160", count, Integer::sum));
        assertSumsOfNormals(run(ours, "warpNormals"), "warp");
        assertSumsOfNormals(run(ours, "threadNormals"), "thread");
        assumeTrue(Curand.doubles().isPresent(), "needs cuRAND's headers");
        KernelSource curand = Curand.doubles().orElseThrow().with("UNROLL", 4);
        assertSumsOfNormals(run(curand, "normals"), "cuRAND");
        for (String function : new String[] {"poissonSingly", "poissonFours"}) {
            assertThat(IntStream.of(run(curand, function)).average().orElseThrow() / COUNT)
                    .isBetween(MEAN - 1, MEAN + 1);
        }
    }

    @Tag("gpu")
    @Tag("sanitizer")
    @Test
    void theSobolKernelsAddTheCpusPoints() {
        int[] plain = sums(Sobol.plain(1));
        check(InKernelRates.sobol("sobol.cu"), "plain", plain);
        check(InKernelRates.sobol("sobol.cu"), "scrambled", sums(Sobol.scrambled(1, SEED, 0)));
        check(InKernelRates.sobol("sobol.cu"), "scrambledFromShared", sums(Sobol.scrambled(1, SEED, 0)));
        assumeTrue(curandSobol().isPresent(), "needs cuRAND's headers");
        check(curandSobol().orElseThrow(), "plain", plain);
        check(curandSobol().orElseThrow(), "plainFromShared", plain);
    }

    private static Optional<KernelSource> curandSobol() {
        return CurandHeaders.addTo(InKernelRates.sobol("curand-sobol.cu"));
    }

    private static int[] sums(Sobol points) {
        int[] words = new int[THREADS * COUNT];
        points.fill(Distribution.BITS, 0, MemorySegment.ofArray(words));
        int[] sums = new int[THREADS];
        for (int i = 0; i < words.length; i++) {
            sums[i / COUNT] += words[i];
        }
        return sums;
    }

    private static void assertSumsOfNormals(int[] sums, String name) {
        assertThat(IntStream.of(sums)
                        .mapToDouble(bits -> Math.pow(Float.intBitsToFloat(bits), 2))
                        .average()
                        .orElseThrow())
                .as(name)
                .isBetween(0.6 * COUNT, 1.4 * COUNT);
    }

    private static int divergentRound(RandomStream random) {
        int first = random.nextInt();
        return first % 2 != 0 ? random.nextInt() : first;
    }

    private static int normalBits(RandomStream random) {
        return Float.floatToRawIntBits((float) random.nextGaussian());
    }

    private static int addFloats(int a, int b) {
        return Float.floatToRawIntBits(Float.intBitsToFloat(a) + Float.intBitsToFloat(b));
    }

    private static int[] byThread(String generator, ToIntFunction<RandomStream> draw, IntBinaryOperator fold) {
        return IntStream.range(0, THREADS)
                .mapToObj(thread -> Generator.of(generator).stream(SEED, thread))
                .mapToInt(random -> IntStream.range(0, COUNT)
                        .map(_ -> draw.applyAsInt(random))
                        .reduce(0, fold))
                .toArray();
    }

    private static int[] folded(ToIntFunction<RandomStream> draw, IntBinaryOperator fold) {
        int[] results = new int[THREADS];
        for (int warp = 0; warp < THREADS / 32; warp++) {
            RandomStream random = Generator.DEFAULT.stream(SEED, warp);
            for (int i = 0; i < COUNT * 32; i++) {
                int thread = warp * 32 + i % 32;
                results[thread] = fold.applyAsInt(results[thread], draw.applyAsInt(random));
            }
        }
        return results;
    }

    private static void check(KernelSource source, String function, int[] expected) {
        for (int unroll : InKernelRates.UNROLLS) {
            assertThat(run(source.with("UNROLL", unroll), function))
                    .as("%s, unrolled %d times", function, unroll)
                    .isEqualTo(expected);
        }
    }

    private static int[] run(KernelSource source, String function) {
        Gpu gpu = Needs.gpu();
        int[] folded = new int[THREADS];
        try (var stream = gpu.newStream();
                var out = GpuBuffer.allocate(Device.GPU, (long) THREADS * Integer.BYTES)) {
            out.write(0, MemorySegment.ofArray(folded));
            gpu.kernel(source, function)
                    .launch(stream, 1, THREADS, out.address(), COUNT, SEED, Double.doubleToRawLongBits(MEAN));
            stream.synchronize();
            out.read(0, MemorySegment.ofArray(folded));
        }
        return folded;
    }
}

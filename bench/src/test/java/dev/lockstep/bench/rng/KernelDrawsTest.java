package dev.lockstep.bench.rng;

import static dev.lockstep.bench.rng.KernelDraws.SEED;
import static dev.lockstep.bench.rng.KernelDraws.THREADS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lockstep.random.Generator;
import dev.lockstep.random.Philox;
import dev.lockstep.random.RandomStream;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.GpuBuffer;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.KernelSource;
import java.lang.foreign.MemorySegment;
import java.util.function.IntBinaryOperator;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The timed kernels really draw every number that is counted. */
class KernelDrawsTest {
    private static final int COUNT = 128;

    @Test
    void theKernelsCompile() {
        assertThat(Needs.nvrtc().compile(KernelDraws.warp("warp1024").with("UNROLL", 16), 90))
                .isNotEmpty();
        assertThat(Needs.nvrtc().compile(MemoryDraws.KERNELS, 90)).isNotEmpty();
    }

    @Tag("gpu")
    @Test
    void ourKernelsFoldTheCpusNumbers() {
        KernelSource source = KernelDraws.warp("warp1024");
        int[] words = folded(RandomStream::nextInt, (a, b) -> a ^ b);
        int[] normals = folded(
                random -> Float.floatToRawIntBits((float) random.nextGaussian()),
                (a, b) -> Float.floatToRawIntBits(Float.intBitsToFloat(a) + Float.intBitsToFloat(b)));
        check(source, "words", words);
        check(source, "sharedWords", words);
        check(source, "normals", normals);
        check(source, "normalsWithoutTable", normals);
    }

    @Tag("gpu")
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
        Gpu gpu = Needs.gpu();
        for (int unroll : KernelDraws.UNROLLS) {
            int[] actual = new int[THREADS];
            try (var stream = gpu.newStream();
                    var out = GpuBuffer.allocate(Device.GPU, (long) THREADS * Integer.BYTES)) {
                out.write(0, MemorySegment.ofArray(actual));
                gpu.kernel(source.with("UNROLL", unroll), function)
                        .launch(stream, 1, THREADS, out.address(), COUNT, SEED);
                stream.synchronize();
                out.read(0, MemorySegment.ofArray(actual));
            }
            assertThat(actual).as("%s, unrolled %d times", function, unroll).isEqualTo(expected);
        }
    }
}

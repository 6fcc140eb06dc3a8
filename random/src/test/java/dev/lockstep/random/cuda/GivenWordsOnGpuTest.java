package dev.lockstep.random.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.random.Distributions;
import dev.lockstep.random.distribution.Binomial;
import dev.lockstep.random.distribution.CountSteps;
import dev.lockstep.random.distribution.Poisson;
import dev.lockstep.random.distribution.Transform;
import dev.lockstep.random.distribution.ValueKind;
import dev.lockstep.random.distribution.WeightedChoice;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.GpuBuffer;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.KernelSource;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Gives the CUDA transforms the words that a stream would take too long to reach. The build is checked, so none may trap. */
@Tag("gpu")
class GivenWordsOnGpuTest {
    static KernelSource source(ValueKind kind) {
        KernelSource fill = GpuFill.source("fill-philox.cu", CudaHeader.philox());
        return FillLauncher.variant(
                new KernelSource(
                                "given-words.cu",
                                KnownAnswersOnGpuTest.resource("given-words.cu"),
                                fill.headers(),
                                List.of("--use_fast_math", "-DLOCKSTEP_CHECKED"))
                        .with("THREADS", FillLauncher.THREADS),
                kind,
                0);
    }

    @Test
    void allZeroAndAllOneWordsAndBothTailsGiveJavasBits() {
        var testRandom = new SplittableRandom(1);
        long[] words = LongStream.concat(
                        LongStream.of(0, 1, Long.MAX_VALUE, 0xFFFFFFFFL),
                        LongStream.range(0, 2000).map(i -> testRandom.nextLong() >>> i % 64))
                .flatMap(word -> LongStream.of(word, ~word))
                .toArray();
        Distributions.transforms().forEach(transform -> {
            long mask = transform.kind().bytes() == Long.BYTES ? -1 : 0xFFFFFFFFL;
            long[] expected = Arrays.stream(words)
                    .map(word -> transform.bits(word, word) & mask)
                    .toArray();
            assertThat(Arrays.mismatch(onGpu(transform, words), expected))
                    .as("%s %s", transform.kind(), transform.parameters())
                    .isEqualTo(-1);
        });
    }

    @Test
    void countsStepWhereTheOutsideDistributionFunctionsDo() {
        for (double mean : new double[] {1e-6, 3, 15.9, 16, 100, 1e6}) {
            check(new Poisson(mean), CountSteps.of(PoissonDistribution.of(mean), 300));
            int trials = 1 + (int) (4 * mean);
            check(new Binomial(trials, 0.75), CountSteps.of(BinomialDistribution.of(trials, 0.75), 300));
        }
    }

    private static void check(Transform transform, List<CountSteps.Quantile> steps) {
        assertThat(onGpu(
                        transform,
                        steps.stream().mapToLong(CountSteps.Quantile::word).toArray()))
                .isEqualTo(steps.stream().mapToLong(CountSteps.Quantile::count).toArray());
    }

    private static long[] onGpu(Transform transform, long[] words) {
        long[] values = new long[words.length];
        double[] sums = transform instanceof WeightedChoice choice ? choice.sums() : new double[1];
        try (var stream = Needs.gpu().newStream();
                var buffer = GpuBuffer.allocate(Device.GPU, (long) words.length * Long.BYTES);
                var table = GpuBuffer.allocate(Device.GPU, (long) sums.length * Double.BYTES)) {
            buffer.write(0, MemorySegment.ofArray(words));
            table.write(0, MemorySegment.ofArray(sums));
            long[] parameters = transform instanceof WeightedChoice
                    ? new long[] {table.address(), sums.length}
                    : FillLauncher.parameterBits(transform);
            Needs.gpu()
                    .kernel(source(transform.kind()), "transform")
                    .launch(
                            stream,
                            Math.ceilDiv(words.length, FillLauncher.THREADS),
                            FillLauncher.THREADS,
                            buffer.address(),
                            words.length,
                            parameters[0],
                            parameters[1]);
            stream.synchronize();
            buffer.read(0, MemorySegment.ofArray(values));
        }
        return values;
    }
}

package dev.lockstep.random.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lockstep.random.Distribution;
import dev.lockstep.random.Generator;
import dev.lockstep.random.RandomStream;
import dev.lockstep.random.Sobol;
import dev.lockstep.runtime.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks what {@code docs/curand.md} says, with nvcc and cuRAND themselves. */
class CurandPortTest {
    private static final int YEARS = 200_001;

    @TempDir
    Path folder;

    @Test
    void thePageShowsTheKernelsThatAreTested() throws IOException {
        assertThat(Files.readString(Needs.file(Path.of("../docs/curand.md"))))
                .contains(
                        KnownAnswersOnGpuTest.resource("claims-before.cu"),
                        KnownAnswersOnGpuTest.resource("claims-after.cu"));
    }

    @Tag("gpu")
    @Test
    void theKernelHasTheExactMomentsBeforeItIsPorted() throws Exception {
        assertExactMoments(losses("claims-before.cu", "-O3"));
    }

    @Tag("gpu")
    @ParameterizedTest
    @ValueSource(strings = {"-O3", "--use_fast_math", "-G"})
    void afterwardsItHasThemTooAndEqualsJava(String option) throws Exception {
        double[] losses = losses("claims-after.cu", option);
        assertExactMoments(losses);
        assertThat(Arrays.mismatch(
                        losses,
                        IntStream.range(0, YEARS)
                                .mapToDouble(CurandPortTest::loss)
                                .toArray()))
                .isEqualTo(-1);
    }

    @Tag("gpu")
    @Test
    void philoxAndPlainSobolGiveCurandsOwnWords() throws Exception {
        Needs.gpu();
        Files.writeString(
                folder.resolve("lockstep_sobol.cuh"), Sobol.plain(20_000).cudaHeader());
        Files.writeString(folder.resolve("main.cu"), KnownAnswersOnGpuTest.resource("same-as-curand.cu"));
        assertThat(Nvcc.buildAndRun(folder, "main.cu", "-lcurand")).isEqualTo("0 of 2000000\n");
    }

    private static double loss(int year) {
        RandomStream random = Generator.of("mwc160").stream(42, year);
        double total = 0;
        for (long claims = random.nextLong(Distribution.poisson(12.5)); claims > 0; claims--) {
            if (random.nextFloat() < 0.8f) {
                total += random.nextDouble(Distribution.logNormal(0, 0.75));
            }
        }
        return total;
    }

    /** The loss is a compound Poisson sum of 10 claims on average. Each cumulant is 10 times that moment of a claim. */
    private static void assertExactMoments(double[] losses) {
        double mean = 10 * Math.exp(0.75 * 0.75 / 2);
        double variance = 10 * Math.exp(2 * 0.75 * 0.75);
        assertThat(losses).hasSize(YEARS);
        assertThat(Arrays.stream(losses).average().orElseThrow())
                .isCloseTo(mean, within(4 * Math.sqrt(variance / YEARS)));
        assertThat(Arrays.stream(losses)
                        .map(loss -> Math.pow(loss - mean, 2))
                        .average()
                        .orElseThrow())
                .isCloseTo(variance, withinPercentage(2));
    }

    private double[] losses(String kernel, String option) throws Exception {
        Needs.gpu();
        Files.writeString(folder.resolve(GpuFill.HEADER), Generator.DEFAULT.cudaHeader());
        Files.writeString(folder.resolve("claims.cu"), KnownAnswersOnGpuTest.resource(kernel));
        Files.writeString(folder.resolve("main.cu"), KnownAnswersOnGpuTest.resource("claims-main.cu"));
        return Nvcc.buildAndRun(folder, "main.cu", option, "-DYEARS=" + YEARS)
                .lines()
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}

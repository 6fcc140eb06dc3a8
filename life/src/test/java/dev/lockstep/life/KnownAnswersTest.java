package dev.lockstep.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Needs;
import java.io.IOException;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Well-known patterns on the plane end as they are known to, on every engine that can get that far. */
class KnownAnswersTest {
    private static final BigInteger MAX_SPARSE_GENERATIONS = BigInteger.valueOf(30_000);
    private static final UniverseOptions ON_CPU = UniverseOptions.DEFAULT.withDevice(Device.CPU);

    @ParameterizedTest(name = "{0} at {2}")
    @CsvFileSource(resources = "/known-answers.tsv", delimiter = '\t')
    void onTheCpu(String name, String rle, BigInteger generations, BigInteger population, String box)
            throws IOException {
        var digests = new HashSet<Long>();
        for (Engine engine : List.of(Engine.AUTO, Engine.HASHLIFE, Engine.SPARSE)) {
            if (engine != Engine.SPARSE || generations.compareTo(MAX_SPARSE_GENERATIONS) < 0) {
                digests.add(check(Pattern.parse(rle), ON_CPU.withEngine(engine), generations, population, box));
            }
        }
        assertThat(digests).as(name).hasSize(1);
    }

    @Tag("gpu")
    @ParameterizedTest(name = "{0} at {2}")
    @CsvFileSource(resources = "/known-answers.tsv", delimiter = '\t')
    void withAGpu(String name, String rle, BigInteger generations, BigInteger population, String box)
            throws IOException {
        Needs.gpu();
        boolean near = generations.compareTo(BigInteger.valueOf(1_000_000)) <= 0;
        UniverseOptions options = UniverseOptions.DEFAULT.withDevice(near ? Device.GPU : Device.AUTO);
        assertThat(check(Pattern.parse(rle), options, generations, population, box))
                .as(name)
                .isEqualTo(check(Pattern.parse(rle), ON_CPU, generations, population, box));
    }

    @Test
    void iwonaEndsAsPublished() throws IOException {
        Pattern iwona = Pattern.read(Needs.file(Golly.PATTERNS.resolve("Life/Methuselahs/iwona.rle")));
        for (Engine engine : List.of(Engine.SPARSE, Engine.HASHLIFE)) {
            check(iwona, ON_CPU.withEngine(engine), BigInteger.valueOf(28786), BigInteger.valueOf(3091), "14277x14278");
        }
    }

    /** The gun adds a glider every 30 generations, and 2^1000 − 2^100 is a multiple of 30. */
    @Test
    void theGunGoesOnPastTheKnownAnswers() {
        BigInteger known = BigInteger.TWO.pow(100);
        BigInteger far = BigInteger.TWO.pow(1000);
        BigInteger population = new BigInteger("211275100038038233582783867604")
                .add(far.subtract(known).divide(BigInteger.valueOf(6)));
        check(Pattern.builtIn("gosper-gun"), ON_CPU, far, population, "-");
    }

    private static long check(
            Pattern pattern, UniverseOptions options, BigInteger generations, BigInteger population, String box) {
        try (var universe = Universe.of(pattern, options)) {
            assertThat(universe.advance(generations, Monitor.NONE)).isTrue();
            assertThat(universe.generation()).isEqualTo(generations);
            assertThat(universe.population()).as(universe.reason()).isEqualTo(population);
            if (!box.equals("-")) {
                assertThat(universe.box()
                                .map(at -> at.width() + "x" + at.height())
                                .orElse("0x0"))
                        .isEqualTo(box);
            }
            return universe.digest();
        }
    }
}

package dev.lockstep.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.lockstep.random.source.Algorithm;
import dev.lockstep.random.source.Catalogue;
import dev.lockstep.runtime.Monitor;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class GeneratorTest {
    private static final String SET =
            ((Algorithm.Warp) Catalogue.find("warp1024")).set().toString();

    @Test
    void findsNamesInAnyCaseAndListsThemForAnUnknownOne() {
        assertThat(Generator.of(" WARP1024\n")).isEqualTo(Generator.DEFAULT).isNotEqualTo(Generator.of("philox"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Generator.of("mt19937"))
                .withMessageContainingAll("'mt19937'", "warp1024", "warp2048", "warp4096", "philox");
    }

    @Test
    void aSetsTextIsAGeneratorToo() {
        Generator typed = Generator.of(SET);
        assertThat(typed).hasToString(SET);
        assertThat(typed.stream(3, 4).longs(99).toArray())
                .isEqualTo(Generator.DEFAULT.stream(3, 4).longs(99).toArray());
    }

    /** With no masks, all lanes' words being all ones or all zeros is a closed set of states. */
    @Test
    void refusesASetWithoutFullPeriod() {
        String unmasked = SET.substring(0, SET.length() - 256) + "f".repeat(256);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Generator.of(unmasked))
                .withMessageContaining("full period 2^1024-1");
    }

    @Test
    void refusesMalformedSets() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Generator.of(SET.replace(":1024:", ":512:")))
                .withMessageContaining("not 512");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Generator.of(SET.replaceFirst(":1024:..", ":1024:20")))
                .withMessageContaining("rotations");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Generator.of(SET.replace("warp-v1", "warp-v2")))
                .withMessageContaining("version 2, and this Lockstep reads version 1");
        var testRandom = new SplittableRandom(1);
        for (int round = 0; round < 100; round++) {
            int at = testRandom.nextInt(SET.length());
            String damaged = SET.substring(0, at) + (round % 2 == 0 ? "" : "*/\n#") + SET.substring(at + 1);
            assertThatIllegalArgumentException().isThrownBy(() -> Generator.of(damaged));
        }
    }

    @Test
    void philoxStartsWithItsPublishedAnswerAndJumpsToTheNextStream() {
        RandomStream random = Generator.of("philox").stream(0, 0);
        assertThat(random.copy().ints(4)).containsExactly(0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8);
        random.jump();
        assertThat(random.nextLong())
                .isEqualTo(Generator.of("philox").stream(0, 1).nextLong());
        assertThat(random.jumpDistance()).isEqualTo(0x1p66);
        assertThat(Generator.DEFAULT.stream(0, 0).jumpDistance()).isEqualTo(0x1p128);
    }

    @Test
    void describesNamedAndTypedGenerators() {
        GeneratorInfo info = Generator.DEFAULT.info();
        assertThat(info.stateBits()).isEqualTo(1024);
        assertThat(info.period()).isEqualTo("2^1024-1");
        assertThat(info.tests().orElseThrow()).contains("BigCrush");
        assertThat(info.parameters()).contains(SET);
        assertThat(Generator.of(SET).info().tests()).isEmpty();
        assertThat(Generator.of("philox").info().parameters()).isEmpty();
    }

    @Test
    void aSearchFindsASetThatMakesAGenerator() {
        GeneratorSearch.Result found =
                GeneratorSearch.find(1024, 1, 1, 2, Monitor.NONE).getFirst();
        assertThat(found.candidate()).isEqualTo(2149);
        assertThat(Generator.of(found.parameters()).info().stateBits()).isEqualTo(1024);
        assertThatIllegalArgumentException().isThrownBy(() -> GeneratorSearch.find(1000, 1, 1, 2, Monitor.NONE));
        assertThatIllegalArgumentException().isThrownBy(() -> GeneratorSearch.find(1024, 1, 0, 2, Monitor.NONE));
    }
}

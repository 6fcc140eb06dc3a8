package dev.lockstep.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SavedStreamTest {
    @ParameterizedTest
    @MethodSource("dev.lockstep.random.Generator#all")
    void aStreamGoesOnFromWhereItWasSavedAfterAnyUse(Generator generator) {
        var testRandom = new SplittableRandom(1);
        RandomStream random = generator.stream(-5, Long.MAX_VALUE);
        for (int round = 0; round < 30; round++) {
            switch (round % 6) {
                case 0 -> random.fill(new int[testRandom.nextInt(3000)]);
                case 1 -> random.skip(testRandom.nextLong() >>> testRandom.nextInt(1, 64));
                case 2 -> random.fill(Distribution.integer(7), new long[testRandom.nextInt(300)]);
                case 3 -> random.jump();
                case 4 -> random.split();
                default -> random = random.copy();
            }
            RandomStream restored = RandomStream.restore(random.save());
            assertThat(restored.save()).isEqualTo(random.save());
            assertThat(restored.ints(41).toArray()).isEqualTo(random.ints(41).toArray());
        }
    }

    /** Each line of known answers gives the first word after some rows of 32. */
    @ParameterizedTest
    @MethodSource("dev.lockstep.random.Generator#all")
    void versionOneMeansWhatItAlwaysHas(Generator generator) {
        for (KnownAnswer known : KnownAnswer.of(generator)) {
            String text = "stream-v1:" + Long.toUnsignedString(known.seed()) + ":" + known.stream() + ":"
                    + known.calls() * 32 + ":" + generator;
            RandomStream random = RandomStream.restore("\uFEFF " + text + "\r\n");
            assertThat(random.save()).isEqualTo(text);
            assertThat(Integer.toUnsignedLong(random.nextInt()))
                    .isEqualTo(known.summary().getFirst());
        }
    }

    @Test
    void aParameterSetIsSavedWhole() {
        RandomStream random = Generator.of(Generator.DEFAULT.info().parameters().orElseThrow()).stream(1, 2);
        random.skip(99);
        assertThat(RandomStream.restore(random.save()).nextLong()).isEqualTo(random.nextLong());
    }

    @Test
    void textThatWasCutShortIsRefused() {
        String text = "stream-v1:42:7:1000:warp1024";
        for (int length = 0; length < text.length(); length++) {
            String cut = text.substring(0, length);
            assertThatIllegalArgumentException().isThrownBy(() -> RandomStream.restore(cut));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "stream-v2:1:2:3:philox | version 2",
                "stream-v1:18446744073709551616:0:0:philox | below 2^64",
                "stream-v1:1:9223372036854775808:0:philox | below 2^63",
                "stream-v1:1:0:-1:philox | SEED:STREAM:POSITION",
                "stream-v1:1:0:0:mt | no generator 'mt'"
            })
    void refusesOtherTextWithItsCause(String text, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RandomStream.restore(text))
                .withMessageContaining(cause);
    }
}

package dev.lockstep.life.format.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TextBufferTest {
    @Test
    void countsDigitsOnBothSidesOfEachPowerOfTwoAndOfTen() {
        LongStream.concat(
                        LongStream.range(0, Long.SIZE - 1).map(bit -> 1L << bit),
                        LongStream.iterate(1, power -> 10 * power).limit(19))
                .flatMap(power -> LongStream.of(power - 1, power, power + 1, Long.MAX_VALUE))
                .forEach(value -> assertThat(Long.toString(value)).hasSize(TextBuffer.digits(value)));
    }
}

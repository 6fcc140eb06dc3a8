package dev.lockstep.cli.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import picocli.CommandLine.TypeConversionException;

/** The forms themselves are tested with {@code Quantities}. Picocli shows a message plainly only from its own exception. */
class ConvertersTest {
    @Test
    void readCountsAndSizes() {
        assertThat(Count.parse("2^20", 0, 1 << 20)).isEqualTo(1 << 20);
        assertThat(new Size().convert("64KB")).isEqualTo(65_536);
    }

    @Test
    void refuseOtherTextWithPicoclisException() {
        assertThatThrownBy(() -> Count.parse("ten"))
                .isInstanceOf(TypeConversionException.class)
                .hasMessageStartingWith("'ten' is not a count");
        assertThatThrownBy(() -> new Size().convert("4X"))
                .isInstanceOf(TypeConversionException.class)
                .hasMessageStartingWith("'4X' is not a size");
    }
}

package dev.lockstep.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "0 0",
                "1,000,000 1000000",
                "1_000_000 1000000",
                "1e6 1000000",
                "2.50E+1 25",
                "2^20 1048576",
                "2^100 1267650600228229401496703205376"
            })
    void readsCounts(String text, BigInteger expected) {
        assertThat(Quantities.parseCount(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-1", "1.5", "1,5", "1.25e1", "1e-3", "2^", "ten", "1e999999999", "9^99999999999"})
    void refusesWhatIsNoCount(String text) {
        assertThatThrownBy(() -> Quantities.parseCount(text))
                .isInstanceOf(NumberFormatException.class)
                .hasMessageContaining("'" + text + "'");
    }

    @ParameterizedTest
    @CsvSource({"512M,536870912", "4g,4294967296", "1.5GiB,1610612736", "64KB,65536", "1000,1000"})
    void readsSizes(String text, long expected) {
        assertThat(Quantities.parseBytes(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "-1G", "G", "4X", "99999999T"})
    void refusesWhatIsNoSize(String text) {
        assertThatThrownBy(() -> Quantities.parseBytes(text)).isInstanceOf(NumberFormatException.class);
    }
}

package dev.lockstep.io.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.text.NumberFormat;
import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '"', textBlock = """
            0,05 > 0.05
            5% > 0.05
            5,0 % > 0.05
            5,0\u202F% > 0.05
            0.07% > 0.0007
            \u22121,5 > -1.5
            +.5 > 0.5
            7. > 7
            0,125 > 0.125
            1234,567 > 1234.567
            1,234E+03 > 1234
            2e\u22122 > 0.02
            1,234.5 > 1234.5
            1.234,5 > 1234.5
            1,000,000 > 1e6
            1.000.000 > 1e6
            1 234,567 > 1234.567
            1\u00A0234 > 1234
            1'234.5 > 1234.5
            1\u2019234\u2019567 > 1234567
            '-0.5 > -0.5
            """)
    void readsNumbersThatHaveOneMeaning(String text, double expected) {
        assertThat(new Numbers(';', ThousandsGrouping.RARE).parse(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "NaN",
                "Infinity",
                "0x10",
                "0x1p3",
                "1d",
                "1f",
                "-",
                ".",
                "%",
                "e5",
                "1e",
                "1e+",
                "--1",
                "1.2.3",
                "1,23,4",
                "12 34",
                "1,000 000",
                "1.000.5",
                "5%%",
                "1_000",
                "$5",
                "1 000e3",
                "\u0663"
            })
    void refusesWhatIsNoNumber(String text) {
        assertThatThrownBy(() -> Numbers.standalone().parse(text)).hasMessage("'" + text + "' is not a number");
    }

    @Test
    void refusesWhatDoesNotFit() {
        assertThatThrownBy(() -> Numbers.standalone().parse("1e999")).hasMessage("'1e999' is too large");
        assertThatThrownBy(() -> Numbers.standalone().parse("1e999999999")).hasMessageEndingWith("is too large");
        assertThatThrownBy(() -> Numbers.standalone().parseFloat("1e39")).hasMessageContaining("32-bit");
    }

    @Test
    void anAmbiguousNumberShowsBothWaysOut() {
        assertThatThrownBy(() -> Numbers.standalone().parse("1,250"))
                .hasMessage(
                        "'1,250' is ambiguous: write 1250 if the mark groups thousands, or 1,2500 if it is decimal");
        assertThat(Numbers.standalone().parse("1.250")).isEqualTo(1.25);
    }

    @Test
    void roundsAsTheJdkDoes() {
        var random = new SplittableRandom(1);
        var numbers = Numbers.standalone();
        for (int i = 0; i < 20_000; i++) {
            var exact = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(-15, 60));
            String text = random.nextBoolean() ? exact.toString() : exact.toPlainString();
            assertThat(numbers.parse(text)).as(text).isEqualTo(Double.parseDouble(text));
            assertThat(numbers.parseFloat(text)).as(text).isEqualTo(Float.parseFloat(text));
            assertThat(numbers.parse(text + "%"))
                    .isEqualTo(exact.movePointLeft(2).doubleValue());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-0", "-0.0", "0", "-1e-999", "1e-999999999", "4.9e-324", "1.7976931348623157e308"})
    void zerosAndExtremesHaveTheJdksBits(String text) {
        assertThat(Double.doubleToRawLongBits(Numbers.standalone().parse(text)))
                .isEqualTo(Double.doubleToRawLongBits(Double.parseDouble(text)));
    }

    @Test
    void aFloatIsRoundedOnce() {
        // The nearest double lies halfway between two floats, and would then round the wrong way.
        assertThat(Numbers.standalone().parseFloat("7.038531e-26")).isEqualTo(7.038531e-26f);
    }

    @ParameterizedTest
    @ValueSource(strings = {"en-US", "de-DE", "fr-FR", "de-CH", "sv-SE", "pt-BR"})
    void readsWhatTheJdkFormatsForACountry(String tag) {
        var format = NumberFormat.getInstance(Locale.forLanguageTag(tag));
        var numbers = new Numbers(';', ThousandsGrouping.RARE);
        numbers.observe(format.format(0.5), 1);
        var random = new SplittableRandom(2);
        for (int i = 0; i < 2000; i++) {
            var exact = BigDecimal.valueOf(random.nextInt() >> random.nextInt(32), random.nextInt(4));
            String text = format.format(exact);
            if (exact.stripTrailingZeros().scale() <= 0 && text.matches("-?[0-9]+[.,][0-9]{3}")) {
                assertThatThrownBy(() -> numbers.parse(text)).hasMessageContaining("is ambiguous, as line 1");
            } else {
                assertThat(numbers.parse(text)).isEqualTo(exact.doubleValue());
            }
        }
    }
}

package dev.lockstep.pricing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundedEstimateTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            10.450583, 0.014372, 10.451, 0.014
            -0.00032834, 0.0000041, -0.0003283, 0.0000041
            123456.7, 234.5, 123457, 235
            0.001, 0.52, 0.00, 0.52
            4.87705755, 0, 4.8770576, 0
            4.87705755, 3e-15, 4.8770576, 3.0e-15
            1.2345e-12, 6.7e-14, 1.235e-12, 6.7e-14
            -100, 0, -100, 0
            2.5, 0, 2.5, 0
            0, 0, 0, 0
            0, 4.3e-16, 0, 4.3e-16
            """)
    void showsTheDigitsThatTheErrorSupports(double value, double error, String shownValue, String shownError) {
        assertThat(RoundedEstimate.of(new Estimate(value, error)))
                .isEqualTo(new RoundedEstimate(shownValue, shownError));
    }
}

package dev.lockstep.life.engine.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the forecast of HashLife's work, and the choice of a device from it, on runs whose work is a known function. */
class HashLifeDevicesTest {
    /** Records doubling steps up to 2^bits generations, solved at a rate in subproblems a second. */
    private static HashLifeForecast after(int bits, DoubleUnaryOperator work, double rate) {
        var forecast = new HashLifeForecast();
        long solved = 0;
        for (int step = 4; step <= bits; step++) {
            solved = Math.round(work.applyAsDouble(Math.pow(2, step)));
            forecast.recordStep(Math.pow(2, step), solved);
        }
        forecast.recordSlice(solved, solved / rate);
        return forecast;
    }

    /** The forecast starts from the mean slope of the last step, which is at most a third above the slope at its end. */
    @ParameterizedTest
    @ValueSource(doubles = {0.2, 0.5, 0.8, 1})
    void forecastsWorkThatGrowsAsAPower(double exponent) {
        DoubleUnaryOperator work = generations -> 1e5 * Math.pow(generations, exponent);
        assertThat(after(12, work, 1e6).subproblemsFor(1e9))
                .isCloseTo(work.applyAsDouble(1e9 + 4096) - work.applyAsDouble(4096), withinPercentage(34));
    }

    @Test
    void aStepThatNeverEndsCountsAllTheSame() {
        var forecast = new HashLifeForecast();
        forecast.recordSlice(1_600_000, 2);
        assertThat(forecast.secondsFor(160)).isEqualTo(20);
    }

    @Test
    void aRunMovesToAGpuOnlyIfItIsBothWideAndLong() {
        HashLifeForecast wide = after(12, generations -> 100 * generations, 2e6);
        assertThat(new HashLifeDevices(16, 1).prefersGpu(wide, 1e6, 0.2)).isTrue();
        assertThat(new HashLifeDevices(16, 1).prefersGpu(wide, 4096, 0.2)).isFalse();
        HashLifeForecast narrow = after(20, generations -> generations / 4, 2e6);
        assertThat(new HashLifeDevices(16, 1).prefersGpu(narrow, 1e9, 0.2)).isFalse();
    }

    @Test
    void aFarRunThatIsBeginningToRepeatMovesToAGpuOnlyIfItIsWide() {
        HashLifeForecast wide = after(10, generations -> 1e4 * Math.sqrt(generations), 2e6);
        assertThat(new HashLifeDevices(16, 1).prefersGpu(wide, 1e30, 0.2)).isTrue();
        HashLifeForecast narrow = after(20, generations -> 1e2 * Math.sqrt(generations), 2e6);
        assertThat(new HashLifeDevices(16, 1).prefersGpu(narrow, 1e30, 0.2)).isFalse();
    }

    @Test
    void aNarrowRunGetsATrialOfTheGpuAndComesBackForALongTime() {
        var devices = new HashLifeDevices(16, 1);
        HashLifeForecast onCpu = after(25, generations -> generations / 4, 2e6);
        assertThat(devices.prefersGpu(onCpu, 1e12, 5)).isTrue();
        assertThat(devices.prefersCpu(after(18, generations -> generations / 4, 4e5), 1e12, 5.2))
                .isTrue();
        assertThat(devices.prefersGpu(onCpu, 1e12, 20)).isFalse();
        assertThat(devices.prefersGpu(onCpu, 1e12, 30)).isTrue();
    }

    @Test
    void aSlowGpuLosesWideWorkToManyThreadsButNotToFew() {
        HashLifeForecast wide = after(12, generations -> 100 * generations, 4e6);
        assertThat(new HashLifeDevices(16, 1).prefersCpu(wide, 1e7, 0.2)).isTrue();
        assertThat(new HashLifeDevices(2, 1).prefersCpu(wide, 1e7, 0.2)).isFalse();
    }

    @Test
    void aRunThatRepeatsStaysOnTheGpuThatHasItsResults() {
        DoubleUnaryOperator work = generations -> 4e7 + 1e3 * Math.log(generations);
        assertThat(new HashLifeDevices(16, 1).prefersCpu(after(30, work, 4e5), 1e30, 0.2))
                .isFalse();
    }
}

package dev.lockstep.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeviceTest {
    @ParameterizedTest
    @CsvSource({"auto,auto", "CPU,cpu", "gpu,gpu", "gpu:0,gpu", "' Gpu:12 ',gpu:12"})
    void readsEverySpellingAndPrintsOne(String typed, String printed) {
        assertThat(Device.parse(typed)).hasToString(printed).isEqualTo(Device.parse(printed));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "tpu", "gpu:", "gpu:-1", "gpu:99999999999", "cpu:1"})
    void refusesOtherTextAndListsTheChoices(String typed) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Device.parse(typed))
                .withMessageContaining("auto, cpu, gpu or gpu:N");
    }
}

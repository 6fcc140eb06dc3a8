package dev.lockstep.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.UnavailableException.Shortage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.junit.jupiter.api.Test;

class UnavailableExceptionTest {
    private final UnavailableException full = new UnavailableException(
            "it does not fit", new Shortage(9, 4), "make it smaller", Remedy.USE_CPU, Remedy.RAISE_MEMORY_LIMIT);

    @Test
    void givesItsFactsOneByOneAndAsAMessage() {
        assertThat(full.problem()).isEqualTo("it does not fit");
        assertThat(full.advice()).contains("make it smaller");
        assertThat(full.remedies()).containsExactly(Remedy.USE_CPU, Remedy.RAISE_MEMORY_LIMIT);
        assertThat(full.shortage()).contains(new Shortage(9, 4));
        assertThat(full).hasMessage("it does not fit: make it smaller, or use the CPU, or raise the memory limit");
    }

    @Test
    void aBareProblemIsTheWholeMessage() {
        var bare = new UnavailableException("no GPU");
        assertThat(bare).hasMessage("no GPU");
        assertThat(bare.advice()).isEmpty();
        assertThat(bare.remedies()).isEmpty();
        assertThat(bare.shortage()).isEmpty();
    }

    @Test
    void aCallerCanWordTheRemedies() {
        assertThat(full.describe(Remedy::name))
                .isEqualTo("it does not fit: make it smaller, or USE_CPU, or RAISE_MEMORY_LIMIT");
    }

    @Test
    void aJobOnTheCpuIsNotAdvisedToUseTheCpu() {
        assertThat(full.describeWithoutCpu()).isEqualTo("it does not fit: make it smaller, or raise the memory limit");
        assertThat(new UnavailableException("no GPU", Remedy.USE_CPU).describeWithoutCpu())
                .isEqualTo("no GPU");
    }

    @Test
    void restatingKeepsTheFactsAndRepeatsNoRemedy() {
        UnavailableException restated = full.restated("the board does not fit", Remedy.USE_CPU, Remedy.SKIP_SAVING);
        assertThat(restated.problem()).isEqualTo("the board does not fit");
        assertThat(restated.remedies()).containsExactly(Remedy.USE_CPU, Remedy.RAISE_MEMORY_LIMIT, Remedy.SKIP_SAVING);
        assertThat(restated.advice()).isEqualTo(full.advice());
        assertThat(restated.shortage()).isEqualTo(full.shortage());
        assertThat(restated.getCause()).isSameAs(full);
    }

    /** Spark sends an executor's exception to the driver in this way. */
    @Test
    void itsFactsSurviveSerialization() throws Exception {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(full);
        }
        try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            var copy = (UnavailableException) in.readObject();
            assertThat(copy).hasMessage(full.getMessage());
            assertThat(copy.shortage()).isEqualTo(full.shortage());
        }
    }
}

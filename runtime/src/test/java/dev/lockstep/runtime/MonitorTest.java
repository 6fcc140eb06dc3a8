package dev.lockstep.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class MonitorTest {
    @Test
    void aPartReportsItsShareOfTheWholeAndIsCancelledWithIt() {
        var shares = new ArrayList<Double>();
        Monitor whole = new Monitor() {
            @Override
            public void progress(double share) {
                shares.add(share);
            }

            @Override
            public boolean cancelled() {
                return !shares.isEmpty();
            }
        };
        Monitor part = whole.forPart(20, 10, 100);
        assertThat(part.cancelled()).isFalse();
        part.progress(0.5);
        assertThat(shares).containsExactly(0.25);
        assertThat(part.cancelled()).isTrue();
    }
}

package dev.lockstep.pricing.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.pricing.program.Program;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExactSumsTest {
    private static final Program PROGRAM = new Program(List.of(), List.of(0), false);

    private static ExactSums block(float value) {
        var accumulator = new BlockAccumulator(PROGRAM);
        accumulator.add(0, new float[] {value}, new float[] {value}, 0, 1);
        return accumulator.finish(1);
    }

    @Test
    void nothingIsLostBesideAHugeValue() {
        ExactSums sums = block(Float.MAX_VALUE)
                .plus(block(Float.MIN_VALUE))
                .plus(block(-Float.MAX_VALUE))
                .plus(block(0));
        assertThat(sums.mean(0)).isEqualTo(Float.MIN_VALUE / 4.0);
    }

    @Test
    void aTrillionSamplesKeepATinyVariance() {
        ExactSums sums = block(1000).plus(block(1000 + 0x1p-14f));
        for (int i = 0; i < 39; i++) {
            sums = sums.plus(sums);
        }
        assertThat(sums.samples()).isEqualTo(1L << 40);
        assertThat(sums.mean(0)).isEqualTo(1000 + 0x1p-15);
        assertThat(sums.variance(0)).isEqualTo(0x1p-30);
    }

    @Test
    void anOverflowIsRemembered() {
        assertThat(block(1).plus(block(Float.POSITIVE_INFINITY)).finite()).isFalse();
    }
}

package dev.lockstep.pricing.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class PortableMathTest {
    @Test
    void expAndLogAreWithinAFewUnitsInTheLastPlace() {
        var random = new SplittableRandom(1);
        double meanError = 0;
        int count = 1_000_000;
        for (int i = 0; i < count; i++) {
            float x = (float) random.nextDouble(-3, 3);
            double error = PortableMath.exp(x) / Math.exp(x) - 1;
            meanError += error / count;
            float y = (float) Math.exp(random.nextDouble(-80, 80) * Math.pow(random.nextDouble(), 8));
            if (Math.abs(error) > 1.5e-7
                    || Math.abs(PortableMath.log(y) - Math.log(y)) > 3 * Math.ulp((float) Math.log(y))) {
                throw new AssertionError("exp of " + x + " or log of " + y + " is off");
            }
        }
        assertThat(meanError).isCloseTo(0, within(2e-9));
    }

    @Test
    void zeroIsExactAndTheEndsOfTheRangeAreSound() {
        assertThat(PortableMath.exp(0)).isEqualTo(1);
        assertThat(PortableMath.log(1)).isZero();
        assertThat((double) PortableMath.exp(-PortableMath.EXP_LIMIT)).isCloseTo(Math.exp(-80), withinPercentage(2e-4));
        assertThat((double) PortableMath.exp(PortableMath.EXP_LIMIT)).isCloseTo(Math.exp(80), withinPercentage(2e-4));
    }
}

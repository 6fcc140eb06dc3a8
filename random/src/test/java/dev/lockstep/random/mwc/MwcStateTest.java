package dev.lockstep.random.mwc;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import org.junit.jupiter.api.Test;

class MwcStateTest {
    /** The order of a square other than 1 divides half of the modulus less one, so it is that prime. */
    @Test
    void thePeriodIsAPrimeAboveTwoToThe158() {
        BigInteger period = MwcState.MODULUS.shiftRight(1);
        assertThat(MwcState.MODULUS.isProbablePrime(128)).isTrue();
        assertThat(period.isProbablePrime(128)).isTrue();
        assertThat(period).isGreaterThan(ONE.shiftLeft(158));
        MwcState state = MwcState.start(1, 2);
        int[] start = state.digits();
        state.fill(new int[5], 0, 5);
        assertThat(state.digits()).isNotEqualTo(start);
        state.skip(period.subtract(BigInteger.valueOf(5)));
        assertThat(state.digits()).isEqualTo(start);
    }
}

package dev.lockstep.random.mwc;

import dev.lockstep.random.Philox;
import java.math.BigInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The state of {@code mwc160}, a multiply-with-carry generator (Marsaglia, 1994) with a lag of four words.
 *
 * <p>The four words and the carry are the digits of one number, and a step divides that number by 2^32 modulo the prime
 * {@link #MODULUS}. A skip is therefore one multiplication. Half of the modulus less one is prime too, and is the period. The
 * output is the exclusive or of two words and the high half of the step's product, which hides the lattice that the words alone lie on.
 */
public final class MwcState {
    static final long MULTIPLIER = 0xFF5E475DL;
    static final BigInteger MODULUS =
            BigInteger.valueOf(MULTIPLIER).shiftLeft(128).subtract(BigInteger.ONE);

    private static final int DIGITS = 5;

    /** The inverse of 2^32. */
    private static final BigInteger STEP = BigInteger.valueOf(MULTIPLIER).shiftLeft(96);

    /** The letters "mwc160". */
    private static final long SEEDING_KEY = 0x6D7763313630L;

    /** Any carry between 0 and the multiplier keeps the state away from the two that never change. */
    private static final int FIRST_CARRY = 0x7F4A7C15;

    /** The last four words, oldest first, and then the carry. */
    private int[] digits;

    private MwcState(int[] digits) {
        this.digits = digits;
    }

    /** Philox is a permutation of its counter, so each pair of seed and stream starts at a place of its own. */
    public static MwcState start(long seed, long stream) {
        int[] digits = {0, 0, 0, 0, FIRST_CARRY};
        Philox.generate(SEEDING_KEY, (int) seed, (int) (seed >>> 32), (int) stream, (int) (stream >>> 32), digits);
        return new MwcState(digits);
    }

    /** The digits of the factors that skip 2^0 to 2^63 words, each times 2^160 for Montgomery's multiplication. */
    public static int[] skipFactors() {
        return Stream.iterate(STEP, factor -> factor.pow(2).mod(MODULUS))
                .limit(Long.SIZE)
                .flatMapToInt(factor ->
                        digitsOf(factor.shiftLeft(DIGITS * Integer.SIZE).mod(MODULUS)))
                .toArray();
    }

    public int[] digits() {
        return digits.clone();
    }

    public MwcState copy() {
        return new MwcState(digits());
    }

    /** Writes the next words. */
    public void fill(int[] out, int offset, int count) {
        int oldest = digits[0];
        int second = digits[1];
        int third = digits[2];
        int newest = digits[3];
        long carry = Integer.toUnsignedLong(digits[4]);
        for (int i = 0; i < count; i++) {
            long product = Integer.toUnsignedLong(oldest) * MULTIPLIER;
            long sum = product + carry;
            oldest = second;
            second = third;
            third = newest;
            newest = (int) sum;
            carry = sum >>> Integer.SIZE;
            out[offset + i] = second ^ newest ^ (int) (product >>> Integer.SIZE);
        }
        digits = new int[] {oldest, second, third, newest, (int) carry};
    }

    public void skip(BigInteger words) {
        BigInteger number = BigInteger.ZERO;
        for (int i = DIGITS - 1; i >= 0; i--) {
            number = number.shiftLeft(Integer.SIZE).add(BigInteger.valueOf(Integer.toUnsignedLong(digits[i])));
        }
        digits = digitsOf(number.multiply(STEP.modPow(words, MODULUS)).mod(MODULUS))
                .toArray();
    }

    private static IntStream digitsOf(BigInteger number) {
        return IntStream.range(0, DIGITS)
                .map(i -> number.shiftRight(i * Integer.SIZE).intValue());
    }
}

package dev.lockstep.random.gf2;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModulusTest {
    /** x^64 + x^4 + x^3 + x + 1, the usual primitive polynomial for GF(2^64). */
    private static final long[] PRIMITIVE = {0b11011, 1};

    @ParameterizedTest
    @ValueSource(ints = {64, 1024, 2048, 4096})
    void theStoredFactorsArePrimeAndMultiplyBack(int bits) {
        var primes = FermatFactors.ofMersenne(bits);
        assertThat(primes).allMatch(prime -> prime.isProbablePrime(64));
        assertThat(primes.stream().reduce(ONE, BigInteger::multiply))
                .isEqualTo(ONE.shiftLeft(bits).subtract(ONE));
    }

    @Test
    void acceptsAPrimitivePolynomial() {
        assertThat(new Modulus(PRIMITIVE).isPrimitive()).isTrue();
    }

    @Test
    void rejectsReduciblePolynomials() {
        assertThat(new Modulus(new long[] {0b10001, 1}).isPrimitive())
                .as("a square")
                .isFalse();
        assertThat(new Modulus(new long[] {0b11010, 1}).isPrimitive())
                .as("a multiple of x")
                .isFalse();
    }

    /** Every p-th bit of a full-period sequence has an irreducible polynomial, and a period p times shorter. */
    @Test
    void rejectsAnIrreduciblePolynomialThatMissesAnyOnePrime() {
        var field = new Modulus(PRIMITIVE);
        for (BigInteger prime : FermatFactors.ofMersenne(64)) {
            assertThat(new Modulus(decimated(field, prime)).isPrimitive())
                    .as("%s", prime)
                    .isFalse();
        }
        assertThat(new Modulus(decimated(field, BigInteger.valueOf(7))).isPrimitive())
                .isTrue();
    }

    private static long[] decimated(Modulus field, BigInteger stride) {
        var bits = new BitSet();
        for (int i = 0; i < 128; i++) {
            bits.set(i, Polynomials.coefficient(field.powerOfX(stride.multiply(BigInteger.valueOf(i))), 0));
        }
        return Polynomials.minimal(bits, 128);
    }

    @Test
    void berlekampMasseyRecoversATrinomial() {
        var bits = new BitSet();
        bits.set(0);
        for (int i = 127; i < 254; i++) {
            bits.set(i, bits.get(i - 127) ^ bits.get(i - 126));
        }
        assertThat(BitSet.valueOf(Polynomials.minimal(bits, 254)).stream()).containsExactly(0, 1, 127);
    }

    @Test
    void productsEqualThoseOfLongDivision() {
        var testRandom = new Random(1);
        for (int round = 0; round < 50; round++) {
            int words = 1 + round % 5;
            long[] polynomial = testRandom.longs(words + 1).toArray();
            polynomial[words] = 1;
            long[] a = testRandom.longs(words).toArray();
            long[] b = testRandom.longs(words).toArray();
            var modulus = new Modulus(polynomial);
            assertThat(big(modulus.multiply(a, b))).isEqualTo(byHand(big(a), big(b), big(polynomial)));
            assertThat(big(modulus.square(a))).isEqualTo(byHand(big(a), big(a), big(polynomial)));
        }
    }

    private static BigInteger byHand(BigInteger a, BigInteger b, BigInteger modulus) {
        BigInteger product = BigInteger.ZERO;
        for (int bit = 0; bit < a.bitLength(); bit++) {
            product = a.testBit(bit) ? product.xor(b.shiftLeft(bit)) : product;
        }
        while (product.bitLength() >= modulus.bitLength()) {
            product = product.xor(modulus.shiftLeft(product.bitLength() - modulus.bitLength()));
        }
        return product;
    }

    private static BigInteger big(long[] polynomial) {
        return BitSet.valueOf(polynomial).stream().mapToObj(ONE::shiftLeft).reduce(BigInteger.ZERO, BigInteger::or);
    }
}

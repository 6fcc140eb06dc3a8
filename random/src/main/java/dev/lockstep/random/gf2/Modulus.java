package dev.lockstep.random.gf2;

import java.math.BigInteger;
import java.util.Arrays;

/** Does arithmetic modulo a polynomial over GF(2) whose degree is a multiple of 64. Any thread may use it. */
public final class Modulus {
    /**
     * Factors up to this degree are looked for with gcds. Most polynomials have one, and are so rejected long before
     * the full test.
     */
    private static final int SIEVED_DEGREE = 128;

    private final long[] polynomial;
    private final int words;

    /** Entry [j][v] is the remainder of the four bits v times x^(degree + 4j). */
    private final long[][][] overflow = new long[16][16][];

    public Modulus(long[] polynomial) {
        int degree = Polynomials.degree(polynomial);
        if (degree <= 0 || degree % Long.SIZE != 0) {
            throw new IllegalArgumentException("the degree of a modulus must be a multiple of 64, not " + degree);
        }
        this.polynomial = polynomial.clone();
        this.words = degree / Long.SIZE;
        long[] power = Arrays.copyOf(polynomial, words);
        for (long[][] digit : overflow) {
            digit[0] = new long[words];
            for (int bit = 1; bit < digit.length; bit *= 2) {
                for (int lower = 0; lower < bit; lower++) {
                    digit[bit + lower] = digit[lower].clone();
                    Polynomials.addShifted(digit[bit + lower], power, degree - 1, 0);
                }
                power = timesX(power);
            }
        }
    }

    public int degree() {
        return words * Long.SIZE;
    }

    /** The number of terms. */
    public int weight() {
        return Polynomials.weight(polynomial);
    }

    /** The remainder of x^exponent. */
    public long[] powerOfX(BigInteger exponent) {
        long[] power = monomial(0);
        for (int bit = exponent.bitLength() - 1; bit >= 0; bit--) {
            power = exponent.testBit(bit) ? timesX(square(power)) : square(power);
        }
        return power;
    }

    public long[] multiply(long[] a, long[] b) {
        long[] wide = new long[2 * words];
        for (int power = 0; power < degree(); power++) {
            if (Polynomials.coefficient(a, power)) {
                Polynomials.addShifted(wide, b, degree() - 1, power);
            }
        }
        return reduce(wide);
    }

    public long[] square(long[] a) {
        long[] wide = new long[2 * words];
        for (int word = 0; word < words; word++) {
            wide[2 * word] = spread(a[word] & 0xFFFFFFFFL);
            wide[2 * word + 1] = spread(a[word] >>> Integer.SIZE);
        }
        return reduce(wide);
    }

    /**
     * Whether x has the order 2^degree - 1, so that a recurrence with this polynomial visits every state but zero.
     *
     * @throws IllegalArgumentException unless the degree is a power of two up to 4,096
     */
    public boolean isPrimitive() {
        var primes = FermatFactors.ofMersenne(degree());
        long[] power = monomial(1);
        for (int squarings = 1; squarings <= degree(); squarings++) {
            power = square(power);
            if (squarings <= Math.min(SIEVED_DEGREE, degree() / 2) && sharesFactor(power)) {
                return false;
            }
        }
        BigInteger order = BigInteger.ONE.shiftLeft(degree()).subtract(BigInteger.ONE);
        return Polynomials.coefficient(polynomial, 0)
                && Arrays.equals(power, monomial(1))
                && primes.stream().noneMatch(prime -> Arrays.equals(powerOfX(order.divide(prime)), monomial(0)));
    }

    /**
     * Given x^(2^k), tests for a factor whose degree divides k. The product of all irreducible polynomials of those
     * degrees is x^(2^k) + x.
     */
    private boolean sharesFactor(long[] power) {
        long[] plusX = power.clone();
        plusX[0] ^= 2;
        return !Polynomials.coprime(polynomial, plusX);
    }

    private long[] monomial(int power) {
        long[] result = new long[words];
        result[0] = 1L << power;
        return result;
    }

    private long[] timesX(long[] a) {
        long[] result = new long[words];
        long wraps = a[words - 1] >> -1;
        long carry = 0;
        for (int word = 0; word < words; word++) {
            result[word] = (a[word] << 1 | carry) ^ (polynomial[word] & wraps);
            carry = a[word] >>> -1;
        }
        return result;
    }

    private long[] reduce(long[] wide) {
        for (int base = words - 1; base >= 0; base--) {
            long top = wide[base + words];
            for (int digit = 0; digit < overflow.length; digit += 4, top >>>= 16) {
                long[] a = overflow[digit][(int) top & 15];
                long[] b = overflow[digit + 1][(int) top >>> 4 & 15];
                long[] c = overflow[digit + 2][(int) top >>> 8 & 15];
                long[] d = overflow[digit + 3][(int) top >>> 12 & 15];
                for (int word = 0; word < words; word++) {
                    wide[base + word] ^= a[word] ^ b[word] ^ c[word] ^ d[word];
                }
            }
        }
        return Arrays.copyOf(wide, words);
    }

    /**
     * Interleaves 32 bits with zeros, which squares them as a polynomial. {@link Long#expand} is very slow on some
     * processors.
     */
    private static long spread(long half) {
        long bits = (half | half << 16) & 0x0000FFFF0000FFFFL;
        bits = (bits | bits << 8) & 0x00FF00FF00FF00FFL;
        bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0FL;
        bits = (bits | bits << 2) & 0x3333333333333333L;
        return (bits | bits << 1) & 0x5555555555555555L;
    }
}

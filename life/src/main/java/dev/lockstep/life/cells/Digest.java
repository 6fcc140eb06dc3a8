package dev.lockstep.life.cells;

import java.math.BigInteger;

/**
 * The arithmetic of a pattern's fingerprint, which is the sum of state · A^x · B^y over its cells, modulo the prime
 * 2^61 − 1.
 *
 * <p>Moving a piece of a pattern multiplies its sum by a constant. So the sums of words, tiles and tree nodes can be
 * combined at any alignment, and a shared node needs to be summed only once. A and B are primitive roots. Users keep
 * digests, so these constants must never change.
 */
public final class Digest {
    public static final long PRIME = (1L << 61) - 1;
    public static final long A = 0xD413CCCFE779921L;
    public static final long B = 0x176CF5D0B09954E7L;

    private static final BigInteger ORDER = BigInteger.valueOf(PRIME - 1);
    private static final long INVERSE_A = power(A, PRIME - 2);
    private static final long INVERSE_B = power(B, PRIME - 2);
    private static final long[] BYTE_SUMS = byteSums();

    private Digest() {}

    public static long add(long a, long b) {
        long sum = a + b;
        return sum >= PRIME ? sum - PRIME : sum;
    }

    public static long multiply(long a, long b) {
        long low = a * b;
        return add(low & PRIME, Math.multiplyHigh(a, b) << 3 | low >>> 61);
    }

    /** Returns a power of A or B, for an exponent of any size or sign. */
    public static long power(long base, BigInteger exponent) {
        return power(base, exponent.mod(ORDER).longValue());
    }

    /** Returns A^x · B^y, the factor for a piece at (x, y). */
    public static long factor(long x, long y) {
        return multiply(x < 0 ? power(INVERSE_A, -x) : power(A, x), y < 0 ? power(INVERSE_B, -y) : power(B, y));
    }

    private static long power(long base, long exponent) {
        long result = 1;
        long square = base;
        for (long rest = exponent; rest != 0; rest >>>= 1) {
            if ((rest & 1) != 0) {
                result = multiply(result, square);
            }
            square = multiply(square, square);
        }
        return result;
    }

    /** Returns the sum of a piece after it is moved by dx to the right and dy downwards. */
    public static long move(long sum, BigInteger dx, BigInteger dy) {
        return multiply(sum, multiply(power(A, dx), power(B, dy)));
    }

    /** Returns the sum of A^i over the set bits i of a word. */
    public static long ofWord(long word) {
        long sum = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            // Eight terms below 2^61 cannot overflow an unsigned long.
            sum += BYTE_SUMS[i << Byte.SIZE | ((int) (word >>> (Byte.SIZE * i)) & 0xFF)];
        }
        return add(sum & PRIME, sum >>> 61);
    }

    private static long[] byteSums() {
        long[] sums = new long[Long.BYTES << Byte.SIZE];
        long power = 1;
        for (int bit = 0; bit < Long.SIZE; bit++) {
            int table = (bit / Byte.SIZE) << Byte.SIZE;
            int value = 1 << (bit % Byte.SIZE);
            for (int lower = 0; lower < value; lower++) {
                sums[table + value + lower] = add(sums[table + lower], power);
            }
            power = multiply(power, A);
        }
        return sums;
    }
}

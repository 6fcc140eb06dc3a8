package dev.lockstep.random.gf2;

import java.util.Arrays;
import java.util.BitSet;

/** Operations on polynomials over GF(2) that need no modulus. */
public final class Polynomials {
    private Polynomials() {}

    /** The degree, or -1 for zero. */
    public static int degree(long[] polynomial) {
        return degreeFrom(polynomial, polynomial.length - 1);
    }

    public static boolean coefficient(long[] polynomial, int power) {
        return (polynomial[power / Long.SIZE] >>> power & 1) != 0;
    }

    /** The number of terms. */
    public static int weight(long[] polynomial) {
        return Arrays.stream(polynomial).mapToInt(Long::bitCount).sum();
    }

    /**
     * The characteristic polynomial of the shortest recurrence that gives the first {@code length} bits, by the
     * Berlekamp-Massey algorithm. Its degree is their linear complexity.
     */
    public static long[] minimal(BitSet bits, int length) {
        int words = length / Long.SIZE + 2;
        long[] connection = new long[words];
        long[] previous = new long[words];
        long[] newestFirst = new long[words];
        connection[0] = 1;
        previous[0] = 1;
        int complexity = 0;
        int previousDegree = 0;
        int lastChange = -1;
        for (int i = 0; i < length; i++) {
            for (int word = i / Long.SIZE; word > 0; word--) {
                newestFirst[word] = newestFirst[word] << 1 | newestFirst[word - 1] >>> -1;
            }
            newestFirst[0] = newestFirst[0] << 1 | (bits.get(i) ? 1 : 0);
            long products = 0;
            for (int word = 0; word <= complexity / Long.SIZE; word++) {
                products ^= connection[word] & newestFirst[word];
            }
            if (Long.bitCount(products) % 2 == 0) {
                continue;
            }
            long[] before = 2 * complexity <= i ? connection.clone() : null;
            addShifted(connection, previous, previousDegree, i - lastChange);
            if (before != null) {
                previous = before;
                previousDegree = complexity;
                complexity = i + 1 - complexity;
                lastChange = i;
            }
        }
        return reversed(connection, complexity);
    }

    /** Whether two polynomials, not both zero, have no common factor. */
    static boolean coprime(long[] first, long[] second) {
        long[] a = first.clone();
        long[] b = second.clone();
        int degreeA = degree(a);
        int degreeB = degree(b);
        while (degreeA >= 0 && degreeB >= 0) {
            if (degreeA >= degreeB) {
                addShifted(a, b, degreeB, degreeA - degreeB);
                degreeA = degreeFrom(a, degreeA / Long.SIZE);
            } else {
                addShifted(b, a, degreeA, degreeB - degreeA);
                degreeB = degreeFrom(b, degreeB / Long.SIZE);
            }
        }
        return Math.max(degreeA, degreeB) == 0;
    }

    /** Adds {@code term}, of at most the given degree, times x^shift. The result must fit in {@code sum}. */
    static void addShifted(long[] sum, long[] term, int degree, int shift) {
        int offset = shift / Long.SIZE;
        int words = degree / Long.SIZE + 1;
        long carry = 0;
        for (int word = 0; word < words; word++) {
            sum[offset + word] ^= term[word] << shift | carry;
            // This takes two shifts, because Java treats a shift by 64 as a shift by 0.
            carry = term[word] >>> 1 >>> ~shift;
        }
        if (carry != 0) {
            sum[offset + words] ^= carry;
        }
    }

    private static int degreeFrom(long[] polynomial, int topWord) {
        for (int word = topWord; word >= 0; word--) {
            if (polynomial[word] != 0) {
                return (word + 1) * Long.SIZE - 1 - Long.numberOfLeadingZeros(polynomial[word]);
            }
        }
        return -1;
    }

    private static long[] reversed(long[] polynomial, int degree) {
        long[] result = new long[degree / Long.SIZE + 1];
        for (int power = 0; power <= degree; power++) {
            if (coefficient(polynomial, degree - power)) {
                result[power / Long.SIZE] |= 1L << power;
            }
        }
        return result;
    }
}

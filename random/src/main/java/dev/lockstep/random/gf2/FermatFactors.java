package dev.lockstep.random.gf2;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** The prime factors of 2^n - 1 for n = 2^k, which is the product of the Fermat numbers F0 to F(k - 1). */
final class FermatFactors {
    /** Entry i has every prime factor of Fi = 2^(2^i) + 1 but the largest, which is what remains. */
    private static final List<List<String>> SMALLER = List.of(
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of("641"),
            List.of("274177"),
            List.of("59649589127497217"),
            List.of("1238926361552897"),
            List.of("2424833", "7455602825647884208337395736200454918783366342657"),
            List.of("45592577", "6487031809", "4659775785220018543264560743076778192897"),
            List.of("319489", "974849", "167988556341760475137", "3560841906445833920513"));

    private FermatFactors() {}

    static List<BigInteger> ofMersenne(int exponent) {
        int count = Integer.numberOfTrailingZeros(exponent);
        if (Integer.bitCount(exponent) != 1 || count > SMALLER.size()) {
            throw new IllegalArgumentException("the factors of 2^" + exponent + " - 1 are not known here");
        }
        var primes = new ArrayList<BigInteger>();
        for (int i = 0; i < count; i++) {
            BigInteger rest = BigInteger.ONE.shiftLeft(1 << i).add(BigInteger.ONE);
            for (String digits : SMALLER.get(i)) {
                primes.add(new BigInteger(digits));
                rest = rest.divide(primes.getLast());
            }
            primes.add(rest);
        }
        return primes;
    }
}

package dev.lockstep.bench.patterns;

import dev.lockstep.life.Box;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.PatternFormatException;
import java.math.BigInteger;
import java.util.Optional;

/** How far a spaceship has moved in a whole period. */
record Displacement(BigInteger x, BigInteger y) {
    private static final BigInteger DIGEST_MODULUS =
            BigInteger.ONE.shiftLeft(61).subtract(BigInteger.ONE);

    /** Returns how far the start must be moved to give a run's result, or nothing if the result has other cells. */
    static Optional<Displacement> between(Pattern start, RunOutcome.Details result) {
        Box end = result.box();
        return end == null
                ? Optional.empty()
                : start.box()
                        .map(box -> new Displacement(
                                end.x().subtract(box.x()), end.y().subtract(box.y())))
                        .filter(move -> move.apply(start.digest()) == result.digest());
    }

    /** Moving a pattern multiplies its digest by the digest of one cell at the place to which the origin moves. */
    private long apply(long digest) {
        try {
            long factor = Pattern.parse("#CXRLE Pos=" + x + "," + y + "\nx = 1, y = 1\no!")
                    .digest();
            return BigInteger.valueOf(digest)
                    .multiply(BigInteger.valueOf(factor))
                    .mod(DIGEST_MODULUS)
                    .longValueExact();
        } catch (PatternFormatException e) {
            throw new IllegalStateException("a single cell could not be placed at " + this, e);
        }
    }

    @Override
    public String toString() {
        return "(" + x + ", " + y + ")";
    }
}

package dev.lockstep.random.source;

import java.math.BigInteger;
import java.util.function.IntSupplier;

/** Gives a stream's words one at a time, with no vectors and no GPU. It is the reference that fills are checked against. */
public final class ScalarWords implements IntSupplier {
    private final RowSource source;
    private final int[] row = new int[RowSource.ROW];
    private int next;

    public ScalarWords(Algorithm algorithm, long seed, long stream, BigInteger position) {
        BigInteger[] rowsAndWords = position.divideAndRemainder(BigInteger.valueOf(RowSource.ROW));
        source = algorithm.open(seed, stream);
        source.skip(rowsAndWords[0]);
        source.fillScalar(row, 0, 1);
        next = rowsAndWords[1].intValue();
    }

    @Override
    public int getAsInt() {
        if (next == row.length) {
            source.fillScalar(row, 0, 1);
            next = 0;
        }
        return row[next++];
    }
}

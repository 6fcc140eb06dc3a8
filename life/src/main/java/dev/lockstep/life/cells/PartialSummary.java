package dev.lockstep.life.cells;

import dev.lockstep.life.Box;
import java.math.BigInteger;
import java.util.Optional;

/**
 * A {@link Summary} of a piece of a board that is small enough for longs. {@code right} and {@code bottom} are
 * exclusive.
 */
public record PartialSummary(long population, long digest, long left, long top, long right, long bottom) {
    public static final PartialSummary EMPTY =
            new PartialSummary(0, 0, Long.MAX_VALUE, Long.MAX_VALUE, Long.MIN_VALUE, Long.MIN_VALUE);

    /** Summarises at most 64 rows of one word each, which are given plane after plane. */
    public static PartialSummary ofRows(long[] words, int height) {
        long sum = 0;
        long columns = 0;
        long rows = 0;
        int count = 0;
        for (int y = height - 1; y >= 0; y--) {
            long occupied = 0;
            long rowSum = 0;
            for (int i = words.length - height + y; i >= 0; i -= height) {
                occupied |= words[i];
                rowSum = Digest.add(Digest.add(rowSum, rowSum), words[i] == 0 ? 0 : Digest.ofWord(words[i]));
            }
            sum = Digest.add(Digest.multiply(sum, Digest.B), rowSum);
            count += Long.bitCount(occupied);
            columns |= occupied;
            rows |= occupied == 0 ? 0 : 1L << y;
        }
        return of(count, sum, columns, rows);
    }

    /** Makes the summary of at most 64×64 cells, given a bit for each column and each row that has a cell in it. */
    static PartialSummary of(int population, long digest, long columns, long rows) {
        return new PartialSummary(
                population,
                digest,
                Long.numberOfTrailingZeros(columns),
                Long.numberOfTrailingZeros(rows),
                Long.SIZE - Long.numberOfLeadingZeros(columns),
                Long.SIZE - Long.numberOfLeadingZeros(rows));
    }

    /**
     * Adds a piece that is placed at (x, y). The caller supplies {@code factor}, which is A^x · B^y of {@link Digest}.
     */
    public PartialSummary plus(PartialSummary piece, long x, long y, long factor) {
        if (piece.population == 0) {
            return this;
        }
        return new PartialSummary(
                population + piece.population,
                Digest.add(digest, Digest.multiply(piece.digest, factor)),
                Math.min(left, piece.left + x),
                Math.min(top, piece.top + y),
                Math.max(right, piece.right + x),
                Math.max(bottom, piece.bottom + y));
    }

    public Summary toSummary() {
        return population == 0
                ? Summary.EMPTY
                : new Summary(
                        BigInteger.valueOf(population),
                        Optional.of(Box.of(left, top, right - left, bottom - top)),
                        digest);
    }
}

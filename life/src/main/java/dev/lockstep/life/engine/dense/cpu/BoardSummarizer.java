package dev.lockstep.life.engine.dense.cpu;

import dev.lockstep.life.cells.Digest;
import dev.lockstep.life.cells.PartialSummary;
import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.runtime.host.Workers;
import java.math.BigInteger;
import java.util.Arrays;

/** Computes the summary of a board in place, one cache block at a time. */
final class BoardSummarizer {
    private static final long NEXT_WORD = Digest.power(Digest.A, BigInteger.valueOf(Long.SIZE));

    private BoardSummarizer() {}

    static PartialSummary of(BitRows board, int planes, CacheBlocking blocking, Workers workers) {
        PartialSummary[] sums = new PartialSummary[Math.min(workers.threads(), blocking.count())];
        Arrays.fill(sums, PartialSummary.EMPTY);
        workers.forEach(blocking.count(), (worker, index) -> {
            CacheBlock.Area area = blocking.area(index);
            long x = (long) area.firstWord() * Long.SIZE;
            long factor = Digest.move(1, BigInteger.valueOf(x), BigInteger.valueOf(area.top()));
            long[] words = new long[planes * area.words()];
            for (int y = area.top(); y < area.top() + area.rows(); y++) {
                for (int plane = 0; plane < planes; plane++) {
                    board.read(y, plane, area.firstWord(), words, plane * area.words(), area.words());
                }
                sums[worker] = sums[worker].plus(row(words, area.words()), x, y, factor);
                factor = Digest.multiply(factor, Digest.B);
            }
        });
        PartialSummary total = PartialSummary.EMPTY;
        for (PartialSummary sum : sums) {
            total = total.plus(sum, 0, 0, 1);
        }
        return total;
    }

    /** Summarises one row, given as its planes one after another, each of {@code length} words. */
    private static PartialSummary row(long[] words, int length) {
        long population = 0;
        long digest = 0;
        long left = 0;
        long right = 0;
        for (int word = length - 1; word >= 0; word--) {
            long occupied = 0;
            long sum = 0;
            for (int i = words.length - length + word; i >= 0; i -= length) {
                occupied |= words[i];
                sum = Digest.add(Digest.add(sum, sum), Digest.ofWord(words[i]));
            }
            digest = Digest.add(Digest.multiply(digest, NEXT_WORD), sum);
            if (occupied != 0) {
                population += Long.bitCount(occupied);
                left = (long) word * Long.SIZE + Long.numberOfTrailingZeros(occupied);
                right = Math.max(right, (word + 1L) * Long.SIZE - Long.numberOfLeadingZeros(occupied));
            }
        }
        return new PartialSummary(population, digest, left, 0, right, 1);
    }
}

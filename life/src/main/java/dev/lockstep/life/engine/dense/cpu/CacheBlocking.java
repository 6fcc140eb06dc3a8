package dev.lockstep.life.engine.dense.cpu;

import dev.lockstep.life.engine.UnfoldedGrid;
import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.kernel.cpu.ColumnKernel;
import dev.lockstep.life.kernel.cpu.RangeKernel;
import dev.lockstep.life.kernel.cpu.RangeWindow;
import dev.lockstep.life.rule.Transition;

/**
 * How a board is cut into cache blocks of nearly equal size.
 *
 * @param rows the maximum number of rows in a block
 * @param words the maximum number of words in a block's row
 * @param range the rule's range
 */
record CacheBlocking(int height, int boardWords, int rows, int words, int range) {
    /** A block should stay in an L2 cache of 1 MiB, together with its halo and the board that streams past. */
    private static final int BLOCK_BYTES = 448 << 10;

    /** Copying a block in and out takes as long as about this many generations: 4 with AVX2 and 9 with AVX-512, on a Zen 5. */
    private static final int COPY_GENERATIONS = 5;

    /** With fewer rows in a block, the halo would cost more than another thread gains. */
    private static final int MIN_ROWS = 64;

    /** A running sum starts two ranges above its block, so a block is this many ranges high, and no less than these rows. */
    private static final int RANGES_PER_BLOCK = 10;

    private static final int MIN_RANGE_ROWS = 256;

    static CacheBlocking of(int width, int height, Transition transition, int threads) {
        int planes = transition.planes();
        int boardWords = BitRows.words(width);
        int across = Math.ceilDiv(boardWords, CacheBlock.maxWords(planes));
        int words = across == 1 ? boardWords : fillingVectors(Math.ceilDiv(boardWords, across));
        int usedWords = Math.max(words + 6, CacheBlock.pitch(planes) / 2);
        int fitting = Math.max(MIN_ROWS, BLOCK_BYTES / (usedWords * planes * Long.BYTES));
        int down = Math.ceilDiv(height, fitting);
        // Give every thread the same number of blocks, if the board is high enough.
        while ((long) down * across % threads != 0 && height / (down + 1) >= MIN_ROWS) {
            down++;
        }
        return new CacheBlocking(height, boardWords, Math.ceilDiv(height, down), words, transition.range());
    }

    /** Widens a block until it and its two words of halo fill whole vectors. */
    private static int fillingVectors(int words) {
        return Math.ceilDiv(words + 2, ColumnKernel.MAX_LANES) * ColumnKernel.MAX_LANES - 2;
    }

    /** Cuts a board for {@link RangeBlock}s, whose fields stay in the cache however large they are. */
    static CacheBlocking forRangeKernel(int width, int height, int range, int threads) {
        int boardWords = BitRows.words(width);
        int across = Math.ceilDiv(boardWords, RangeWindow.MAX_WORDS - 2 * RangeKernel.haloWords(range));
        int down = Math.ceilDiv(height, Math.max(MIN_RANGE_ROWS, RANGES_PER_BLOCK * range));
        while ((long) down * across % threads != 0 && height / (down + 1) >= Math.max(MIN_ROWS, range)) {
            down++;
        }
        return new CacheBlocking(
                height, boardWords, Math.ceilDiv(height, down), Math.ceilDiv(boardWords, across), range);
    }

    /**
     * The rows of halo above and below a block. Stepping them costs about as much as copying the block, which minimises
     * the sum of the two. There are always enough for one generation, and no more than the halo word at each side lasts for.
     */
    int halo() {
        long best = Math.round(Math.sqrt((double) COPY_GENERATIONS * Math.max(rows, MIN_ROWS)) / 8) * 8;
        return Math.max(range, (int) Math.min(best, Long.SIZE));
    }

    /** The generations that the halo lasts for. */
    int depth() {
        return halo() / range;
    }

    /** Whether a block holds whole rows whose ends are dead or joined to each other, and so needs no halo at its sides. */
    boolean hasWholeRows(UnfoldedGrid unfolded) {
        return range == 1 && words == boardWords && unfolded.hasIndependentRows();
    }

    int count() {
        return Math.multiplyExact(across(), Math.ceilDiv(height, rows));
    }

    CacheBlock.Area area(int index) {
        int top = index / across() * rows;
        int firstWord = index % across() * words;
        return new CacheBlock.Area(
                top, Math.min(rows, height - top), firstWord, Math.min(words, boardWords - firstWord));
    }

    private int across() {
        return Math.ceilDiv(boardWords, words);
    }
}

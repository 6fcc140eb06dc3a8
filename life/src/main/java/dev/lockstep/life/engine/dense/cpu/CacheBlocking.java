package dev.lockstep.life.engine.dense.cpu;

import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.rule.Transition;

/**
 * How a board is cut into tiles of nearly equal size.
 *
 * @param rows the most rows in a tile
 * @param words the most words in a tile's row
 * @param range the rule's range
 */
record CacheBlocking(int height, int boardWords, int rows, int words, int range) {
    /** With its halo, and the board streaming past, a tile must stay in an L2 cache of 512 KiB. */
    private static final int TILE_BYTES = 288 << 10;

    /** Copying a tile in and out takes as long as about this many generations, on an EPYC with AVX2. */
    private static final int COPY_GENERATIONS = 2;

    /** Any fewer, and the halo would cost more than another thread gains. */
    private static final int MIN_ROWS = 64;

    static CacheBlocking of(int width, int height, Transition transition, int threads) {
        int planes = transition.planes();
        int boardWords = BitRows.words(width);
        int across = Math.ceilDiv(boardWords, CacheBlock.maxWords(planes));
        int words = Math.ceilDiv(boardWords, across);
        int usedWords = Math.max(words + 6, CacheBlock.pitch(planes) / 2);
        int fitting = Math.max(MIN_ROWS, TILE_BYTES / (usedWords * planes * Long.BYTES));
        int down = Math.ceilDiv(height, fitting);
        // The same number of tiles for every thread, if the board is high enough.
        while ((long) down * across % threads != 0 && height / (down + 1) >= MIN_ROWS) {
            down++;
        }
        return new CacheBlocking(height, boardWords, Math.ceilDiv(height, down), words, transition.range());
    }

    /** The rows of halo above and below: so many that stepping them costs as much as the copying, and enough for one generation. */
    int halo() {
        return Math.max(
                range, (int) Math.round(Math.sqrt((double) COPY_GENERATIONS * Math.max(rows, MIN_ROWS)) / 8) * 8);
    }

    /** The generations that the halo lasts for. */
    int depth() {
        return halo() / range;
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

package dev.lockstep.life.engine.cpu;

import dev.lockstep.life.engine.dense.BitRows;

/**
 * How a board is cut into tiles of nearly equal size.
 *
 * @param rows the most rows in a tile
 * @param words the most words in a tile's row
 */
record Tiling(int height, int boardWords, int rows, int words) {
    /** Half of a small L2 cache. */
    static final int TILE_BYTES = Integer.getInteger("tb", 256) << 10;

    /** Any fewer, and the halo would cost more than another thread gains. */
    private static final int MIN_ROWS = 64;

    static Tiling of(int width, int height, int planes, int threads) {
        int boardWords = BitRows.words(width);
        int across = Math.ceilDiv(boardWords, Tile.maxWords(planes));
        int words = Math.ceilDiv(boardWords, across);
        int fitting = Math.max(MIN_ROWS, TILE_BYTES / (Tile.pitch(planes) * planes * Long.BYTES));
        int down = Math.ceilDiv(height, fitting);
        // The same number of tiles for every thread, if the board is high enough.
        while ((long) down * across % threads != 0 && height / (down + 1) >= MIN_ROWS) {
            down++;
        }
        return new Tiling(height, boardWords, Math.ceilDiv(height, down), words);
    }

    int count() {
        return Math.multiplyExact(across(), Math.ceilDiv(height, rows));
    }

    Tile.Area area(int index) {
        int top = index / across() * rows;
        int firstWord = index % across() * words;
        return new Tile.Area(top, Math.min(rows, height - top), firstWord, Math.min(words, boardWords - firstWord));
    }

    private int across() {
        return Math.ceilDiv(boardWords, words);
    }
}

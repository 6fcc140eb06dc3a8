package dev.lockstep.life.engine.sparse.large;

/** A rectangle of cells, counted from a tile's top-left cell. Its right and bottom bounds are exclusive. */
record TileArea(int left, int top, int right, int bottom) {
    static final TileArea NONE =
            new TileArea(Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE);

    /** The smallest area that holds the set bits of a word of a row. There must be some. */
    static TileArea ofBits(int word, int row, long bits) {
        int x = word * Long.SIZE;
        return new TileArea(
                x + Long.numberOfTrailingZeros(bits), row, x + Long.SIZE - Long.numberOfLeadingZeros(bits), row + 1);
    }

    boolean isEmpty() {
        return left >= right;
    }

    int width() {
        return right - left;
    }

    int height() {
        return bottom - top;
    }

    /** The smallest area that holds both. */
    TileArea union(TileArea other) {
        return new TileArea(
                Math.min(left, other.left),
                Math.min(top, other.top),
                Math.max(right, other.right),
                Math.max(bottom, other.bottom));
    }
}

package dev.lockstep.life.census.board;

import dev.lockstep.life.analysis.RunningPattern;

/** Cuts the ash of a two-state rule into pieces of up to 8×8 cells. Nearly all are whole objects, or several that lie close. */
final class AshPieces {
    private static final int SIDE = 8;

    // Where a piece's square starts, from the first of its cells that is found. Most of an object lies below that cell.
    private static final int LEFT = 3;
    private static final int ABOVE = 1;

    private AshPieces() {}

    /** Visits each piece. The two copies must have the same cells, since it takes the pieces out of one and then restores it. */
    static void forEach(Pages pages, int now, RunningPattern.PieceVisitor visitor) {
        int copy = 1 - now;
        long[] words = pages.words();
        for (int page = 1; page < pages.count(); page++) {
            int start = pages.start(page, copy, 0);
            for (int row = 0; row < Pages.SIDE && !pages.isKnownEmpty(page); row++) {
                while (words[start + row] != 0) {
                    int x = Pages.SIDE * pages.column(page) + Long.numberOfTrailingZeros(words[start + row]);
                    take(pages, copy, x - LEFT, Pages.SIDE * pages.row(page) + row - ABOVE, visitor);
                }
            }
        }
        for (int page = 1; page < pages.count(); page++) {
            if (!pages.isKnownEmpty(page)) {
                System.arraycopy(words, pages.start(page, now, 0), words, pages.start(page, copy, 0), Pages.SIDE);
            }
        }
    }

    private static void take(Pages pages, int copy, int x, int y, RunningPattern.PieceVisitor visitor) {
        long square = pages.square(copy, x, y);
        long piece = 1L << (SIDE * ABOVE + LEFT);
        // A fixed number of rounds reaches across any common object, and has no branch to mispredict.
        for (int round = 0; round < 3; round++) {
            piece = square & widened(widened(piece));
        }
        pages.flipSquare(copy, x, y, piece);
        int left = Integer.numberOfTrailingZeros(ChangedBlocks.columnsOf(piece));
        int top = Long.numberOfTrailingZeros(piece) / SIDE;
        visitor.visit(piece >>> (SIDE * top + left), x + left, y + top);
    }

    private static long widened(long cells) {
        long wide = cells | (cells << 1 & ~ChangedBlocks.FIRST_COLUMN) | (cells & ~ChangedBlocks.FIRST_COLUMN) >>> 1;
        return wide | wide << SIDE | wide >>> SIDE;
    }
}

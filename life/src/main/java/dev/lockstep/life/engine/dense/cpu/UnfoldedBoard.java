package dev.lockstep.life.engine.dense.cpu;

import dev.lockstep.life.engine.UnfoldedGrid;
import dev.lockstep.life.engine.UnfoldedGrid.Crossing;
import dev.lockstep.life.engine.dense.BitRows;

/** Reads a board as the endless plane of its {@link UnfoldedGrid}, up to {@code reach} cells past its edges. */
record UnfoldedBoard(BitRows board, UnfoldedGrid unfolded, int reach) {
    /** Copies words of a row. Both the row and the words may lie off the board. */
    void read(int y, int plane, int firstWord, int count, long[] into, int index) {
        int end = firstWord + count;
        int row = sameRow(y);
        boolean onBoard = row >= 0 && row < unfolded.height();
        int copyFrom = onBoard ? Math.max(firstWord, 0) : end;
        int copyTo = onBoard ? Math.min(end, unfolded.width() / Long.SIZE) : end;
        for (int word = firstWord; word < copyFrom; word++) {
            into[index + word - firstWord] = word(y, plane, word);
        }
        if (copyFrom < copyTo) {
            board.read(row, plane, copyFrom, into, index + copyFrom - firstWord, copyTo - copyFrom);
        }
        for (int word = copyTo; word < end; word++) {
            into[index + word - firstWord] = word(y, plane, word);
        }
    }

    /** The row of the board that a row just above or below it repeats cell for cell, or else that row itself. */
    private int sameRow(int y) {
        if (unfolded.hasDeadEdges() || unfolded.contains(0, y)) {
            return y;
        }
        Crossing crossing = unfolded.crossing(0, y);
        boolean straight = crossing.x(0, y) == 0 && crossing.turn().x(1, 0) == 1;
        return straight ? (int) crossing.y(0, y) : y;
    }

    /** Assembles a word from runs of cells, each of which lies in one copy of the board. */
    private long word(int y, int plane, int word) {
        long first = (long) word * Long.SIZE;
        long end = Math.min(first + Long.SIZE, (long) unfolded.width() + reach);
        long bits = 0;
        for (long column = Math.max(first, -reach); column < end; ) {
            long atX = column;
            long atY = y;
            int stepX = 1;
            int stepY = 0;
            if (unfolded.hasDeadEdges() && !unfolded.contains(atX, atY)) {
                return bits;
            }
            while (!unfolded.contains(atX, atY)) {
                Crossing crossing = unfolded.crossing(atX, atY);
                long crossedX = crossing.x(atX, atY);
                atY = crossing.y(atX, atY);
                atX = crossedX;
                int turnedX = crossing.turn().x(stepX, stepY);
                stepY = crossing.turn().y(stepX, stepY);
                stepX = turnedX;
            }
            int count = (int) Math.min(
                    end - column,
                    stepY == 0
                            ? cellsToEdge(atX, stepX, unfolded.width())
                            : cellsToEdge(atY, stepY, unfolded.height()));
            bits |= run((int) atX, (int) atY, plane, stepX, stepY, count) << (column - first);
            column += count;
        }
        return bits;
    }

    private static long cellsToEdge(long position, int step, int length) {
        return step > 0 ? length - position : position + 1;
    }

    private long run(int x, int y, int plane, int stepX, int stepY, int count) {
        if (stepX > 0) {
            return board.cells(y, plane, x, count);
        }
        if (stepX < 0) {
            return Long.reverse(board.cells(y, plane, x - count + 1, count)) >>> -count;
        }
        long bits = 0;
        for (int i = 0; i < count; i++) {
            bits |= board.cells(y + i * stepY, plane, x, 1) << i;
        }
        return bits;
    }
}

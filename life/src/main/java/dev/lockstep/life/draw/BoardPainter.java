package dev.lockstep.life.draw;

import dev.lockstep.life.cells.CellList;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.host.Workers;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;

/**
 * Draws, counts and edits a bounded board that lies in host memory.
 *
 * @param firstWord the word of each row at which the grid starts. Whatever lies beside the grid is left out.
 */
public record BoardPainter(BitRows board, int firstWord, int planes, Topology grid) {
    /** Each byte's bits as the low bits of eight bytes. */
    private static final long[] SPREAD = new long[256];

    private static final int WORDS_IN_A_TASK = 1 << 16;
    private static final int WORD_LEVEL = 6;

    static {
        Arrays.setAll(SPREAD, bits -> Long.expand(bits, HostCanvas.ONES));
    }

    /** How many cells are not in state 0. */
    public long population(Workers workers) {
        int words = BitRows.words(grid.width());
        int rows = Math.max(1, WORDS_IN_A_TASK / words);
        var total = new LongAdder();
        workers.forEach(Math.ceilDiv(grid.height(), rows), (_, task) -> {
            long[] row = new long[words];
            long[] scratch = new long[words + 1];
            for (int y = task * rows; y < Math.min(grid.height(), (task + 1L) * rows); y++) {
                readOccupied(y, 0, row, scratch);
                total.add(count(row, 0, words));
            }
        });
        return total.sum();
    }

    private static long count(long[] words, int from, int to) {
        long cells = 0;
        for (int i = from; i < to; i++) {
            cells += Long.bitCount(words[i]);
        }
        return cells;
    }

    /** Swaps the states of listed cells, which are on the grid, with the board's. */
    public Optional<Cells> exchange(CellList list) {
        return list.from(BigInteger.valueOf(grid.left()), BigInteger.valueOf(grid.top()))
                .map(cells -> {
                    for (int i = 0; i < cells.length; i += CellList.FIELDS) {
                        cells[i + 2] = board.exchange(
                                firstWord * Long.SIZE + (int) cells[i], (int) cells[i + 1], (int) cells[i + 2]);
                    }
                    return list.withStates(cells);
                });
    }

    public void draw(Canvas canvas) {
        Axis columns = canvas.columns(BigInteger.valueOf(grid.left()));
        Axis rows = canvas.rows(BigInteger.valueOf(grid.top()));
        HostCanvas host = canvas.onHost();
        int from = columns.cell(0, grid.width());
        int to = columns.cell(columns.pixels(), grid.width());
        if (from == to) {
            host.finish();
        } else if (columns.shift() == 0) {
            int pitch = canvas.pitch();
            host.finish(row -> drawCells(host.values(), row * pitch, pitch, -columns.first(), row - rows.first()));
        } else {
            long left = columns.alignedStart(grid.width(), WORD_LEVEL);
            int words = (int) Math.ceilDiv(to - left, Long.SIZE);
            host.finish(row -> {
                int top = rows.cell(row, grid.height());
                int bottom = rows.cell(row + 1L, grid.height());
                if (top < bottom) {
                    long[] counts = countPixels(columns, left, words, top, bottom);
                    int first = (int) columns.pixel(left);
                    for (int i = 0; i < Math.min(counts.length, columns.pixels() - first); i++) {
                        host.values()[row * canvas.pitch() + first + i] = (byte) host.shade((double) counts[i]);
                    }
                }
            });
        }
    }

    private void drawCells(byte[] values, int at, int pitch, long left, long y) {
        if (y < 0 || y >= grid.height()) {
            return;
        }
        long[] row = new long[pitch / Long.SIZE];
        long[] scratch = new long[row.length + 1];
        for (int plane = 0; plane < planes; plane++) {
            Arrays.fill(row, 0);
            or((int) y, plane, left, row, scratch);
            for (int i = 0; i < pitch; i += Byte.SIZE) {
                long eight = SPREAD[(int) (row[i >> WORD_LEVEL] >>> i) & 0xFF] << plane;
                HostCanvas.EIGHT.set(values, at + i, eight | (long) HostCanvas.EIGHT.get(values, at + i));
            }
        }
    }

    /** The cells in each pixel of some rows, from the pixel that holds column {@code left} on. */
    private long[] countPixels(Axis columns, long left, int words, int top, int bottom) {
        int level = columns.shift();
        long[] counts = new long[(int) (columns.pixel(left + (long) words * Long.SIZE - 1) - columns.pixel(left)) + 1];
        long[] row = new long[words];
        long[] scratch = new long[words + 1];
        for (int y = top; y < bottom; y++) {
            readOccupied(y, left, row, scratch);
            if (level < WORD_LEVEL) {
                countParts(row, level, counts);
                continue;
            }
            for (int pixel = 0, word = 0; word < words; pixel++) {
                int end = (int) Math.min(words, word + (columns.run(left + (long) word * Long.SIZE) >> WORD_LEVEL));
                counts[pixel] += count(row, word, end);
                word = end;
            }
        }
        return counts;
    }

    private static void countParts(long[] row, int level, long[] counts) {
        int side = 1 << level;
        long mask = (1L << side) - 1;
        int down = WORD_LEVEL - level;
        for (int i = 0; i < counts.length; i++) {
            counts[i] += Long.bitCount(row[i >> down] >>> (i << level) & mask);
        }
    }

    private void readOccupied(int y, long left, long[] row, long[] scratch) {
        Arrays.fill(row, 0);
        for (int plane = 0; plane < planes; plane++) {
            or(y, plane, left, row, scratch);
        }
    }

    /** Adds the cells of a plane, from any column on, to a row. The scratch is a word longer, and serves one column. */
    private void or(int y, int plane, long left, long[] row, long[] scratch) {
        int words = BitRows.words(grid.width());
        int word = (int) (left >> WORD_LEVEL);
        int from = Math.max(0, word);
        int to = Math.min(words, word + scratch.length);
        board.read(y, plane, firstWord + from, scratch, from - word, to - from);
        if (to == words) {
            scratch[to - 1 - word] &= -1L >>> -grid.width();
        }
        int shift = (int) (left & (Long.SIZE - 1));
        for (int i = 0; i < row.length; i++) {
            row[i] |= scratch[i] >>> shift | scratch[i + 1] << 1 << ~shift;
        }
    }
}

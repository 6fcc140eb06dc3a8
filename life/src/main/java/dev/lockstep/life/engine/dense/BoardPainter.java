package dev.lockstep.life.engine.dense;

import dev.lockstep.life.cells.CellEdits;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.raster.HostCanvas;
import dev.lockstep.life.raster.PixelAxis;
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

    /** Every other field of 2^i bits. */
    private static final long[] EVEN_FIELDS = {
        0x5555_5555_5555_5555L,
        0x3333_3333_3333_3333L,
        0x0F0F_0F0F_0F0F_0F0FL,
        0x00FF_00FF_00FF_00FFL,
        0x0000_FFFF_0000_FFFFL,
        0x0000_0000_FFFF_FFFFL
    };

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
                total.add(count(row));
            }
        });
        return total.sum();
    }

    private static long count(long[] words) {
        long cells = 0;
        for (long word : words) {
            cells += Long.bitCount(word);
        }
        return cells;
    }

    /** Swaps the states of listed cells, which are on the grid, with the board's. */
    public Optional<Cells> exchange(CellEdits list) {
        return list.from(BigInteger.valueOf(grid.left()), BigInteger.valueOf(grid.top()))
                .map(cells -> {
                    for (int i = 0; i < cells.length; i += CellEdits.FIELDS) {
                        cells[i + 2] = board.exchange(
                                firstWord * Long.SIZE + (int) cells[i], (int) cells[i + 1], (int) cells[i + 2]);
                    }
                    return list.withStates(cells);
                });
    }

    public void draw(Canvas canvas) {
        PixelAxis columns = canvas.columns(BigInteger.valueOf(grid.left()));
        PixelAxis rows = canvas.rows(BigInteger.valueOf(grid.top()));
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
            int first = (int) columns.pixel(left);
            host.finish(row -> {
                var strip = new Strip(left, words, rows.cell(row, grid.height()), rows.cell(row + 1L, grid.height()));
                int at = row * canvas.pitch();
                if (strip.top < strip.bottom && columns.shift() < WORD_LEVEL) {
                    drawParts(strip, columns.shift(), host, at + first, at + columns.pixels());
                } else if (strip.top < strip.bottom) {
                    drawWords(strip, columns, host, at + first);
                }
            });
        }
    }

    /** The cells of one row of pixels: so many words from column {@code left} on, in rows up to {@code bottom}. */
    private record Strip(long left, int words, int top, int bottom) {}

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

    /** Draws pixels that are whole words wide. */
    private void drawWords(Strip strip, PixelAxis columns, HostCanvas host, int at) {
        long[] sums = new long[strip.words];
        long[] row = new long[strip.words];
        long[] scratch = new long[strip.words + 1];
        for (int y = strip.top; y < strip.bottom; y++) {
            readOccupied(y, strip.left, row, scratch);
            for (int i = 0; i < row.length; i++) {
                sums[i] += Long.bitCount(row[i]);
            }
        }
        for (int pixel = at, word = 0; word < strip.words; pixel++) {
            long run = columns.run(strip.left + (long) word * Long.SIZE) >> WORD_LEVEL;
            long cells = 0;
            for (long end = Math.min(strip.words, word + run); word < end; word++) {
                cells += sums[word];
            }
            host.values()[pixel] = (byte) host.shade((double) cells);
        }
    }

    /** Draws pixels that are parts of words. They are summed side by side, with every other one apart to make room. */
    private void drawParts(Strip strip, int level, HostCanvas host, int from, int to) {
        long[] even = new long[strip.words];
        long[] odd = new long[strip.words];
        long[] row = new long[strip.words];
        long[] scratch = new long[strip.words + 1];
        int side = 1 << level;
        for (int y = strip.top; y < strip.bottom; y++) {
            readOccupied(y, strip.left, row, scratch);
            for (int round = 0; round < level; round++) {
                addPairs(row, EVEN_FIELDS[round], 1 << round);
            }
            addFields(row, EVEN_FIELDS[level], 0, even);
            addFields(row, EVEN_FIELDS[level], side, odd);
        }
        byte[] values = host.values();
        long mask = -1L >>> (Long.SIZE - 2 * side);
        for (int pixel = from, word = 0; word < strip.words; word++) {
            for (int bit = 0; bit < Long.SIZE && pixel < to; bit += 2 * side, pixel += 2) {
                values[pixel] = host.shadeOfFew((int) (even[word] >>> bit & mask));
                if (pixel + 1 < to) {
                    values[pixel + 1] = host.shadeOfFew((int) (odd[word] >>> bit & mask));
                }
            }
        }
    }

    private static void addPairs(long[] words, long mask, int width) {
        for (int i = 0; i < words.length; i++) {
            words[i] = (words[i] & mask) + (words[i] >>> width & mask);
        }
    }

    private static void addFields(long[] words, long mask, int shift, long[] sums) {
        for (int i = 0; i < words.length; i++) {
            sums[i] += words[i] >>> shift & mask;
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

package dev.lockstep.life.engine.dense;

import dev.lockstep.life.cells.CellEdits;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.raster.DrawingPass;
import dev.lockstep.life.raster.HostCanvas;
import dev.lockstep.life.raster.LiveStates;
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
    /** For each value of a byte, its eight bits spread out to the low bits of eight bytes. */
    private static final long[] SPREAD = new long[256];

    /** Entry i masks every other field of 2^i bits. */
    private static final long[] EVEN_FIELDS = {
        0x5555_5555_5555_5555L,
        0x3333_3333_3333_3333L,
        0x0F0F_0F0F_0F0F_0F0FL,
        0x00FF_00FF_00FF_00FFL,
        0x0000_FFFF_0000_FFFFL,
        0x0000_0000_FFFF_FFFFL
    };

    private static final int WORDS_PER_TASK = 1 << 16;
    private static final int WORD_LEVEL = 6;

    static {
        Arrays.setAll(SPREAD, bits -> Long.expand(bits, HostCanvas.ONE_IN_EACH_BYTE));
    }

    /** Counts the cells that are not in state 0. */
    public long population(Workers workers) {
        int words = BitRows.words(grid.width());
        int rows = Math.max(1, WORDS_PER_TASK / words);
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

    /** Sets the listed cells, which must be on the grid, and returns their old states. */
    public Optional<Cells> exchange(CellEdits list) {
        return list.relativeTo(BigInteger.valueOf(grid.left()), BigInteger.valueOf(grid.top()))
                .map(cells -> {
                    for (int i = 0; i < cells.length; i += CellEdits.FIELDS) {
                        cells[i + 2] = board.exchange(
                                firstWord * Long.SIZE + (int) cells[i], (int) cells[i + 1], (int) cells[i + 2]);
                    }
                    return list.withStates(cells);
                });
    }

    public void draw(Canvas canvas) {
        for (DrawingPass pass : canvas.passes()) {
            draw(canvas, pass);
        }
    }

    private void draw(Canvas canvas, DrawingPass pass) {
        PixelAxis columns = canvas.columns(BigInteger.valueOf(grid.left()));
        PixelAxis rows = canvas.rows(BigInteger.valueOf(grid.top()));
        HostCanvas host = canvas.onHost();
        int from = columns.cell(0, grid.width());
        int to = columns.cell(columns.pixels(), grid.width());
        if (from == to) {
            host.finish(pass);
        } else if (columns.shift() == 0) {
            int pitch = canvas.pitch();
            host.finish(
                    pass, row -> drawCells(host.values(), row * pitch, pitch, -columns.first(), row - rows.first()));
        } else {
            long left = columns.alignedStart(grid.width(), WORD_LEVEL);
            int words = (int) Math.ceilDiv(to - left, Long.SIZE);
            int first = (int) columns.pixel(left);
            host.finish(pass, row -> {
                var pixelRow = new PixelRow(
                        left, words, rows.cell(row, grid.height()), rows.cell(row + 1L, grid.height()), pass.counted());
                int at = row * canvas.pitch();
                if (pixelRow.top < pixelRow.bottom && columns.shift() < WORD_LEVEL) {
                    drawNarrowPixels(pixelRow, columns.shift(), host, at + first, at + columns.pixels());
                } else if (pixelRow.top < pixelRow.bottom) {
                    drawWidePixels(pixelRow, columns, host, at + first);
                }
            });
        }
    }

    /**
     * The cells under one row of pixels: {@code words} words from column {@code left}, in the rows from {@code top} up
     * to {@code bottom}. Only those in the {@code counted} states add to a pixel.
     */
    private record PixelRow(long left, int words, int top, int bottom, LiveStates counted) {}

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
                HostCanvas.EIGHT_PIXELS.set(values, at + i, eight | (long) HostCanvas.EIGHT_PIXELS.get(values, at + i));
            }
        }
    }

    /** Draws pixels that are whole words wide. */
    private void drawWidePixels(PixelRow pixelRow, PixelAxis columns, HostCanvas host, int at) {
        long[] sums = new long[pixelRow.words];
        long[] row = new long[pixelRow.words];
        long[] scratch = new long[pixelRow.words + 1];
        for (int y = pixelRow.top; y < pixelRow.bottom; y++) {
            readCounted(y, pixelRow, row, scratch);
            for (int i = 0; i < row.length; i++) {
                sums[i] += Long.bitCount(row[i]);
            }
        }
        for (int pixel = at, word = 0; word < pixelRow.words; pixel++) {
            long run = columns.run(pixelRow.left + (long) word * Long.SIZE) >> WORD_LEVEL;
            long cells = 0;
            for (long end = Math.min(pixelRow.words, word + run); word < end; word++) {
                cells += sums[word];
            }
            host.values()[pixel] = (byte) host.shade((double) cells);
        }
    }

    /**
     * Draws pixels that are narrower than a word. All the pixels of a word are counted at once, as fields of that word.
     * Even and odd pixels are summed in separate words, so that each sum has room to grow.
     */
    private void drawNarrowPixels(PixelRow pixelRow, int level, HostCanvas host, int from, int to) {
        long[] even = new long[pixelRow.words];
        long[] odd = new long[pixelRow.words];
        long[] row = new long[pixelRow.words];
        long[] scratch = new long[pixelRow.words + 1];
        int side = 1 << level;
        for (int y = pixelRow.top; y < pixelRow.bottom; y++) {
            readCounted(y, pixelRow, row, scratch);
            for (int round = 0; round < level; round++) {
                addPairs(row, EVEN_FIELDS[round], 1 << round);
            }
            addFields(row, EVEN_FIELDS[level], 0, even);
            addFields(row, EVEN_FIELDS[level], side, odd);
        }
        byte[] values = host.values();
        long mask = -1L >>> (Long.SIZE - 2 * side);
        for (int pixel = from, word = 0; word < pixelRow.words; word++) {
            for (int bit = 0; bit < Long.SIZE && pixel < to; bit += 2 * side, pixel += 2) {
                values[pixel] = host.shadeFromTable((int) (even[word] >>> bit & mask));
                if (pixel + 1 < to) {
                    values[pixel + 1] = host.shadeFromTable((int) (odd[word] >>> bit & mask));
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

    private void readCounted(int y, PixelRow pixelRow, long[] row, long[] scratch) {
        if (!pixelRow.counted.hasTrails()) {
            readOccupied(y, pixelRow.left, row, scratch);
            return;
        }
        long[] cells = new long[planes * row.length];
        for (int plane = 0; plane < planes; plane++) {
            Arrays.fill(row, 0);
            or(y, plane, pixelRow.left, row, scratch);
            System.arraycopy(row, 0, cells, plane * row.length, row.length);
        }
        System.arraycopy(pixelRow.counted.select(cells, row.length), 0, row, 0, row.length);
    }

    private void readOccupied(int y, long left, long[] row, long[] scratch) {
        Arrays.fill(row, 0);
        for (int plane = 0; plane < planes; plane++) {
            or(y, plane, left, row, scratch);
        }
    }

    /**
     * ORs the cells of one plane, from any column on, into a row. The scratch array is one word longer than the row,
     * and may be reused only for the same column.
     */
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

package dev.lockstep.life.raster;

import dev.lockstep.life.Colouring;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The CPU side of a {@link Canvas}. Painters first give each pixel a <em>value</em>, which is its cell's state at level
 * 0 and its shade of density at other levels. Finishing a row turns its values into palette indexes, and clears them.
 * Threads may work on different rows at the same time.
 */
public final class HostCanvas {
    /** Reads or writes eight pixels as one long, with the first in the low byte. */
    public static final VarHandle EIGHT_PIXELS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    public static final long ONE_IN_EACH_BYTE = 0x0101_0101_0101_0101L;
    private static final int ROWS_PER_TASK = 32;

    /** Up to this level, a pixel has few enough cells for a look-up table from count to shade. */
    private static final int MAX_TABLE_LEVEL = 6;

    private static final int[] NO_TABLE = {};
    private static final byte[] NEXT_INDEX_AFTER_STEP = nextIndexTable(1);
    private static final byte[] NEXT_INDEX_SAME_TIME = nextIndexTable(0);

    private final Canvas canvas;
    private byte[] pixels = {};
    private byte[] values = {};
    private int[] shades = NO_TABLE;
    private int level;
    private int pitch;
    private int width;
    private int height;

    /**
     * The number of cells in each pixel, for painters that add to a pixel more than once. It is 0 except in the rows
     * that {@code counted} marks.
     */
    private double[] counts = {};

    private boolean[] counted = {};

    HostCanvas(Canvas canvas) {
        this.canvas = canvas;
    }

    private static byte[] nextIndexTable(int ageIncrement) {
        byte[] table = new byte[(PaletteIndexes.FULL + 1) << Byte.SIZE];
        for (int i = 0; i < table.length; i++) {
            table[i] = (byte) PaletteIndexes.ofAgedDensity(i & 0xFF, i >> Byte.SIZE, ageIncrement);
        }
        return table;
    }

    /** Adapts the buffers and the table of shades to the canvas's current view. */
    void resize() {
        pitch = canvas.pitch();
        width = canvas.view().width();
        height = canvas.view().height();
        if (pixels.length != canvas.bytes()) {
            pixels = new byte[canvas.bytes()];
            values = new byte[canvas.bytes()];
        }
        if (counted.length != height) {
            counted = new boolean[height];
        }
        if (level != canvas.view().level()) {
            level = canvas.view().level();
            shades = level > MAX_TABLE_LEVEL ? NO_TABLE : new int[(1 << (2 * level)) + 1];
            Arrays.setAll(shades, cells -> PaletteIndexes.shade(cells, level));
        }
    }

    byte[] pixels() {
        return pixels;
    }

    public byte[] values() {
        return values;
    }

    /** Returns {@link #shade} by look-up alone, which needs a level of at most {@link #MAX_TABLE_LEVEL}. */
    public byte shadeFromTable(int cells) {
        return (byte) shades[cells];
    }

    public int shade(double cells) {
        return cells < shades.length ? shades[(int) cells] : PaletteIndexes.shade(cells, level);
    }

    /**
     * Adds a square of up to 64×64 cells, given as one word for each row, plane after plane. Its top-left cell is at
     * (x, y) on these axes.
     */
    public void add(PixelAxis columns, PixelAxis rows, long x, long y, long[] words, int side) {
        for (int i = 0; i < side; i++) {
            long row = rows.pixel(y + i);
            if (row < 0 || row >= height) {
                continue;
            }
            long occupied = 0;
            for (int plane = 0; plane * side < words.length; plane++) {
                occupied |= words[plane * side + i];
                if (level == 0) {
                    setStateBit(columns.pixel(x), (int) row, words[plane * side + i], 1 << plane);
                }
            }
            while (level > 0 && occupied != 0) {
                int skipped = Long.numberOfTrailingZeros(occupied);
                long end = skipped + columns.run(x + skipped);
                long later = end < Long.SIZE ? occupied & (-1L << end) : 0;
                add(columns.pixel(x + skipped), row, Long.bitCount(occupied ^ later));
                occupied = later;
            }
        }
    }

    private void setStateBit(long left, int row, long cells, int bit) {
        for (long rest = cells; rest != 0; rest &= rest - 1) {
            long column = left + Long.numberOfTrailingZeros(rest);
            if (column >= 0 && column < width) {
                values[row * pitch + (int) column] |= (byte) bit;
            }
        }
    }

    /** Adds to the count of a pixel, if it is in view. The level must be above 0. */
    void add(long column, long row, double cells) {
        if (cells > 0 && column >= 0 && column < width && row >= 0 && row < height) {
            if (counts.length < pixels.length) {
                counts = new double[pixels.length];
            }
            counts[(int) row * pitch + (int) column] += cells;
            counted[(int) row] = true;
        }
    }

    /** Ends a pass. */
    public void finish(DrawingPass pass) {
        finish(pass, _ -> {});
    }

    /** Fills in the {@link #values} of one row of pixels. */
    @FunctionalInterface
    public interface RowPainter {
        void paint(int row);
    }

    /** Ends a pass, and has each row painted just before it is finished, so that it is still in the cache. */
    public void finish(DrawingPass pass, RowPainter painter) {
        canvas.workers().forEach(Math.ceilDiv(height, ROWS_PER_TASK), (_, task) -> {
            for (int row = task * ROWS_PER_TASK; row < Math.min(height, (task + 1) * ROWS_PER_TASK); row++) {
                painter.paint(row);
                finishRow(pass, row);
            }
        });
    }

    private void finishRow(DrawingPass pass, int row) {
        int from = row * pitch;
        int to = from + pitch;
        if (counted[row]) {
            counted[row] = false;
            shadeCounts(from, to);
        }
        if (pass.marksTrails()) {
            markTrails(from, to);
        } else if (level > 0 && canvas.colouring() == Colouring.AGE) {
            ageDensities(from, to, canvas.ageIncrement() == 0 ? NEXT_INDEX_SAME_TIME : NEXT_INDEX_AFTER_STEP);
        } else if (level > 0) {
            System.arraycopy(values, from, pixels, from, pitch);
        } else if (canvas.liveStates().hasTrails() && canvas.colouring() != Colouring.STATE) {
            colourCellsAndTrails(from, to);
        } else {
            switch (canvas.colouring()) {
                case PLAIN -> fillPresent(from, to);
                case AGE -> age(from, to, canvas.ageIncrement());
                case STATE -> colourStates(from, to);
            }
        }
        Arrays.fill(values, from, to, (byte) 0);
    }

    private void shadeCounts(int from, int to) {
        for (int i = from; i < to; i++) {
            values[i] = (byte) shade(counts[i]);
        }
        Arrays.fill(counts, from, to, 0);
    }

    private void ageDensities(int from, int to, byte[] table) {
        for (int i = from; i < to; i++) {
            pixels[i] = table[values[i] << Byte.SIZE | (pixels[i] & 0xFF)];
        }
    }

    private void markTrails(int from, int to) {
        for (int i = from; i < to; i += Long.BYTES) {
            long drawn = (long) EIGHT_PIXELS.get(pixels, i);
            long trails = nonZero((long) EIGHT_PIXELS.get(values, i)) & ~nonZero(drawn);
            EIGHT_PIXELS.set(pixels, i, drawn | trails * PaletteIndexes.TRAIL);
        }
    }

    private void colourCellsAndTrails(int from, int to) {
        LiveStates live = canvas.liveStates();
        boolean ageing = canvas.colouring() == Colouring.AGE;
        int ageIncrement = canvas.ageIncrement();
        for (int i = from; i < to; i++) {
            int state = values[i] & 0xFF;
            int index = state == 0 ? PaletteIndexes.EMPTY : PaletteIndexes.TRAIL;
            if (live.contains(state)) {
                index = ageing ? PaletteIndexes.ofAgedCell(pixels[i] & 0xFF, ageIncrement) : PaletteIndexes.FULL;
            }
            pixels[i] = (byte) index;
        }
    }

    private void fillPresent(int from, int to) {
        for (int i = from; i < to; i += Long.BYTES) {
            EIGHT_PIXELS.set(pixels, i, nonZero((long) EIGHT_PIXELS.get(values, i)) * PaletteIndexes.FULL);
        }
    }

    private void age(int from, int to, int ageIncrement) {
        for (int i = from; i < to; i += Long.BYTES) {
            long ages = (long) EIGHT_PIXELS.get(pixels, i);
            ages += ageIncrement == 0 ? nonZero(ages) ^ ONE_IN_EACH_BYTE : ONE_IN_EACH_BYTE;
            // Caps the ages: MAX_AGE + 1 is a power of two, and no lower age has that bit.
            ages -= (ages & ONE_IN_EACH_BYTE * (PaletteIndexes.MAX_AGE + 1))
                    >>> Integer.bitCount(PaletteIndexes.MAX_AGE);
            EIGHT_PIXELS.set(pixels, i, ages & nonZero((long) EIGHT_PIXELS.get(values, i)) * 0xFF);
        }
    }

    private void colourStates(int from, int to) {
        int states = canvas.states();
        if (states - 1 > PaletteIndexes.STATES) {
            for (int i = from; i < to; i++) {
                pixels[i] = (byte) PaletteIndexes.ofState(values[i] & 0xFF, states);
            }
            return;
        }
        for (int i = from; i < to; i += Long.BYTES) {
            long eight = (long) EIGHT_PIXELS.get(values, i);
            EIGHT_PIXELS.set(pixels, i, eight + nonZero(eight) * (PaletteIndexes.FIRST_STATE - 1));
        }
    }

    /** Returns 1 in each byte that is not 0, and 0 in the others. */
    private static long nonZero(long bytes) {
        long low = ONE_IN_EACH_BYTE * 0x7F;
        return (((bytes & low) + low) | bytes) >>> 7 & ONE_IN_EACH_BYTE;
    }
}

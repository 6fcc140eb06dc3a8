package dev.lockstep.life.engine.sparse;

import static dev.lockstep.life.engine.sparse.Tile.ALL;
import static dev.lockstep.life.engine.sparse.Tile.HALO;
import static dev.lockstep.life.engine.sparse.Tile.SIDE;

import dev.lockstep.life.engine.cpu.WindowKernels;
import dev.lockstep.life.engine.cpu.Windows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's part of a pass: it steps the restless rows of awake tiles into their {@link Change}s. */
final class TileStepper {
    /** The most tiles in one call. They are sorted by height, so that the lanes of a vector have like work. */
    static final int GROUP = 64;

    private final Field field;
    private final Windows windows;
    private final int planes;
    private final long[] nothing;

    /** Whether a pass that changes nothing says nothing of the next, which uses another table. */
    private final boolean alwaysRestless;

    private final long[] differences = new long[SIDE];
    private final int[] order = new int[GROUP];
    private final int[] starts = new int[SIDE + 2];
    private final int[] heights = new int[Windows.COUNT];

    TileStepper(Field field, WindowKernels kernels, boolean alwaysRestless) {
        this.field = field;
        this.alwaysRestless = alwaysRestless;
        windows = new Windows(kernels);
        planes = field.planes();
        nothing = new long[planes * SIDE];
    }

    /** Steps the awake tiles of a group. */
    void step(int group, int generations, int phase) {
        int from = group * GROUP;
        int size = Math.min(GROUP, field.awakeCount() - from);
        sortByHeight(from, size);
        for (int first = 0; first < size; first += Windows.COUNT) {
            stepWindows(first, Math.min(Windows.COUNT, size - first), generations, phase);
        }
    }

    private void sortByHeight(int from, int size) {
        Arrays.fill(starts, 0);
        for (int i = from; i < from + size; i++) {
            starts[spare(field.awake(i)) + 1]++;
        }
        for (int i = 1; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        for (int i = from; i < from + size; i++) {
            order[starts[spare(field.awake(i))]++] = i;
        }
    }

    /** How many of a tile's rows need no stepping. */
    private static int spare(Tile tile) {
        return SIDE - end(tile) + first(tile);
    }

    private static int first(Tile tile) {
        return tile.rim == null ? Long.numberOfTrailingZeros(tile.restless) : 0;
    }

    private static int end(Tile tile) {
        return tile.rim == null ? Long.SIZE - Long.numberOfLeadingZeros(tile.restless) : tile.rim.rows();
    }

    private void stepWindows(int from, int count, int generations, int phase) {
        boolean fenced = false;
        for (int window = 0; window < count; window++) {
            Tile tile = field.awake(order[from + window]);
            heights[window] = end(tile) - first(tile) + 2 * generations;
            if (tile.rim == null) {
                gather(tile, window, first(tile) - generations, end(tile) + generations);
            } else {
                gather(tile.rim, window, HALO - generations);
                fenced |= tile.rim.fence().length > 0;
            }
        }
        int stride = fenced ? 1 : generations;
        for (int done = 0; done < generations; done += stride) {
            windows.step(count, heights, done, done + stride, phase);
            for (int window = 0; fenced && window < count; window++) {
                clearPastDeadEdges(field.awake(order[from + window]).rim, window, HALO - generations);
            }
        }
        for (int window = 0; window < count; window++) {
            int index = order[from + window];
            compare(field.awake(index), field.change(index), window, generations);
        }
    }

    /** Fills a window from its top with a range of a tile's rows, which may reach into the tiles above and below. */
    private void gather(Tile tile, int window, int first, int end) {
        for (int band = first < 0 ? 0 : 1; band < (end > SIDE ? 3 : 2); band++) {
            int top = (band - 1) * SIDE;
            int from = Math.max(first, top);
            int rows = Math.min(end, top + SIDE) - from;
            long[] west = cells(tile.around[3 * band]);
            long[] middle = cells(tile.around[3 * band + 1]);
            long[] east = cells(tile.around[3 * band + 2]);
            for (int plane = 0; plane < planes; plane++) {
                join(west, middle, east, plane * SIDE + from - top, rows, windows.index(window, from - first, plane));
            }
        }
    }

    private void join(long[] west, long[] middle, long[] east, int from, int rows, int to) {
        long[] words = windows.words();
        int pitch = windows.pitch();
        for (int i = from, at = to; i < from + rows; i++, at += pitch) {
            words[at] = west[i] >>> (SIDE - HALO) | middle[i] << HALO | east[i] << (SIDE + HALO);
        }
    }

    private long[] cells(@Nullable Tile tile) {
        return tile == null ? nothing : tile.cells;
    }

    /** Fills a window as a rim says, without the first rows. */
    private void gather(Rim rim, int window, int skipped) {
        long[] words = windows.words();
        for (int i = 0; i < heights[window] * planes; i++) {
            words[i * Windows.COUNT + window] = 0;
        }
        long[][] sources = new long[rim.sources().size()][];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = cells(field.find(rim.sources().get(i)));
        }
        for (Rim.Run run : rim.runs()) {
            int row = run.toY() - skipped;
            for (int plane = 0; plane < planes && row >= 0 && row < heights[window]; plane++) {
                long bits = sources[run.source()][plane * SIDE + run.fromY()] >>> run.fromX();
                words[windows.index(window, row, plane)] |= (bits & -1L >>> -run.length()) << run.toX();
            }
        }
    }

    private void clearPastDeadEdges(@Nullable Rim rim, int window, int skipped) {
        for (int row = 0; rim != null && row < heights[window]; row++) {
            for (int plane = 0; plane < planes; plane++) {
                windows.words()[windows.index(window, row, plane)] &= rim.fence()[row + skipped];
            }
        }
    }

    /** Takes a tile's next cells from a window, where its first stepped row is row {@code top}. */
    private void compare(Tile tile, Change change, int window, int top) {
        int first = first(tile);
        int end = end(tile);
        long columns = tile.rim == null ? ALL : tile.rim.columns();
        System.arraycopy(tile.cells, 0, change.cells, 0, tile.cells.length);
        for (int plane = 0; plane < planes; plane++) {
            take(change.cells, plane, first, end, windows.index(window, top, plane), columns);
        }
        change.measure(differences, first, end);
    }

    private void take(long[] cells, int plane, int first, int end, int from, long columns) {
        long[] words = windows.words();
        int pitch = windows.pitch();
        long earlierPlanes = plane == 0 ? 0 : -1;
        long compared = alwaysRestless ? 0 : -1;
        for (int y = first, at = from; y < end; y++, at += pitch) {
            long next = words[at] >>> HALO & columns;
            long old = cells[plane * SIDE + y];
            cells[plane * SIDE + y] = next;
            differences[y] = (differences[y] & earlierPlanes) | ((old | next) ^ (old & next & compared));
        }
    }
}

package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.SparseTile.HALO;
import static dev.lockstep.life.engine.sparse.cpu.SparseTile.SIDE;
import static dev.lockstep.life.engine.sparse.cpu.SparseTile.STRIPES;

import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.kernel.cpu.Windows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One thread's part of a pass. It steps the awake stripes of tiles, and writes the outcome to their
 * {@link TileChange}s.
 */
final class TileStepper {
    /**
     * The maximum number of tiles in one call. They are sorted by the height of their windows, so that the lanes of a
     * vector have similar work.
     */
    static final int GROUP = 64;

    private static final int WORDS_PER_CACHE_LINE = 8;
    private static final int CACHED_TILES = 256;

    private final TileMap tileMap;
    private final Windows windows;
    private final int planes;
    private final long[] emptyCells;

    /**
     * Whether tiles with cells must stay awake. They must if passes start in alternating phases, because a pass that
     * changes nothing then says nothing about the next.
     */
    private final boolean neverSleeps;

    private final int[] order = new int[GROUP];
    private final int[] starts = new int[STRIPES + 2];
    private final int[] heights = new int[Windows.COUNT];

    /**
     * Receives values that are loaded only to bring them into the cache, so that the JIT does not remove those loads.
     */
    @SuppressWarnings("unused")
    private long sink;

    TileStepper(TileMap tileMap, WindowKernels kernels, boolean neverSleeps) {
        this.tileMap = tileMap;
        this.neverSleeps = neverSleeps;
        windows = new Windows(kernels);
        planes = tileMap.planes();
        emptyCells = new long[planes * SIDE];
    }

    /** Steps one group of the awake tiles. */
    void step(int group, int generations, int phase) {
        int from = group * GROUP;
        int size = Math.min(GROUP, tileMap.awakeCount() - from);
        sortByHeight(from, size);
        if (tileMap.awakeCount() > CACHED_TILES) {
            prefetchAll(from, size);
        }
        for (int first = 0; first < size; first += Windows.COUNT) {
            stepWindows(first, Math.min(Windows.COUNT, size - first), generations, phase);
        }
    }

    private void sortByHeight(int from, int size) {
        Arrays.fill(starts, 0);
        for (int i = from; i < from + size; i++) {
            starts[skippedStripes(tileMap.awake(i)) + 1]++;
        }
        for (int i = 1; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        for (int i = from; i < from + size; i++) {
            order[starts[skippedStripes(tileMap.awake(i))]++] = i;
        }
    }

    /** Brings a group into the cache. A loop that does nothing but load can wait for many cache lines at once. */
    private void prefetchAll(int from, int size) {
        long loaded = 0;
        for (int i = from; i < from + size; i++) {
            for (SparseTile neighbour : tileMap.awake(i).neighbours) {
                loaded += cells(neighbour).length;
            }
        }
        for (int i = from; i < from + size; i++) {
            long[] own = tileMap.awake(i).cells;
            long[] next = tileMap.change(i).cells;
            for (int word = WORDS_PER_CACHE_LINE - 1; word < own.length; word += WORDS_PER_CACHE_LINE) {
                loaded += own[word] + next[word];
            }
        }
        sink = loaded;
    }

    /** How many of a tile's stripes need no stepping. */
    private static int skippedStripes(SparseTile tile) {
        return STRIPES - end(tile) + first(tile);
    }

    private static int first(SparseTile tile) {
        return tile.edgeWindow == null ? Integer.numberOfTrailingZeros(tile.awakeStripes) : 0;
    }

    private static int end(SparseTile tile) {
        return tile.edgeWindow == null
                ? Integer.SIZE - Integer.numberOfLeadingZeros(tile.awakeStripes)
                : Math.ceilDiv(tile.edgeWindow.rows(), HALO);
    }

    private void stepWindows(int from, int count, int generations, int phase) {
        boolean hasDeadEdge = false;
        for (int window = 0; window < count; window++) {
            SparseTile tile = tileMap.awake(order[from + window]);
            heights[window] = (end(tile) - first(tile) + 2) * HALO;
            if (tile.edgeWindow == null) {
                gather(tile, window);
            } else {
                gather(tile.edgeWindow, window);
                hasDeadEdge |= tile.edgeWindow.edgesAreDead();
            }
        }
        int generationsAtOnce = hasDeadEdge ? 1 : generations;
        for (int done = 0; done < generations; done += generationsAtOnce) {
            windows.step(count, heights, done, done + generationsAtOnce, phase);
            for (int window = 0; hasDeadEdge && window < count; window++) {
                clearPastTheEdges(tileMap.awake(order[from + window]).edgeWindow, window);
            }
        }
        for (int window = 0; window < count; window++) {
            int index = order[from + window];
            clearPastTheEdges(tileMap.awake(index).edgeWindow, window);
            compare(tileMap.awake(index), tileMap.change(index), window);
        }
    }

    /** Fills a window, from its top, with a tile's awake stripes and one more stripe at each end as the halo. */
    private void gather(SparseTile tile, int window) {
        int first = first(tile);
        int end = end(tile);
        int plane = 0;
        do {
            int rows = plane * SIDE;
            // The index in the window at which the tile's first row would be, if it were copied.
            int top = Windows.index(window, (1 - first) * HALO, plane);
            if (first == 0) {
                join(tile, SparseTile.SELF - 3, rows + SIDE - HALO, rows + SIDE, top - HALO * Windows.PITCH);
            }
            int from = Math.max(first - 1, 0) * HALO;
            join(
                    tile,
                    SparseTile.SELF,
                    rows + from,
                    rows + Math.min(end + 1, STRIPES) * HALO,
                    top + from * Windows.PITCH);
            if (end == STRIPES) {
                join(tile, SparseTile.SELF + 3, rows, rows + HALO, top + SIDE * Windows.PITCH);
            }
        } while (++plane != planes);
    }

    /**
     * Copies whole stripes from a tile or from the one above or below it, with the halo from the tiles on either side.
     */
    private void join(SparseTile tile, int middle, int from, int end, int to) {
        long[] west = cells(tile.neighbours[middle - 1]);
        long[] own = cells(tile.neighbours[middle]);
        long[] east = cells(tile.neighbours[middle + 1]);
        for (int row = from, at = to; row != end; row += HALO, at += HALO * Windows.PITCH) {
            StripeCopy.join(west, own, east, row, windows.words(), at);
        }
    }

    private long[] cells(@Nullable SparseTile tile) {
        return tile == null ? emptyCells : tile.cells;
    }

    private void gather(EdgeWindow edgeWindow, int window) {
        long[] words = windows.words();
        for (int i = window; i < words.length; i += Windows.PITCH) {
            words[i] = 0;
        }
        long[][] sources = new long[edgeWindow.sources().size()][];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = cells(tileMap.find(edgeWindow.sources().get(i)));
        }
        for (EdgeWindow.Run run : edgeWindow.runs()) {
            for (int plane = 0; plane < planes; plane++) {
                long bits = sources[run.source()][plane * SIDE + run.fromY()] >>> run.fromX();
                words[Windows.index(window, run.toY(), plane)] |= (bits & (-1L >>> -run.length())) << run.toX();
            }
        }
    }

    private void clearPastTheEdges(@Nullable EdgeWindow edgeWindow, int window) {
        for (int row = 0; edgeWindow != null && row < heights[window]; row++) {
            for (int plane = 0; plane < planes; plane++) {
                windows.words()[Windows.index(window, row, plane)] &= edgeWindow.onGrid()[row];
            }
        }
    }

    /** Copies a tile's next cells from its window into its change, and records where they differ. */
    private void compare(SparseTile tile, TileChange change, int window) {
        int first = first(tile);
        change.clear();
        System.arraycopy(tile.cells, 0, change.cells, 0, tile.cells.length);
        int end = end(tile);
        int plane = 0;
        do {
            int from = Windows.index(window, HALO, plane);
            for (int stripe = first; stripe != end; stripe++, from += HALO * Windows.PITCH) {
                change.add(stripe, StripeCopy.take(windows.words(), from, change.cells, plane * SIDE + stripe * HALO));
            }
        } while (++plane != planes);
        if (neverSleeps) {
            change.addOccupied(change.cells);
        }
    }
}

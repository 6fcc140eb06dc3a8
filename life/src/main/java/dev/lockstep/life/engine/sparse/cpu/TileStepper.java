package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.Tile.BANDS;
import static dev.lockstep.life.engine.sparse.cpu.Tile.HALO;
import static dev.lockstep.life.engine.sparse.cpu.Tile.SIDE;

import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.kernel.cpu.Windows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's part of a pass: it steps the restless bands of awake tiles into their {@link TileChange}s. */
final class TileStepper {
    /** The most tiles in one call. They are sorted by height, so that the lanes of a vector have like work. */
    static final int GROUP = 64;

    private static final int WORDS_IN_A_CACHE_LINE = 8;
    private static final int TILES_IN_THE_CACHE = 256;

    private final TileMap field;
    private final Windows windows;
    private final int planes;
    private final long[] nothing;

    /** Whether a pass that changes nothing says nothing of the next, which uses another table. */
    private final boolean alwaysRestless;

    private final int[] order = new int[GROUP];
    private final int[] starts = new int[BANDS + 2];
    private final int[] heights = new int[Windows.COUNT];

    /** Takes in what is loaded only to have it in the cache, so that the JIT keeps those loads. */
    @SuppressWarnings("unused")
    private long sink;

    TileStepper(TileMap field, WindowKernels kernels, boolean alwaysRestless) {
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
        if (field.awakeCount() > TILES_IN_THE_CACHE) {
            loadAll(from, size);
        }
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

    /** Brings a group into the cache. A loop that only loads waits for many lines at once. */
    private void loadAll(int from, int size) {
        long loaded = 0;
        for (int i = from; i < from + size; i++) {
            for (Tile neighbour : field.awake(i).around) {
                loaded += cells(neighbour).length;
            }
        }
        for (int i = from; i < from + size; i++) {
            long[] own = field.awake(i).cells;
            long[] next = field.change(i).cells;
            for (int word = WORDS_IN_A_CACHE_LINE - 1; word < own.length; word += WORDS_IN_A_CACHE_LINE) {
                loaded += own[word] + next[word];
            }
        }
        sink = loaded;
    }

    /** How many of a tile's bands need no stepping. */
    private static int spare(Tile tile) {
        return BANDS - end(tile) + first(tile);
    }

    private static int first(Tile tile) {
        return tile.rim == null ? Integer.numberOfTrailingZeros(tile.restless) : 0;
    }

    private static int end(Tile tile) {
        return tile.rim == null
                ? Integer.SIZE - Integer.numberOfLeadingZeros(tile.restless)
                : Math.ceilDiv(tile.rim.rows(), HALO);
    }

    private void stepWindows(int from, int count, int generations, int phase) {
        boolean fenced = false;
        for (int window = 0; window < count; window++) {
            Tile tile = field.awake(order[from + window]);
            heights[window] = (end(tile) - first(tile) + 2) * HALO;
            if (tile.rim == null) {
                gather(tile, window);
            } else {
                gather(tile.rim, window);
                fenced |= tile.rim.edgesAreDead();
            }
        }
        int stride = fenced ? 1 : generations;
        for (int done = 0; done < generations; done += stride) {
            windows.step(count, heights, done, done + stride, phase);
            for (int window = 0; fenced && window < count; window++) {
                clearPastTheEdges(field.awake(order[from + window]).rim, window);
            }
        }
        for (int window = 0; window < count; window++) {
            int index = order[from + window];
            clearPastTheEdges(field.awake(index).rim, window);
            compare(field.awake(index), field.change(index), window);
        }
    }

    /** Fills a window from its top with a tile's restless bands, and one more at each end. */
    private void gather(Tile tile, int window) {
        int first = first(tile);
        int end = end(tile);
        int plane = 0;
        do {
            int rows = plane * SIDE;
            // Where the tile's first row would be.
            int top = Windows.index(window, (1 - first) * HALO, plane);
            if (first == 0) {
                join(tile, Tile.SELF - 3, rows + SIDE - HALO, rows + SIDE, top - HALO * Windows.PITCH);
            }
            int from = Math.max(first - 1, 0) * HALO;
            join(tile, Tile.SELF, rows + from, rows + Math.min(end + 1, BANDS) * HALO, top + from * Windows.PITCH);
            if (end == BANDS) {
                join(tile, Tile.SELF + 3, rows, rows + HALO, top + SIDE * Windows.PITCH);
            }
        } while (++plane != planes);
    }

    /** Copies whole bands of one of the tiles around a tile, with the halo from either side of that. */
    private void join(Tile tile, int middle, int from, int end, int to) {
        long[] west = cells(tile.around[middle - 1]);
        long[] own = cells(tile.around[middle]);
        long[] east = cells(tile.around[middle + 1]);
        for (int row = from, at = to; row != end; row += HALO, at += HALO * Windows.PITCH) {
            BandCopy.join(west, own, east, row, windows.words(), at);
        }
    }

    private long[] cells(@Nullable Tile tile) {
        return tile == null ? nothing : tile.cells;
    }

    private void gather(EdgeWindow rim, int window) {
        long[] words = windows.words();
        for (int i = window; i < words.length; i += Windows.PITCH) {
            words[i] = 0;
        }
        long[][] sources = new long[rim.sources().size()][];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = cells(field.find(rim.sources().get(i)));
        }
        for (EdgeWindow.Run run : rim.runs()) {
            for (int plane = 0; plane < planes; plane++) {
                long bits = sources[run.source()][plane * SIDE + run.fromY()] >>> run.fromX();
                words[Windows.index(window, run.toY(), plane)] |= (bits & (-1L >>> -run.length())) << run.toX();
            }
        }
    }

    private void clearPastTheEdges(@Nullable EdgeWindow rim, int window) {
        for (int row = 0; rim != null && row < heights[window]; row++) {
            for (int plane = 0; plane < planes; plane++) {
                windows.words()[Windows.index(window, row, plane)] &= rim.onGrid()[row];
            }
        }
    }

    /** Takes a tile's next cells from its window. */
    private void compare(Tile tile, TileChange change, int window) {
        int first = first(tile);
        change.clear();
        System.arraycopy(tile.cells, 0, change.cells, 0, tile.cells.length);
        int end = end(tile);
        int plane = 0;
        do {
            int from = Windows.index(window, HALO, plane);
            for (int band = first; band != end; band++, from += HALO * Windows.PITCH) {
                change.add(band, BandCopy.take(windows.words(), from, change.cells, plane * SIDE + band * HALO));
            }
        } while (++plane != planes);
        if (alwaysRestless) {
            change.addOccupied(change.cells);
        }
    }
}

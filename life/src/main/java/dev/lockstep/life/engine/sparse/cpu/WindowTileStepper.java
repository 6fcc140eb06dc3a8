package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.Tile.HALO;
import static dev.lockstep.life.engine.sparse.cpu.Tile.SELF;
import static dev.lockstep.life.engine.sparse.cpu.Tile.SIDE;
import static dev.lockstep.life.engine.sparse.cpu.Tile.STRIPES;

import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.kernel.cpu.Windows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Steps tiles by copying them into {@link Windows} and back. It serves every rule, and the tiles at a grid's edges. */
final class WindowTileStepper implements BatchStepper {
    private final TileMap tileMap;
    private final Waker waker;
    private final Windows windows;
    private final int planes;
    private final int[] heights = new int[Windows.COUNT];

    /** Room for the cells of the tiles that one window is filled from. */
    private long[][] buffers = {};

    private long[][] sources = {};
    private int generations;
    private int phase;

    WindowTileStepper(TileMap tileMap, WindowKernels kernels, Waker waker) {
        this.tileMap = tileMap;
        this.waker = waker;
        windows = new Windows(kernels);
        planes = tileMap.planes();
        reserve(3);
    }

    /** Starts a pass. */
    void begin(int passGenerations, int firstPhase) {
        generations = passGenerations;
        phase = firstPhase;
    }

    @Override
    public int lanes() {
        return Windows.COUNT;
    }

    @Override
    public void step(int[] tiles, int[] firstStripes, int from, int count, int span) {
        boolean hasDeadEdge = false;
        for (int window = 0; window < count; window++) {
            int tile = tiles[from + window];
            EdgeWindow edgeWindow = tileMap.edgeWindow(tile);
            heights[window] = (span + 2) * HALO;
            if (edgeWindow == null) {
                gather(tile, firstStripes[from + window], span, window);
            } else {
                gather(edgeWindow, window);
                hasDeadEdge |= edgeWindow.edgesAreDead();
            }
        }
        int generationsAtOnce = hasDeadEdge ? 1 : generations;
        for (int done = 0; done < generations; done += generationsAtOnce) {
            windows.step(count, heights, done, done + generationsAtOnce, phase);
            for (int window = 0; window < count; window++) {
                clearPastTheEdges(tileMap.edgeWindow(tiles[from + window]), window);
            }
        }
        for (int window = 0; window < count; window++) {
            scatter(tiles[from + window], firstStripes[from + window], span, window);
        }
    }

    /** Fills a window, from its top, with some stripes of a tile and one more stripe at each end as the halo. */
    private void gather(int tile, int first, int span, int window) {
        int end = first + span;
        // The index in the window at which the tile's first row would be, if it were copied.
        int top = Windows.index(window, (1 - first) * HALO, 0);
        if (first == 0) {
            join(tile, SELF - 3, SIDE - HALO, SIDE, top - HALO * Windows.PITCH);
        }
        int from = Math.max(first - 1, 0) * HALO;
        join(tile, SELF, from, Math.min(end + 1, STRIPES) * HALO, top + from * Windows.PITCH);
        if (end == STRIPES) {
            join(tile, SELF + 3, 0, HALO, top + SIDE * Windows.PITCH);
        }
    }

    /** Copies whole stripes from a tile or from the one above or below it, with the halo from the tiles on either side. */
    private void join(int tile, int middle, int from, int end, int to) {
        TileIndex index = tileMap.index();
        long[] west = read(index.neighbour(tile, middle - 1), 0);
        long[] own = read(index.neighbour(tile, middle), 1);
        long[] east = read(index.neighbour(tile, middle + 1), 2);
        int plane = 0;
        do {
            int at = to + Windows.index(0, 0, plane);
            for (int row = from; row != end; row += HALO, at += HALO * Windows.PITCH) {
                StripeCopy.join(west, own, east, plane * SIDE + row, windows.words(), at);
            }
        } while (++plane != planes);
    }

    private long[] read(int tile, int buffer) {
        return tileMap.cells().read(tileMap.current(tile), buffers[buffer]);
    }

    private void reserve(int count) {
        if (count > buffers.length) {
            buffers = new long[count][planes * SIDE];
            sources = Arrays.copyOf(buffers, count);
        }
    }

    private void gather(EdgeWindow edgeWindow, int window) {
        long[] words = windows.words();
        for (int i = window; i < words.length; i += Windows.PITCH) {
            words[i] = 0;
        }
        reserve(edgeWindow.sources().size());
        for (int i = 0; i < edgeWindow.sources().size(); i++) {
            Tile.Position source = edgeWindow.sources().get(i);
            sources[i] = read(tileMap.index().find(source.column(), source.row()), i);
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

    /** Copies stripes from a window into a tile's next copy, and records where they differ from the current one. */
    private void scatter(int tile, int first, int span, int window) {
        long[] current = read(tile, 0);
        long[] next = tileMap.cells().edit(tileMap.next(tile), buffers[1]);
        int changed = 0;
        int plane = 0;
        do {
            int from = Windows.index(window, HALO, plane);
            for (int stripe = first; stripe != first + span; stripe++, from += HALO * Windows.PITCH) {
                long columns = StripeCopy.take(windows.words(), from, current, next, plane * SIDE + stripe * HALO);
                changed |= Stripes.footprint(stripe, columns);
            }
        } while (++plane != planes);
        tileMap.cells().write(tileMap.next(tile), next);
        waker.record(tile, Stripes.range(first, span), changed, Stripes.occupied(next, first, span));
    }
}

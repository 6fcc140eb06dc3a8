package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.Tile.HALO;
import static dev.lockstep.life.engine.sparse.cpu.Tile.SIDE;

import dev.lockstep.life.engine.UnfoldedGrid;
import dev.lockstep.life.kernel.cpu.Windows;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.Transition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Works out the {@link EdgeWindow}s of the tiles at a grid's edges. Along an axis on which the grid is bounded,
 * coordinates count from its first column or row.
 */
final class GridEdges {
    private final long width;
    private final long height;
    private final boolean dead;
    private final @Nullable UnfoldedGrid unfolded;
    private final int passGenerations;

    /** How many cells around a tile a pass depends on. */
    private final int reach;

    GridEdges(Topology grid, Transition transition) {
        width = grid.width();
        height = grid.height();
        dead = grid.kind() == Topology.Kind.PLANE;
        unfolded = grid.isBounded() ? UnfoldedGrid.of(grid) : null;
        passGenerations = unfolded == null || unfolded.copiesEvolveAlike(transition) ? HALO / transition.range() : 1;
        reach = passGenerations * transition.range();
    }

    /** The generations in a pass. */
    int passGenerations() {
        return passGenerations;
    }

    /** Returns how to fill the window of a tile, or null if that window is wholly on the grid. */
    @Nullable
    EdgeWindow edgeWindow(long column, long row) {
        long left = column * SIDE - HALO;
        long top = row * SIDE - HALO;
        if (contains(left, top) && contains(left + Windows.SIDE - 1, top + Windows.SIDE - 1)) {
            return null;
        }
        int columns = (int) (width == 0 ? SIDE : Math.min(SIDE, width - left - HALO));
        int rows = (int) (height == 0 ? SIDE : Math.min(SIDE, height - top - HALO));
        var runs = new Runs();
        long[] onGrid = new long[Windows.SIDE];
        for (int y = HALO - reach; y < HALO + rows + reach; y++) {
            for (int x = HALO - reach; x < HALO + columns + reach; x++) {
                if (contains(left + x, top + y)) {
                    runs.add(left + x, top + y, x, y);
                    onGrid[y] |= 1L << x;
                } else if (!dead) {
                    addWrapped(runs, left + x, top + y, x, y);
                }
            }
        }
        return new EdgeWindow(List.copyOf(runs.sources), List.copyOf(runs.list), onGrid, dead);
    }

    private boolean contains(long x, long y) {
        return (width == 0 || (x >= 0 && x < width)) && (height == 0 || (y >= 0 && y < height));
    }

    private void addWrapped(Runs runs, long x, long y, int toX, int toY) {
        if (unfolded == null) {
            runs.add(width == 0 ? x : Math.floorMod(x, width), height == 0 ? y : Math.floorMod(y, height), toX, toY);
            return;
        }
        long onX = x;
        long onY = y;
        while (!unfolded.contains(onX, onY)) {
            UnfoldedGrid.Crossing crossing = unfolded.crossing(onX, onY);
            long nextX = crossing.x(onX, onY);
            onY = crossing.y(onX, onY);
            onX = nextX;
        }
        runs.add(onX, onY, toX, toY);
    }

    /** Collects cells, and merges consecutive ones into runs. */
    private static final class Runs {
        final List<Tile.Position> sources = new ArrayList<>();
        final List<EdgeWindow.Run> list = new ArrayList<>();
        private long lastX;
        private long lastY;

        void add(long x, long y, int toX, int toY) {
            EdgeWindow.Run last = list.isEmpty() ? null : list.getLast();
            int fromX = Math.floorMod(x, SIDE);
            if (last != null && last.toY() == toY && x == lastX + 1 && y == lastY && fromX > 0) {
                list.set(
                        list.size() - 1,
                        new EdgeWindow.Run(
                                last.source(), last.fromX(), last.fromY(), last.length() + 1, last.toX(), toY));
            } else {
                var position = new Tile.Position(Math.floorDiv(x, SIDE), Math.floorDiv(y, SIDE));
                if (!sources.contains(position)) {
                    sources.add(position);
                }
                list.add(new EdgeWindow.Run(sources.indexOf(position), fromX, Math.floorMod(y, SIDE), 1, toX, toY));
            }
            lastX = x;
            lastY = y;
        }
    }
}

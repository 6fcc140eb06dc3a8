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

/** The edges of a grid, as tiles meet them. Coordinates count from the first column and row, where the grid has any. */
final class GridEdges {
    private final long width;
    private final long height;
    private final boolean dead;
    private final @Nullable UnfoldedGrid edges;
    private final int depth;

    /** How many cells around a tile a pass depends on. */
    private final int reach;

    GridEdges(Topology grid, Transition transition) {
        width = grid.width();
        height = grid.height();
        dead = grid.kind() == Topology.Kind.PLANE;
        edges = grid.isBounded() ? UnfoldedGrid.of(grid) : null;
        depth = edges == null || edges.keepStepWith(transition) ? HALO / transition.range() : 1;
        reach = depth * transition.range();
    }

    /** The generations in a pass. */
    int depth() {
        return depth;
    }

    /** The rim of the tile at a place, or null if its window is wholly on the grid. */
    @Nullable
    EdgeWindow rim(Tile.Place place) {
        long left = place.column() * SIDE - HALO;
        long top = place.row() * SIDE - HALO;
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
        return new EdgeWindow(List.copyOf(runs.sources), List.copyOf(runs.list), rows, onGrid, dead);
    }

    private boolean contains(long x, long y) {
        return (width == 0 || (x >= 0 && x < width)) && (height == 0 || (y >= 0 && y < height));
    }

    private void addWrapped(Runs runs, long x, long y, int toX, int toY) {
        if (edges == null) {
            runs.add(width == 0 ? x : Math.floorMod(x, width), height == 0 ? y : Math.floorMod(y, height), toX, toY);
            return;
        }
        long onX = x;
        long onY = y;
        while (!edges.contains(onX, onY)) {
            UnfoldedGrid.Crossing crossing = edges.crossing(onX, onY);
            long nextX = crossing.x(onX, onY);
            onY = crossing.y(onX, onY);
            onX = nextX;
        }
        runs.add(onX, onY, toX, toY);
    }

    /** Joins cells into runs. */
    private static final class Runs {
        final List<Tile.Place> sources = new ArrayList<>();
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
                var place = new Tile.Place(Math.floorDiv(x, SIDE), Math.floorDiv(y, SIDE));
                if (!sources.contains(place)) {
                    sources.add(place);
                }
                list.add(new EdgeWindow.Run(sources.indexOf(place), fromX, Math.floorMod(y, SIDE), 1, toX, toY));
            }
            lastX = x;
            lastY = y;
        }
    }
}

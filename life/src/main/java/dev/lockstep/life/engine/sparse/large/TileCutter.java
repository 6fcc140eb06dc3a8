package dev.lockstep.life.engine.sparse.large;

import dev.lockstep.life.engine.UnfoldedGrid;
import dev.lockstep.life.engine.UnfoldedGrid.Crossing;
import dev.lockstep.life.rule.Symmetry;
import dev.lockstep.life.rule.Topology;
import java.util.List;

/**
 * Cuts a rectangle, which may reach past the edges of the grid, into pieces that each lie in one tile. Along an axis on which
 * the grid is bounded, tiles count from its first column or row.
 */
final class TileCutter {
    /** Receives a piece. */
    @FunctionalInterface
    interface Receiver {
        /**
         * Receives the cells {@code inTile} of a tile.
         *
         * @param toTile maps a cell of the original rectangle to the same cell in this tile's coordinates
         */
        void accept(LargeTile.Key tile, TileArea inTile, Crossing toTile);
    }

    private final int side;
    private final long width;
    private final long height;

    /** Top, bottom, left and right. There are none if the edges are dead. */
    private final List<Crossing> crossings;

    TileCutter(Topology grid, int side) {
        this.side = side;
        width = grid.width();
        height = grid.height();
        crossings = UnfoldedGrid.of(grid).crossings();
    }

    /** Cuts an area of a tile together with the cells that are within {@code range} of it. */
    void cut(LargeTile.Key tile, TileArea area, int range, Receiver receiver) {
        long x = tile.column() * side;
        long y = tile.row() * side;
        cut(
                new Crossing(Symmetry.IDENTITY, x, y),
                x + area.left() - range,
                y + area.top() - range,
                x + area.right() + range,
                y + area.bottom() + range,
                receiver);
    }

    /** The map has taken the original coordinates to those of the rectangle. */
    private void cut(Crossing map, long left, long top, long right, long bottom, Receiver receiver) {
        long edgeY = top < 0 ? 0 : height;
        long edgeX = left < 0 ? 0 : width;
        if (height > 0 && top < edgeY && bottom > edgeY) {
            cut(map, left, top, right, edgeY, receiver);
            cut(map, left, edgeY, right, bottom, receiver);
        } else if (height > 0 && (top < 0 || top >= height)) {
            cross(top < 0 ? 0 : 1, map, left, top, right, bottom, receiver);
        } else if (width > 0 && left < edgeX && right > edgeX) {
            cut(map, left, top, edgeX, bottom, receiver);
            cut(map, edgeX, top, right, bottom, receiver);
        } else if (width > 0 && (left < 0 || left >= width)) {
            cross(left < 0 ? 2 : 3, map, left, top, right, bottom, receiver);
        } else {
            cutAtTiles(map, left, top, right, bottom, receiver);
        }
    }

    private void cross(int edge, Crossing map, long left, long top, long right, long bottom, Receiver receiver) {
        if (crossings.isEmpty()) {
            return;
        }
        Crossing crossing = crossings.get(edge);
        long x1 = crossing.x(left, top);
        long y1 = crossing.y(left, top);
        long x2 = crossing.x(right - 1, bottom - 1);
        long y2 = crossing.y(right - 1, bottom - 1);
        cut(
                map.then(crossing),
                Math.min(x1, x2),
                Math.min(y1, y2),
                Math.max(x1, x2) + 1,
                Math.max(y1, y2) + 1,
                receiver);
    }

    private void cutAtTiles(Crossing map, long left, long top, long right, long bottom, Receiver receiver) {
        for (long y = Math.floorDiv(top, side) * side; y < bottom; y += side) {
            for (long x = Math.floorDiv(left, side) * side; x < right; x += side) {
                var inTile = new TileArea(
                        (int) Math.max(0, left - x), (int) Math.max(0, top - y), (int) Math.min(side, right - x), (int)
                                Math.min(side, bottom - y));
                receiver.accept(
                        new LargeTile.Key(x / side, y / side),
                        inTile,
                        new Crossing(map.turn(), map.dx() - x, map.dy() - y));
            }
        }
    }
}

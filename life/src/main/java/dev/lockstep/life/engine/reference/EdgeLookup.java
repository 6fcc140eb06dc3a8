package dev.lockstep.life.engine.reference;

import dev.lockstep.life.rule.Topology;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cell that lies across an edge of the grid. Coordinates count from the grid's top-left cell, if it has one.
 */
record EdgeLookup(Topology topology) {
    record Point(long x, long y) {
        /** The default hash of a record collides too often on the corners of tiles. */
        @Override
        public int hashCode() {
            return Long.hashCode(x * 0x9E3779B97F4A7C15L + y * 0xC2B2AE3D27D4EB4FL);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Point point && x == point.x && y == point.y;
        }
    }

    /** How many of a tile's columns are on the grid. */
    int columnsOfTile(Point corner) {
        return (int) (clamp(corner.x + ByteCells.SIDE - 1, topology.width()) - corner.x + 1);
    }

    /** How many of a tile's rows are on the grid. */
    int rowsOfTile(Point corner) {
        return (int) (clamp(corner.y + ByteCells.SIDE - 1, topology.height()) - corner.y + 1);
    }

    /**
     * Returns the cell that a position stands for, however far off the grid it is, or null if it is past a dead edge.
     */
    @Nullable
    Point resolve(long x, long y) {
        long width = topology.width();
        long height = topology.height();
        // How many times the way to the position crosses a side edge, and the top or the bottom. Left and up are
        // negative.
        long across = crossings(x, width);
        long down = crossings(y, height);
        if (across == 0 && down == 0) {
            return new Point(x, y);
        }
        boolean mirrorX = down % 2 != 0;
        boolean mirrorY = across % 2 != 0;
        return switch (topology.kind()) {
            case PLANE -> null;
            case TORUS -> wrap(x + down * topology.shiftX(), y + across * topology.shiftY());
            case KLEIN_X -> wrap(mirrorX ? width - 1 - topology.shiftX() - x : x, y);
            case KLEIN_Y -> wrap(x, mirrorY ? height - 1 - topology.shiftY() - y : y);
            case CROSS_SURFACE -> wrap(mirrorX ? width - 1 - x : x, mirrorY ? height - 1 - y : y);
            // The top edge is joined to the left one, and the bottom edge to the right one.
            case SPHERE -> down != 0 ? resolve(reflect(y, height), x) : resolve(y, reflect(x, width));
        };
    }

    /** Reflects a position that is off the grid in the edge that it lies past. */
    private static long reflect(long position, long length) {
        return position < 0 ? -1 - position : 2 * length - 1 - position;
    }

    /** Counts the edges between the grid and a position along one axis. Most positions are on the grid, and need no division. */
    private static long crossings(long position, long length) {
        return length == 0 || (position >= 0 && position < length) ? 0 : Math.floorDiv(position, length);
    }

    private Point wrap(long x, long y) {
        return new Point(
                topology.width() == 0 ? x : Math.floorMod(x, topology.width()),
                topology.height() == 0 ? y : Math.floorMod(y, topology.height()));
    }

    private static long clamp(long position, long length) {
        return length == 0 ? position : Math.clamp(position, 0, length - 1);
    }
}

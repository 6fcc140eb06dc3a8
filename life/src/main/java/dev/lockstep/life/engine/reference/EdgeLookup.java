package dev.lockstep.life.engine.reference;

import dev.lockstep.life.rule.Topology;
import org.jspecify.annotations.Nullable;

/** Says which cell lies across an edge. Coordinates count from the grid's top-left cell, where there is one. */
record EdgeLookup(Topology topology) {
    record Point(long x, long y) {
        /** A record's own hash gives the corners of tiles too few different values. */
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

    /** The cell meant by a position at most one step off the grid, or null if there is none. */
    @Nullable
    Point resolve(long x, long y) {
        long width = topology.width();
        long height = topology.height();
        boolean pastSide = outside(x, width);
        boolean pastEnd = outside(y, height);
        if (!pastSide && !pastEnd) {
            return new Point(x, y);
        }
        Point nearest = new Point(clamp(x, width), clamp(y, height));
        return switch (topology.kind()) {
            case PLANE -> null;
            case TORUS -> wrap(x + (y - nearest.y) * topology.shiftX(), y + (x - nearest.x) * topology.shiftY());
            case KLEIN_X -> wrap(pastEnd ? width - 1 - topology.shiftX() - x : x, y);
            case KLEIN_Y -> wrap(x, pastSide ? height - 1 - topology.shiftY() - y : y);
            case CROSS_SURFACE ->
                pastSide && pastEnd ? nearest : wrap(pastEnd ? width - 1 - x : x, pastSide ? height - 1 - y : y);
            case SPHERE -> pastSide && pastEnd ? nearest : new Point(nearest.y, nearest.x);
        };
    }

    private Point wrap(long x, long y) {
        return new Point(
                topology.width() == 0 ? x : Math.floorMod(x, topology.width()),
                topology.height() == 0 ? y : Math.floorMod(y, topology.height()));
    }

    private static boolean outside(long position, long length) {
        return position != clamp(position, length);
    }

    private static long clamp(long position, long length) {
        return length == 0 ? position : Math.clamp(position, 0, length - 1);
    }
}

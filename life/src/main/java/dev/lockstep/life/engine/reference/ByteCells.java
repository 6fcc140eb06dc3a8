package dev.lockstep.life.engine.reference;

import dev.lockstep.life.engine.reference.EdgeLookup.Point;
import java.util.HashMap;
import java.util.Map;

/** The reference engine's cells: a byte for each, in square tiles that exist only where the pattern is. */
final class ByteCells {
    static final int SIDE = 32;

    /** The memory of a tile, including its entries in the map and in the set of tiles to step. */
    static final int TILE_BYTES = SIDE * SIDE + 160;

    /** Receives a cell that is not in state 0. */
    @FunctionalInterface
    interface Visitor {
        void visit(long x, long y, int state);
    }

    /** Each tile's states, row by row. The key is the position of its top-left cell. */
    final Map<Point, byte[]> tiles = new HashMap<>();

    static Point corner(long x, long y) {
        return new Point(x & -SIDE, y & -SIDE);
    }

    int get(long x, long y) {
        byte[] tile = tiles.get(corner(x, y));
        return tile == null ? 0 : Byte.toUnsignedInt(tile[index(x, y)]);
    }

    void set(long x, long y, int state) {
        tiles.computeIfAbsent(corner(x, y), _ -> new byte[SIDE * SIDE])[index(x, y)] = (byte) state;
    }

    void forEach(Visitor visitor) {
        tiles.forEach((corner, tile) -> {
            for (int i = 0; i < tile.length; i++) {
                if (tile[i] != 0) {
                    visitor.visit(corner.x() + i % SIDE, corner.y() + i / SIDE, Byte.toUnsignedInt(tile[i]));
                }
            }
        });
    }

    private static int index(long x, long y) {
        return Math.floorMod(y, SIDE) * SIDE + Math.floorMod(x, SIDE);
    }
}

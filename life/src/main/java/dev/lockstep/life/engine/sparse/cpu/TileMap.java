package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.SparseTile.ALL_STRIPES;
import static dev.lockstep.life.engine.sparse.cpu.SparseTile.SELF;
import static dev.lockstep.life.engine.sparse.cpu.SparseTile.SIDE;
import static dev.lockstep.life.engine.sparse.cpu.SparseTile.STRIPES;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The tiles that exist, and the list of those that are awake. A tile is created when a change comes near it, and
 * dropped when it falls asleep empty. Several threads may read the map at once, but only one may change it.
 */
final class TileMap {
    private static final int ARRAY_HEADER_BYTES = 16;
    private static final int CHANGE_BYTES = 64;

    private final Map<SparseTile.Position, SparseTile> tiles = new HashMap<>();
    private final GridEdges gridEdges;
    private final int planes;
    private SparseTile[] awake = new SparseTile[16];
    private int awakeCount;

    /** A second array for the list. {@link #commit} swaps the two, to read the old list while it builds the new one. */
    private SparseTile[] spareList = new SparseTile[16];

    /** A change for each entry of the list of awake tiles. */
    private TileChange[] changes = {};

    private long edgeWindowBytes;

    TileMap(GridEdges gridEdges, int planes) {
        this.gridEdges = gridEdges;
        this.planes = planes;
    }

    int planes() {
        return planes;
    }

    int size() {
        return tiles.size();
    }

    int awakeCount() {
        return awakeCount;
    }

    SparseTile awake(int index) {
        return awake[index];
    }

    /** Where a pass puts the outcome of an awake tile, once {@link #prepareChanges} has run. */
    TileChange change(int index) {
        return changes[index];
    }

    /** The memory that a tile takes while it is awake. */
    static long bytesWhileAwake(int planes) {
        return SparseTile.OVERHEAD_BYTES + CHANGE_BYTES + 2 * cellBytes(planes);
    }

    private static long cellBytes(int planes) {
        return ARRAY_HEADER_BYTES + (long) Long.BYTES * planes * SIDE;
    }

    /** The memory that the next pass needs. */
    long bytes() {
        return tiles.size() * (SparseTile.OVERHEAD_BYTES + cellBytes(planes))
                + Math.max(awakeCount, changes.length) * (CHANGE_BYTES + cellBytes(planes))
                + edgeWindowBytes;
    }

    void prepareChanges() {
        int had = changes.length;
        if (awakeCount > had || awakeCount < had / 4 - 64) {
            changes = Arrays.copyOf(changes, awakeCount + awakeCount / 16);
            for (int i = had; i < changes.length; i++) {
                changes[i] = new TileChange(planes);
            }
        }
    }

    void forEach(Consumer<SparseTile> action) {
        tiles.values().forEach(action);
    }

    @Nullable
    SparseTile find(SparseTile.Position position) {
        return tiles.get(position);
    }

    /**
     * Returns the tile at a position on the grid, and creates it if need be. A new tile must be woken, or it is never
     * dropped.
     */
    SparseTile at(SparseTile.Position position) {
        SparseTile tile = tiles.get(position);
        return tile == null ? make(position) : tile;
    }

    /** Sets a cell's state, and returns its old one. {@link #wakeAll} must be called before the next pass. */
    int exchange(long x, long y, int state) {
        SparseTile tile = at(new SparseTile.Position(Math.floorDiv(x, SIDE), Math.floorDiv(y, SIDE)));
        wake(tile, ALL_STRIPES);
        int column = Math.floorMod(x, SIDE);
        int before = 0;
        for (int plane = 0; plane < planes; plane++) {
            int i = plane * SIDE + Math.floorMod(y, SIDE);
            before |= (int) (tile.cells[i] >>> column & 1) << plane;
            tile.cells[i] = (tile.cells[i] & ~(1L << column)) | (long) (state >> plane & 1) << column;
        }
        return before;
    }

    private SparseTile make(SparseTile.Position position) {
        var tile = new SparseTile(position, gridEdges.edgeWindow(position), planes);
        tiles.put(position, tile);
        edgeWindowBytes += tile.edgeWindow == null ? 0 : tile.edgeWindow.bytes();
        for (int i = 0; i < 9; i++) {
            SparseTile neighbour = tiles.get(position.neighbour(i));
            if (neighbour != null) {
                tile.neighbours[i] = neighbour;
                neighbour.neighbours[8 - i] = tile;
            }
        }
        return tile;
    }

    private void drop(SparseTile tile) {
        tiles.remove(tile.position);
        edgeWindowBytes -= tile.edgeWindow == null ? 0 : tile.edgeWindow.bytes();
        for (int i = 0; i < 9; i++) {
            SparseTile neighbour = tile.neighbours[i];
            if (neighbour != null) {
                neighbour.neighbours[8 - i] = null;
            }
        }
        // Otherwise each dropped tile in a glider's trail would keep the next one reachable until a full garbage
        // collection.
        Arrays.fill(tile.neighbours, null);
    }

    /** Wakes every stripe that is near a cell, as if all the cells had just been born. */
    void wakeAll() {
        var change = new TileChange(planes);
        for (SparseTile tile : inReadingOrder()) {
            change.clear();
            change.addOccupied(tile.cells);
            if (change.stripes != 0) {
                wakeAround(tile, change);
            }
        }
    }

    /**
     * Sorts the tiles by row and column. The awake list roughly keeps its first order, and neighbours that are stepped
     * together share the cache.
     */
    private SparseTile[] inReadingOrder() {
        SparseTile[] sorted = tiles.values().toArray(new SparseTile[0]);
        Arrays.sort(
                sorted,
                (a, b) -> a.position.row() == b.position.row()
                        ? Long.compare(a.position.column(), b.position.column())
                        : Long.compare(a.position.row(), b.position.row()));
        return sorted;
    }

    /** Ends a pass: gives each awake tile its changed cells, and lists the tiles that are awake for the next. */
    void commit() {
        SparseTile[] stepped = awake;
        int count = awakeCount;
        awake = spareList;
        spareList = stepped;
        awakeCount = 0;
        keepChanged(stepped, count);
        for (int i = 0; i < count; i++) {
            if (changes[i].stripes != 0) {
                wakeAround(stepped[i], changes[i]);
            }
        }
        for (int i = 0; i < count; i++) {
            if (stepped[i].awakeStripes == 0 && stepped[i].isEmpty()) {
                drop(stepped[i]);
            }
        }
        Arrays.fill(stepped, 0, count, null);
    }

    private void keepChanged(SparseTile[] stepped, int count) {
        for (int i = 0; i < count; i++) {
            SparseTile tile = stepped[i];
            TileChange change = changes[i];
            tile.awakeStripes = 0;
            if (change.stripes != 0) {
                long[] old = tile.cells;
                tile.cells = change.cells;
                change.cells = old;
            }
        }
    }

    private void wakeAround(SparseTile tile, TileChange change) {
        if (tile.edgeWindow != null) {
            for (SparseTile.Position source : tile.edgeWindow.sources()) {
                wake(at(source), ALL_STRIPES);
            }
            return;
        }
        wakeColumn(tile, SELF - 1, change.westStripes);
        wakeColumn(tile, SELF, change.stripes);
        wakeColumn(tile, SELF + 1, change.eastStripes);
    }

    private void wakeColumn(SparseTile tile, int middle, int changed) {
        // The stripes that have changed or are next to one that has. Bit 0 is the last stripe of the tile above.
        int near = changed | changed << 1 | changed << 2;
        wakeNeighbour(tile, middle - 3, (near & 1) << (STRIPES - 1));
        wakeNeighbour(tile, middle, (near >> 1) & ALL_STRIPES);
        wakeNeighbour(tile, middle + 3, near >> (STRIPES + 1));
    }

    private void wakeNeighbour(SparseTile tile, int index, int stripes) {
        if (stripes != 0) {
            SparseTile neighbour = tile.neighbours[index];
            wake(neighbour == null ? make(tile.position.neighbour(index)) : neighbour, stripes);
        }
    }

    private void wake(SparseTile tile, int stripes) {
        if (tile.awakeStripes == 0) {
            if (awakeCount == awake.length) {
                awake = Arrays.copyOf(awake, 2 * awakeCount);
            }
            awake[awakeCount++] = tile;
        }
        tile.awakeStripes |= stripes;
    }
}

package dev.lockstep.life.engine.sparse;

import static dev.lockstep.life.engine.sparse.Tile.ALL;
import static dev.lockstep.life.engine.sparse.Tile.HALO;
import static dev.lockstep.life.engine.sparse.Tile.SELF;
import static dev.lockstep.life.engine.sparse.Tile.SIDE;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The tiles that exist, and the list of those that are awake. A tile is made when a change comes near it, and dropped
 * when it falls asleep empty. Threads may read a field together, but only one may change it.
 */
final class Field {
    private static final int ARRAY_HEADER_BYTES = 16;
    private static final int CHANGE_BYTES = 64;

    private final Map<Tile.Place, Tile> tiles = new HashMap<>();
    private final Shores shores;
    private final int planes;
    private Tile[] awake = new Tile[16];
    private int awakeCount;

    /** The list of the pass before, and then room for that of the next. */
    private Tile[] former = new Tile[16];

    /** One for each place in the list. */
    private Change[] changes = {};

    private long rimBytes;

    Field(Shores shores, int planes) {
        this.shores = shores;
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

    Tile awake(int index) {
        return awake[index];
    }

    /** Where a pass puts the outcome of an awake tile, once {@link #prepareChanges} has run. */
    Change change(int index) {
        return changes[index];
    }

    /** What a tile takes while it is awake. */
    static long bytesWhileAwake(int planes) {
        return Tile.OVERHEAD_BYTES + CHANGE_BYTES + 2 * cellBytes(planes);
    }

    private static long cellBytes(int planes) {
        return ARRAY_HEADER_BYTES + (long) Long.BYTES * planes * SIDE;
    }

    /** The memory that the next pass needs. */
    long bytes() {
        return tiles.size() * (Tile.OVERHEAD_BYTES + cellBytes(planes))
                + Math.max(awakeCount, changes.length) * (CHANGE_BYTES + cellBytes(planes))
                + rimBytes;
    }

    void prepareChanges() {
        int had = changes.length;
        if (awakeCount > had || awakeCount < had / 4 - 64) {
            changes = Arrays.copyOf(changes, awakeCount + awakeCount / 16);
            for (int i = had; i < changes.length; i++) {
                changes[i] = new Change(planes);
            }
        }
    }

    void forEach(Consumer<Tile> action) {
        tiles.values().forEach(action);
    }

    @Nullable
    Tile find(Tile.Place place) {
        return tiles.get(place);
    }

    /** The tile at a place on the grid, which is made if need be. A new one must be woken, or it is never dropped. */
    Tile at(Tile.Place place) {
        Tile tile = tiles.get(place);
        return tile == null ? make(place) : tile;
    }

    private Tile make(Tile.Place place) {
        var tile = new Tile(place, shores.rim(place), planes);
        tiles.put(place, tile);
        rimBytes += tile.rim == null ? 0 : tile.rim.bytes();
        for (int i = 0; i < 9; i++) {
            Tile neighbour = tiles.get(place.beside(i));
            if (neighbour != null) {
                tile.around[i] = neighbour;
                neighbour.around[8 - i] = tile;
            }
        }
        return tile;
    }

    private void drop(Tile tile) {
        tiles.remove(tile.place);
        rimBytes -= tile.rim == null ? 0 : tile.rim.bytes();
        for (int i = 0; i < 9; i++) {
            Tile neighbour = tile.around[i];
            if (neighbour != null) {
                neighbour.around[8 - i] = null;
            }
        }
    }

    /** Wakes every row that is near a cell, as if all had just been born. */
    void wakeAll() {
        var change = new Change(planes);
        long[] occupied = new long[SIDE];
        for (Tile tile : inReadingOrder()) {
            Arrays.fill(occupied, 0);
            for (int i = 0; i < tile.cells.length; i++) {
                occupied[i % SIDE] |= tile.cells[i];
            }
            change.measure(occupied, 0, SIDE);
            if (change.rows != 0) {
                wakeAround(tile, change);
            }
        }
    }

    /** The list keeps roughly to the order in which it began, and neighbours that are stepped together share a cache. */
    private Tile[] inReadingOrder() {
        Tile[] sorted = tiles.values().toArray(new Tile[0]);
        Arrays.sort(
                sorted,
                (a, b) -> a.place.row() == b.place.row()
                        ? Long.compare(a.place.column(), b.place.column())
                        : Long.compare(a.place.row(), b.place.row()));
        return sorted;
    }

    /** Ends a pass: gives each awake tile its changed cells, and lists the tiles that are awake for the next. */
    void commit() {
        Tile[] stepped = awake;
        int count = awakeCount;
        awake = former;
        former = stepped;
        awakeCount = 0;
        keepChanged(stepped, count);
        for (int i = 0; i < count; i++) {
            if (changes[i].rows != 0) {
                wakeAround(stepped[i], changes[i]);
            }
        }
        for (int i = 0; i < count; i++) {
            if (stepped[i].restless == 0 && stepped[i].isEmpty()) {
                drop(stepped[i]);
            }
        }
        Arrays.fill(stepped, 0, count, null);
    }

    private void keepChanged(Tile[] stepped, int count) {
        for (int i = 0; i < count; i++) {
            Tile tile = stepped[i];
            Change change = changes[i];
            tile.restless = 0;
            if (change.rows != 0) {
                long[] old = tile.cells;
                tile.cells = change.cells;
                change.cells = old;
                wake(tile, near(change.rows) >>> HALO & ALL);
            }
        }
    }

    /** The rows of a window that are within a halo of some rows of its tile. */
    private static long near(long rows) {
        long spread = rows | rows << 1;
        spread |= spread << 2;
        spread |= spread << 4;
        spread |= spread << 8;
        return spread | spread << 1;
    }

    private void wakeAround(Tile tile, Change change) {
        if (tile.rim != null) {
            for (Tile.Place source : tile.rim.sources()) {
                wake(at(source), ALL);
            }
            return;
        }
        wakeColumn(tile, SELF - 1, change.westRows);
        wakeColumn(tile, SELF, change.rows);
        wakeColumn(tile, SELF + 1, change.eastRows);
    }

    private void wakeColumn(Tile tile, int middle, long changed) {
        long rows = near(changed);
        wakeNeighbour(tile, middle - 3, rows << (SIDE - HALO) & ALL);
        wakeNeighbour(tile, middle, rows >>> HALO & ALL);
        wakeNeighbour(tile, middle + 3, rows >>> (SIDE + HALO));
    }

    private void wakeNeighbour(Tile tile, int index, long rows) {
        if (rows != 0) {
            Tile neighbour = tile.around[index];
            wake(neighbour == null ? make(tile.place.beside(index)) : neighbour, rows);
        }
    }

    private void wake(Tile tile, long rows) {
        if (tile.restless == 0) {
            if (awakeCount == awake.length) {
                awake = Arrays.copyOf(awake, 2 * awakeCount);
            }
            awake[awakeCount++] = tile;
        }
        tile.restless |= rows;
    }
}

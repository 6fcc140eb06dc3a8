package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.Tile.ALL_BANDS;
import static dev.lockstep.life.engine.sparse.cpu.Tile.BANDS;
import static dev.lockstep.life.engine.sparse.cpu.Tile.SELF;
import static dev.lockstep.life.engine.sparse.cpu.Tile.SIDE;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The tiles that exist, and the list of those that are awake. A tile is made when a change comes near it, and dropped
 * when it falls asleep empty. Threads may read a field together, but only one may change it.
 */
final class TileMap {
    private static final int ARRAY_HEADER_BYTES = 16;
    private static final int CHANGE_BYTES = 64;

    private final Map<Tile.Place, Tile> tiles = new HashMap<>();
    private final GridEdges shores;
    private final int planes;
    private Tile[] awake = new Tile[16];
    private int awakeCount;

    /** The list of the pass before, and then room for that of the next. */
    private Tile[] former = new Tile[16];

    /** One for each place in the list. */
    private TileChange[] changes = {};

    private long rimBytes;

    TileMap(GridEdges shores, int planes) {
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
    TileChange change(int index) {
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
                changes[i] = new TileChange(planes);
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

    /** Gives a cell a state, and returns the one that it had. {@link #wakeAll} must follow. */
    int exchange(long x, long y, int state) {
        Tile tile = at(new Tile.Place(Math.floorDiv(x, SIDE), Math.floorDiv(y, SIDE)));
        wake(tile, ALL_BANDS);
        int column = Math.floorMod(x, SIDE);
        int before = 0;
        for (int plane = 0; plane < planes; plane++) {
            int i = plane * SIDE + Math.floorMod(y, SIDE);
            before |= (int) (tile.cells[i] >>> column & 1) << plane;
            tile.cells[i] = (tile.cells[i] & ~(1L << column)) | (long) (state >> plane & 1) << column;
        }
        return before;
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
        // Each dead tile of a glider's trail would else keep the next alive, until the collector looks at old objects.
        Arrays.fill(tile.around, null);
    }

    /** Wakes every band that is near a cell, as if all had just been born. */
    void wakeAll() {
        var change = new TileChange(planes);
        for (Tile tile : inReadingOrder()) {
            change.clear();
            change.addOccupied(tile.cells);
            if (change.bands != 0) {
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
            if (changes[i].bands != 0) {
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
            TileChange change = changes[i];
            tile.restless = 0;
            if (change.bands != 0) {
                long[] old = tile.cells;
                tile.cells = change.cells;
                change.cells = old;
            }
        }
    }

    private void wakeAround(Tile tile, TileChange change) {
        if (tile.rim != null) {
            for (Tile.Place source : tile.rim.sources()) {
                wake(at(source), ALL_BANDS);
            }
            return;
        }
        wakeColumn(tile, SELF - 1, change.westBands);
        wakeColumn(tile, SELF, change.bands);
        wakeColumn(tile, SELF + 1, change.eastBands);
    }

    private void wakeColumn(Tile tile, int middle, int changed) {
        // The bands of a window, which has one more at each end, that are changed or beside one that is.
        int near = changed | changed << 1 | changed << 2;
        wakeNeighbour(tile, middle - 3, (near & 1) << (BANDS - 1));
        wakeNeighbour(tile, middle, (near >> 1) & ALL_BANDS);
        wakeNeighbour(tile, middle + 3, near >> (BANDS + 1));
    }

    private void wakeNeighbour(Tile tile, int index, int bands) {
        if (bands != 0) {
            Tile neighbour = tile.around[index];
            wake(neighbour == null ? make(tile.place.beside(index)) : neighbour, bands);
        }
    }

    private void wake(Tile tile, int bands) {
        if (tile.restless == 0) {
            if (awakeCount == awake.length) {
                awake = Arrays.copyOf(awake, 2 * awakeCount);
            }
            awake[awakeCount++] = tile;
        }
        tile.restless |= bands;
    }
}

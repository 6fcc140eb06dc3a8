package dev.lockstep.life.engine.sparse.large;

import dev.lockstep.life.engine.UnfoldedGrid.Crossing;
import dev.lockstep.life.engine.sparse.large.LargeTileStore.Patch;
import dev.lockstep.life.engine.sparse.large.LargeTileStore.Task;
import dev.lockstep.life.rule.Symmetry;
import dev.lockstep.life.rule.Topology;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The tiles that exist, and the parts of them that are awake. */
final class LargeTileMap {
    /** Empty tiles are looked for when there are this many, and again whenever their number has grown by half. */
    private static final int FIRST_SWEEP = 16;

    private final LargeTileStore store;
    private final TileCutter cutter;
    private final int range;
    private final Map<LargeTile.Key, LargeTile> tiles = new HashMap<>();
    private final List<LargeTile> awake = new ArrayList<>();
    private final Deque<Integer> freeSlots = new ArrayDeque<>();
    private int nextSweep = FIRST_SWEEP;

    LargeTileMap(LargeTileStore store, Topology grid, int range) {
        this.store = store;
        this.range = range;
        cutter = new TileCutter(grid, store.side());
    }

    Collection<LargeTile> all() {
        return tiles.values();
    }

    List<LargeTile> awake() {
        return awake;
    }

    /** Returns a tile, which is made if it does not exist. */
    LargeTile at(LargeTile.Key key) {
        return tiles.computeIfAbsent(key, _ -> {
            if (!freeSlots.isEmpty()) {
                return new LargeTile(key, freeSlots.pop());
            }
            store.addSlot(tiles.size());
            return new LargeTile(key, tiles.size());
        });
    }

    /** Wakes every cell that has a cell of this area in its range. Doing so twice changes nothing. */
    void wakeAround(LargeTile tile, TileArea area) {
        if (area.isEmpty()) {
            return;
        }
        cutter.cut(tile.key, area, range, (key, inTile, _) -> {
            LargeTile other = at(key);
            if (other.awake.isEmpty()) {
                awake.add(other);
            }
            other.awake = other.awake.union(inTile);
            other.knownToBeOccupied = false;
        });
    }

    void sleepAll() {
        awake.forEach(tile -> tile.awake = TileArea.NONE);
        awake.clear();
    }

    /** Lists the awake parts with the cells that they depend on. */
    List<Task> tasks() {
        var tasks = new ArrayList<Task>(awake.size());
        for (LargeTile tile : awake) {
            TileArea own = tile.awake;
            var area = new TileArea(own.left() & -Long.SIZE, own.top() & -2, own.right(), own.bottom());
            var patches = new ArrayList<Patch>();
            cutter.cut(tile.key, area, range, (key, inTile, toTile) -> {
                LargeTile source = tiles.get(key);
                if (source != null) {
                    patches.add(patch(source, inTile, toTile));
                }
            });
            tasks.add(new Task(tile, area, patches));
        }
        return tasks;
    }

    private static Patch patch(LargeTile source, TileArea inTile, Crossing toTile) {
        Symmetry turn = toTile.turn();
        // The transpose of a turn or reflection undoes it.
        var back = new Symmetry(turn.xx(), turn.yx(), turn.xy(), turn.yy());
        int dx = (int) toTile.dx();
        int dy = (int) toTile.dy();
        int x1 = back.x(inTile.left() - dx, inTile.top() - dy);
        int y1 = back.y(inTile.left() - dx, inTile.top() - dy);
        int x2 = back.x(inTile.right() - 1 - dx, inTile.bottom() - 1 - dy);
        int y2 = back.y(inTile.right() - 1 - dx, inTile.bottom() - 1 - dy);
        var area = new TileArea(Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2) + 1, Math.max(y1, y2) + 1);
        return new Patch(
                area,
                source.slot,
                (int) toTile.x(area.left(), area.top()),
                (int) toTile.y(area.left(), area.top()),
                turn);
    }

    /** Frees the empty tiles that sleep, if there may be many. A spaceship leaves a trail of them. */
    void sweepIfDue() {
        if (tiles.size() < nextSweep) {
            return;
        }
        for (LargeTile tile : List.copyOf(tiles.values())) {
            if (tile.awake.isEmpty() && !tile.knownToBeOccupied) {
                tile.knownToBeOccupied = isOccupied(tile, 0) || isOccupied(tile, 1);
                if (!tile.knownToBeOccupied) {
                    tiles.remove(tile.key);
                    freeSlots.push(tile.slot);
                }
            }
        }
        nextSweep = Math.max(FIRST_SWEEP, tiles.size() + tiles.size() / 2);
    }

    private boolean isOccupied(LargeTile tile, int copy) {
        return Arrays.stream(store.read(tile.slot, copy)).anyMatch(word -> word != 0);
    }
}

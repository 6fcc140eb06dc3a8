package dev.lockstep.life.census.cpu;

import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.MovingBox;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.census.KnownSpaceships;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The spaceships that have been removed from a {@link SoupBoard}. They are moved by arithmetic, so that an escaping
 * glider needs no window and no larger board, and they are put back before anything could affect them.
 */
final class RemovedSpaceships {
    /**
     * Spaceships are looked for in a square of this side around a change, if that has at most {@link #MAX_CELLS_AROUND}
     * cells.
     */
    private static final int SEARCH_SIDE = 32;

    private static final int MAX_CELLS_AROUND = 24;

    private static final class RemovedShip {
        KnownSpaceships.Phase phase;
        int x;
        int y;

        /** The first generation at which it may come near another removed spaceship. */
        double firstContact = Double.POSITIVE_INFINITY;

        RemovedShip(KnownSpaceships.Phase phase, int x, int y) {
            this.phase = phase;
            this.x = x;
            this.y = y;
        }
    }

    private final SoupBoard board;
    private final KnownSpaceships knownShips;
    private final List<RemovedShip> removed = new ArrayList<>();
    private final int[] around = new int[SEARCH_SIDE + KnownSpaceships.SIDE];
    private final int[] cluster = new int[2 + KnownSpaceships.SIDE + 2];

    RemovedSpaceships(SoupBoard board, KnownSpaceships knownShips) {
        this.board = board;
        this.knownShips = knownShips;
    }

    void clear() {
        removed.clear();
    }

    /**
     * Puts back each spaceship that anything could affect in the next interval. Returns false if one lies outside the
     * largest board.
     */
    boolean restoreThreatened(long generation) {
        for (int i = removed.size() - 1; i >= 0; i--) {
            RemovedShip ship = removed.get(i);
            if (ship.firstContact <= (double) (generation + RunningPattern.CHECK_INTERVAL) || !isClear(ship)) {
                if (!board.use(ship.x, ship.y, KnownSpaceships.SIDE, KnownSpaceships.SIDE)) {
                    return false;
                }
                flip(removed.remove(i));
                // The cells that were put back may threaten the other ships, so check them all again.
                i = removed.size();
            }
        }
        return true;
    }

    private boolean isClear(RemovedShip ship) {
        KnownSpaceships.Zone zone = ship.phase.zone();
        return board.isEmpty(ship.x + zone.left(), ship.y + zone.top(), zone.width(), zone.height());
    }

    /** Toggles a ship's cells on the board, which removes it or puts it back. */
    private void flip(RemovedShip ship) {
        for (int row = 0; row < KnownSpaceships.SIDE; row++) {
            board.flip(ship.x, ship.y + row, row(ship, row));
        }
    }

    private static long row(RemovedShip ship, int row) {
        return ship.phase.cells() >>> (KnownSpaceships.SIDE * row) & 0xFF;
    }

    /** Moves every ship on by one check interval. */
    void advance() {
        List<KnownSpaceships.Phase> phases = knownShips.phases();
        for (int i = 0; i < removed.size(); i++) {
            RemovedShip ship = removed.get(i);
            ship.x += ship.phase.dx();
            ship.y += ship.phase.dy();
            ship.phase = phases.get(ship.phase.next());
        }
    }

    /**
     * Removes the known spaceships around a block, in reading order, and stops at the first cluster that is not one. A
     * removal is always safe, since {@link #restoreThreatened} runs before the next interval.
     */
    void removeAround(int blockX, int blockY, long generation) {
        int left = blockX - 3 * KnownSpaceships.SIDE / 2;
        int top = blockY - KnownSpaceships.SIDE;
        int population = 0;
        for (int row = 0; row < SEARCH_SIDE && population <= MAX_CELLS_AROUND; row++) {
            around[row] = (int) board.row(left, top + row);
            population += Integer.bitCount(around[row]);
        }
        for (int row = 0; row < SEARCH_SIDE && population <= MAX_CELLS_AROUND; row++) {
            while (around[row] != 0) {
                int columns = takeCluster(row);
                int skipped = Integer.numberOfTrailingZeros(columns);
                long cells = 0;
                for (int i = 0; i < KnownSpaceships.SIDE; i++) {
                    cells |= (long) (cluster[2 + i] >>> skipped) << (KnownSpaceships.SIDE * i);
                }
                KnownSpaceships.Phase phase =
                        columns >>> skipped >>> KnownSpaceships.SIDE == 0 ? knownShips.find(cells) : null;
                if (phase == null) {
                    return;
                }
                remove(new RemovedShip(phase, left + skipped, top + row), generation);
            }
        }
    }

    /**
     * Moves the cluster of a row's first cell from {@link #around} to {@link #cluster}, but no more rows of it than a
     * ship can have. Returns a mask of its columns.
     */
    private int takeCluster(int first) {
        Arrays.fill(cluster, 0);
        int columns = Integer.lowestOneBit(around[first]);
        cluster[2] = columns;
        around[first] ^= columns;
        for (int gained = columns; gained != 0; columns |= gained) {
            gained = 0;
            for (int row = 0; row < KnownSpaceships.SIDE; row++) {
                int near = cluster[row] | cluster[row + 1] | cluster[row + 2] | cluster[row + 3] | cluster[row + 4];
                near |= near << 1 | near >>> 1;
                int taken = around[first + row] & (near | near << 1 | near >>> 1);
                around[first + row] ^= taken;
                cluster[2 + row] |= taken;
                gained |= taken;
            }
        }
        return columns;
    }

    private void remove(RemovedShip added, long generation) {
        for (RemovedShip ship : removed) {
            MovingBox.Span span =
                    added.phase.movingBox().contactSpan(ship.phase.movingBox(), ship.x - added.x, ship.y - added.y);
            if (!span.isEmpty() && span.last() >= 0) {
                double firstContact = (double) generation + span.first();
                added.firstContact = Math.min(added.firstContact, firstContact);
                ship.firstContact = Math.min(ship.firstContact, firstContact);
            }
        }
        flip(added);
        removed.add(added);
    }

    int population() {
        int population = 0;
        for (int i = 0; i < removed.size(); i++) {
            population += Long.bitCount(removed.get(i).phase.cells());
        }
        return population;
    }

    void addTo(CellSet.Builder builder) {
        for (RemovedShip ship : removed) {
            for (int row = 0; row < KnownSpaceships.SIDE; row++) {
                builder.addRow(row(ship, row), ship.x, ship.y + row);
            }
        }
    }
}

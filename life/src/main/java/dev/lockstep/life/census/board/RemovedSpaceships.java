package dev.lockstep.life.census.board;

import dev.lockstep.life.analysis.MovingBox;
import dev.lockstep.life.analysis.RunningPattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The spaceships that have been removed from a {@link SoupBoard}. They are moved by arithmetic, so that an escaping
 * glider needs no window, and they are put back before anything could affect them.
 */
final class RemovedSpaceships {
    /**
     * Spaceships are looked for in a square of this side around a change, if that has at most {@link #MAX_CELLS_AROUND}
     * cells.
     */
    private static final int SEARCH_SIDE = 32;

    private static final int MAX_CELLS_AROUND = 24;

    /** A window that changes more blocks than this is not searched. */
    private static final int MAX_CHANGED_BLOCKS = 6;

    private static final class RemovedShip {
        KnownSpaceships.Phase phase;
        int x;
        int y;

        /** The generation at which it has that phase and position. It is moved only when they are needed. */
        long generation;

        /** The first generation at which it may come near another removed spaceship. */
        double firstContact = Double.POSITIVE_INFINITY;

        /** The board cannot affect it in an interval that starts before this generation. */
        long nextCheck;

        RemovedShip(KnownSpaceships.Phase phase, int x, int y, long generation) {
            this.phase = phase;
            this.x = x;
            this.y = y;
            this.generation = generation;
        }
    }

    private final SoupBoard board;
    private final KnownSpaceships knownShips;
    private final List<RemovedShip> removed = new ArrayList<>();
    private final int[] around = new int[SEARCH_SIDE + KnownSpaceships.SIDE];
    private final int[] cluster = new int[2 + KnownSpaceships.SIDE + 2];

    /** No ship needs a check before this generation. */
    private long nextCheck;

    RemovedSpaceships(SoupBoard board, KnownSpaceships knownShips) {
        this.board = board;
        this.knownShips = knownShips;
    }

    void clear() {
        removed.clear();
        nextCheck = Long.MAX_VALUE;
    }

    /** Puts back each spaceship that anything could affect in the next interval. */
    void restoreThreatened(long generation) {
        if (generation < nextCheck) {
            return;
        }
        nextCheck = Long.MAX_VALUE;
        for (int i = removed.size() - 1; i >= 0; i--) {
            RemovedShip ship = removed.get(i);
            if (ship.nextCheck <= generation && isThreatened(movedTo(ship, generation))) {
                board.flip(ship.x, ship.y, removed.remove(i).phase.cells());
                // The cells that were put back may threaten the other ships, so check them all again.
                removed.forEach(other -> other.nextCheck = 0);
                i = removed.size();
            } else {
                nextCheck = Math.min(nextCheck, ship.nextCheck);
            }
        }
    }

    /** Checks a ship, and sets the time of its next check. */
    private boolean isThreatened(RemovedShip ship) {
        KnownSpaceships.Zone zone = ship.phase.zone();
        int x = ship.x + zone.left();
        int y = ship.y + zone.top();
        int distance = board.distance(x, y, zone.width(), zone.height());
        long beforeContact = (long) (ship.firstContact - RunningPattern.CHECK_INTERVAL);
        // The ship and the board's cells each move at most one cell in a generation, and a zone's shape varies with the
        // phase.
        ship.nextCheck = Math.min(beforeContact, ship.generation + (distance - KnownSpaceships.SIDE) / 2);
        return beforeContact <= ship.generation || (distance < 0 && !board.isEmpty(x, y, zone.width(), zone.height()));
    }

    private RemovedShip movedTo(RemovedShip ship, long generation) {
        for (; ship.generation < generation; ship.generation += RunningPattern.CHECK_INTERVAL) {
            ship.x += ship.phase.dx();
            ship.y += ship.phase.dy();
            ship.phase = knownShips.phase(ship.phase.next());
        }
        return ship;
    }

    /** Looks for known spaceships where the last pass changed little, and removes them. */
    void removeKnown(long generation) {
        for (int window = 0; window < board.windows(); window++) {
            long blocks = board.changes(window);
            if (blocks != 0 && Long.bitCount(blocks) <= MAX_CHANGED_BLOCKS) {
                int first = Long.numberOfTrailingZeros(blocks);
                removeAround(
                        board.changesX(window) + WindowList.BLOCK * (first & 7),
                        board.changesY(window) + WindowList.BLOCK * (first >> 3),
                        generation);
            }
        }
    }

    /**
     * Removes the known spaceships around a block, in reading order, and stops at the first cluster that is not one. A
     * removal is always safe, since {@link #restoreThreatened} runs before the next interval.
     */
    private void removeAround(int blockX, int blockY, long generation) {
        int left = blockX - 3 * KnownSpaceships.SIDE / 2;
        int top = blockY - KnownSpaceships.SIDE;
        long[] rows = board.read(left, top, SEARCH_SIDE);
        int population = 0;
        for (int row = 0; row < SEARCH_SIDE; row++) {
            around[row] = (int) rows[row];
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
                remove(new RemovedShip(phase, left + skipped, top + row, generation));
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

    private void remove(RemovedShip added) {
        for (RemovedShip other : removed) {
            RemovedShip ship = movedTo(other, added.generation);
            MovingBox.Span span =
                    added.phase.movingBox().contactSpan(ship.phase.movingBox(), ship.x - added.x, ship.y - added.y);
            if (!span.isEmpty() && span.last() >= 0) {
                double firstContact = (double) added.generation + span.first();
                added.firstContact = Math.min(added.firstContact, firstContact);
                ship.firstContact = Math.min(ship.firstContact, firstContact);
                ship.nextCheck = 0;
            }
        }
        board.flip(added.x, added.y, added.phase.cells());
        removed.add(added);
        nextCheck = 0;
    }

    long population(long generation) {
        long population = 0;
        for (int i = 0; i < removed.size(); i++) {
            population +=
                    Long.bitCount(movedTo(removed.get(i), generation).phase.cells());
        }
        return population;
    }

    void forEach(RunningPattern.PieceVisitor visitor, long generation) {
        for (RemovedShip ship : removed) {
            visitor.visit(movedTo(ship, generation).phase.cells(), ship.x, ship.y);
        }
    }
}

package dev.lockstep.life.census.cpu;

import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.MovingBox;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.census.KnownSpaceships;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The spaceships that are off a soup's {@link SoupBoard}. */
final class RemovedSpaceships {
    /** Ships are looked for in a square of this side around a change, if it has few cells. */
    private static final int SEARCHED = 32;

    private static final int MOST_CELLS_AROUND = 24;

    private static final class Flyer {
        KnownSpaceships.Phase phase;
        int x;
        int y;

        /** The generation at which it may come near another flyer. */
        double due = Double.POSITIVE_INFINITY;

        Flyer(KnownSpaceships.Phase phase, int x, int y) {
            this.phase = phase;
            this.x = x;
            this.y = y;
        }
    }

    private final SoupBoard board;
    private final KnownSpaceships ships;
    private final List<Flyer> flyers = new ArrayList<>();
    private final int[] around = new int[SEARCHED + KnownSpaceships.SIDE];
    private final int[] cluster = new int[2 + KnownSpaceships.SIDE + 2];

    RemovedSpaceships(SoupBoard board, KnownSpaceships ships) {
        this.board = board;
        this.ships = ships;
    }

    void clear() {
        flyers.clear();
    }

    /** Puts back each ship that anything could affect in the next stride. Returns false if one is too far out. */
    boolean land(long generation) {
        for (int i = flyers.size() - 1; i >= 0; i--) {
            Flyer flyer = flyers.get(i);
            if (flyer.due <= (double) (generation + RunningPattern.STRIDE) || !isClear(flyer)) {
                if (!board.use(flyer.x, flyer.y, KnownSpaceships.SIDE, KnownSpaceships.SIDE)) {
                    return false;
                }
                flip(flyers.remove(i));
                // Its cells are now in the others' way.
                i = flyers.size();
            }
        }
        return true;
    }

    private boolean isClear(Flyer flyer) {
        KnownSpaceships.Zone zone = flyer.phase.zone();
        return board.isEmpty(flyer.x + zone.left(), flyer.y + zone.top(), zone.width(), zone.height());
    }

    private void flip(Flyer flyer) {
        for (int row = 0; row < KnownSpaceships.SIDE; row++) {
            board.flip(flyer.x, flyer.y + row, row(flyer, row));
        }
    }

    private static long row(Flyer flyer, int row) {
        return flyer.phase.cells() >>> (KnownSpaceships.SIDE * row) & 0xFF;
    }

    /** Moves every ship on by a stride. */
    void advance() {
        List<KnownSpaceships.Phase> phases = ships.phases();
        for (int i = 0; i < flyers.size(); i++) {
            Flyer flyer = flyers.get(i);
            flyer.x += flyer.phase.dx();
            flyer.y += flyer.phase.dy();
            flyer.phase = phases.get(flyer.phase.next());
        }
    }

    /**
     * Takes off the known ships around a block, in reading order, up to the first cluster that is none. That is always safe,
     * since {@link #land} comes before the next stride.
     */
    void lift(int blockX, int blockY, long generation) {
        int left = blockX - 3 * KnownSpaceships.SIDE / 2;
        int top = blockY - KnownSpaceships.SIDE;
        int population = 0;
        for (int row = 0; row < SEARCHED && population <= MOST_CELLS_AROUND; row++) {
            around[row] = (int) board.row(left, top + row);
            population += Integer.bitCount(around[row]);
        }
        for (int row = 0; row < SEARCHED && population <= MOST_CELLS_AROUND; row++) {
            while (around[row] != 0) {
                int columns = takeCluster(row);
                int skipped = Integer.numberOfTrailingZeros(columns);
                long cells = 0;
                for (int i = 0; i < KnownSpaceships.SIDE; i++) {
                    cells |= (long) (cluster[2 + i] >>> skipped) << (KnownSpaceships.SIDE * i);
                }
                KnownSpaceships.Phase phase =
                        columns >>> skipped >>> KnownSpaceships.SIDE == 0 ? ships.find(cells) : null;
                if (phase == null) {
                    return;
                }
                lift(new Flyer(phase, left + skipped, top + row), generation);
            }
        }
    }

    /** Moves the cluster of a row's first cell, as far down as a ship reaches, out of the square. Returns its columns. */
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

    private void lift(Flyer lifted, long generation) {
        for (Flyer flyer : flyers) {
            MovingBox.Span span =
                    lifted.phase.hull().meeting(flyer.phase.hull(), flyer.x - lifted.x, flyer.y - lifted.y);
            if (!span.isEmpty() && span.last() >= 0) {
                double due = (double) generation + span.first();
                lifted.due = Math.min(lifted.due, due);
                flyer.due = Math.min(flyer.due, due);
            }
        }
        flip(lifted);
        flyers.add(lifted);
    }

    int population() {
        int population = 0;
        for (int i = 0; i < flyers.size(); i++) {
            population += Long.bitCount(flyers.get(i).phase.cells());
        }
        return population;
    }

    void addTo(CellSet.Builder builder) {
        for (Flyer flyer : flyers) {
            for (int row = 0; row < KnownSpaceships.SIDE; row++) {
                builder.addRow(row(flyer, row), flyer.x, flyer.y + row);
            }
        }
    }
}

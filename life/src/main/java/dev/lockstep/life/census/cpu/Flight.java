package dev.lockstep.life.census.cpu;

import dev.lockstep.life.analysis.Hull;
import dev.lockstep.life.analysis.Shape;
import dev.lockstep.life.analysis.World;
import dev.lockstep.life.census.Ships;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The spaceships that are off a soup's {@link Board}. */
final class Flight {
    /** Ships are looked for in a square of this side around a change, if it has few cells. */
    private static final int SEARCHED = 32;

    private static final int MOST_CELLS_AROUND = 24;

    private static final class Flyer {
        Ships.Phase phase;
        int x;
        int y;

        /** The generation at which it may come near another flyer. */
        double due = Double.POSITIVE_INFINITY;

        Flyer(Ships.Phase phase, int x, int y) {
            this.phase = phase;
            this.x = x;
            this.y = y;
        }
    }

    private final Board board;
    private final Ships ships;
    private final List<Flyer> flyers = new ArrayList<>();
    private final int[] around = new int[SEARCHED + Ships.SIDE];
    private final int[] cluster = new int[2 + Ships.SIDE + 2];

    Flight(Board board, Ships ships) {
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
            if (flyer.due <= (double) (generation + World.STRIDE) || !isClear(flyer)) {
                if (!board.use(flyer.x, flyer.y, Ships.SIDE, Ships.SIDE)) {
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
        Ships.Zone zone = flyer.phase.zone();
        return board.isEmpty(flyer.x + zone.left(), flyer.y + zone.top(), zone.width(), zone.height());
    }

    private void flip(Flyer flyer) {
        for (int row = 0; row < Ships.SIDE; row++) {
            board.flip(flyer.x, flyer.y + row, row(flyer, row));
        }
    }

    private static long row(Flyer flyer, int row) {
        return flyer.phase.cells() >>> (Ships.SIDE * row) & 0xFF;
    }

    /** Moves every ship on by a stride. */
    void advance() {
        List<Ships.Phase> phases = ships.phases();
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
        int left = blockX - 3 * Ships.SIDE / 2;
        int top = blockY - Ships.SIDE;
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
                for (int i = 0; i < Ships.SIDE; i++) {
                    cells |= (long) (cluster[2 + i] >>> skipped) << (Ships.SIDE * i);
                }
                Ships.Phase phase = columns >>> skipped >>> Ships.SIDE == 0 ? ships.find(cells) : null;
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
            for (int row = 0; row < Ships.SIDE; row++) {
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
            Hull.Span span = lifted.phase.hull().meeting(flyer.phase.hull(), flyer.x - lifted.x, flyer.y - lifted.y);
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

    void addTo(Shape.Builder builder) {
        for (Flyer flyer : flyers) {
            for (int row = 0; row < Ships.SIDE; row++) {
                builder.addRow(row(flyer, row), flyer.x, flyer.y + row);
            }
        }
    }
}

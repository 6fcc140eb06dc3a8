package dev.lockstep.life.census.cpu;

import dev.lockstep.life.analysis.Hull;
import dev.lockstep.life.analysis.Shape;
import dev.lockstep.life.analysis.World;
import dev.lockstep.life.census.Ships;
import java.util.ArrayList;
import java.util.List;

/** The spaceships that are off a soup's {@link Board}. */
final class Flight {
    /** A ship is looked for in the 3×3 blocks around a change. */
    private static final int SEARCHED = 3 * Ships.SIDE;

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
            if (flyer.due <= (double) (generation + World.STRIDE)
                    || populationAround(flyer.phase, flyer.x, flyer.y) > 0) {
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

    private int populationAround(Ships.Phase phase, int x, int y) {
        Ships.Zone zone = phase.zone();
        return board.population(x + zone.left(), y + zone.top(), zone.width(), zone.height());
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

    /** Takes off a known ship, if that is all there is around a block. */
    void lift(int blockX, int blockY, long generation) {
        long columns = 0;
        int rows = 0;
        for (int row = 0; row < SEARCHED; row++) {
            long cells = board.row(blockX - Ships.SIDE, blockY - Ships.SIDE + row) & ((1L << SEARCHED) - 1);
            columns |= cells;
            rows |= (cells == 0 ? 0 : 1) << row;
        }
        int skippedColumns = Long.numberOfTrailingZeros(columns);
        int skippedRows = Integer.numberOfTrailingZeros(rows);
        if (rows == 0 || (columns >>> skippedColumns | rows >>> skippedRows) >= 1 << Ships.SIDE) {
            return;
        }
        int x = blockX - Ships.SIDE + skippedColumns;
        int y = blockY - Ships.SIDE + skippedRows;
        long cells = 0;
        for (int row = 0; row < Ships.SIDE; row++) {
            cells |= (board.row(x, y + row) & 0xFF) << (Ships.SIDE * row);
        }
        Ships.Phase phase = ships.find(cells);
        if (phase != null && populationAround(phase, x, y) == Long.bitCount(cells)) {
            lift(new Flyer(phase, x, y), generation);
        }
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

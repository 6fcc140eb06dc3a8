package dev.lockstep.life.census.cpu;

import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.census.KnownSpaceships;
import dev.lockstep.life.census.SoupGenerator;
import java.util.Optional;

/** One soup: its board, and the ships that are off it. A {@link SoupBatch} steps its windows. */
final class SoupSlot implements RunningPattern {
    /** Ships are looked for after every so many generations. */
    private static final int LIFT_EVERY = 4 * STRIDE;

    final SoupBoard board = new SoupBoard();
    private final RemovedSpaceships flight;
    private long generation;

    SoupSlot(KnownSpaceships ships) {
        flight = new RemovedSpaceships(board, ships);
    }

    /** Starts a soup from a {@link SoupGenerator}. */
    void fill(int[] rows) {
        board.clear();
        flight.clear();
        generation = 0;
        int corner = -SoupGenerator.SIDE / 2;
        board.use(corner, corner, SoupGenerator.SIDE, SoupGenerator.SIDE);
        for (int row = 0; row < rows.length; row++) {
            board.flip(corner, corner + row, Integer.toUnsignedLong(rows[row]));
        }
    }

    /** Lays the windows of the next stride. Returns false if the soup has outgrown the board, which can then only be read. */
    boolean beginStride() {
        return flight.land(generation) && board.layWindows();
    }

    /** Returns whether this stride has ended all change on the board. */
    boolean endStride() {
        board.swap();
        flight.advance();
        generation += STRIDE;
        for (int window = 0; generation % LIFT_EVERY == 0 && window < board.windows(); window++) {
            flight.lift(board.seedX(window), board.seedY(window), generation);
        }
        return board.windows() > 0 && board.isQuiet();
    }

    @Override
    public long generation() {
        return generation;
    }

    @Override
    public long population() {
        return (long) board.population() + flight.population();
    }

    @Override
    public Optional<CellSet> shape() {
        var builder = new CellSet.Builder((int) population());
        board.addTo(builder);
        flight.addTo(builder);
        return Optional.of(builder.build());
    }

    @Override
    public Cells cells() {
        return shape().orElseThrow().toCells();
    }
}

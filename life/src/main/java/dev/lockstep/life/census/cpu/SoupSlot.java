package dev.lockstep.life.census.cpu;

import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.census.KnownSpaceships;
import dev.lockstep.life.census.SoupGenerator;
import java.util.Optional;

/**
 * Holds one running soup: its board, and the spaceships removed from that. A {@link BoardSoupRunner} steps its windows.
 */
final class SoupSlot implements RunningPattern {
    /** The number of generations between two searches for spaceships to remove. */
    private static final int SHIP_SEARCH_INTERVAL = 4 * CHECK_INTERVAL;

    final SoupBoard board = new SoupBoard();
    private final RemovedSpaceships removedShips;
    private long generation;

    SoupSlot(KnownSpaceships ships) {
        removedShips = new RemovedSpaceships(board, ships);
    }

    /** Starts a new soup from the rows that a {@link SoupGenerator} made. */
    void fill(int[] rows) {
        board.clear();
        removedShips.clear();
        generation = 0;
        int corner = -SoupGenerator.SIDE / 2;
        board.use(corner, corner, SoupGenerator.SIDE, SoupGenerator.SIDE);
        for (int row = 0; row < rows.length; row++) {
            board.flip(corner, corner + row, Integer.toUnsignedLong(rows[row]));
        }
    }

    /**
     * Places the windows for the next interval. Returns false if the soup has outgrown the board, which can then only
     * be read.
     */
    boolean beginInterval() {
        return removedShips.restoreThreatened(generation) && board.placeWindows();
    }

    /** Ends an interval whose windows have been stepped. Returns whether all change on the board has just stopped. */
    boolean endInterval() {
        board.swap();
        removedShips.advance();
        generation += CHECK_INTERVAL;
        for (int window = 0; generation % SHIP_SEARCH_INTERVAL == 0 && window < board.windows(); window++) {
            removedShips.removeAround(board.anchorX(window), board.anchorY(window), generation);
        }
        return board.windows() > 0 && board.isQuiet();
    }

    @Override
    public long generation() {
        return generation;
    }

    @Override
    public long population() {
        return (long) board.population() + removedShips.population();
    }

    @Override
    public Optional<CellSet> shape() {
        var builder = new CellSet.Builder((int) population());
        board.addTo(builder);
        removedShips.addTo(builder);
        return Optional.of(builder.build());
    }

    @Override
    public Cells cells() {
        return shape().orElseThrow().toCells();
    }
}

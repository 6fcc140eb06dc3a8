package dev.lockstep.life.analysis;

import dev.lockstep.life.cells.Cells;
import java.util.Optional;

/** A pattern that is being run, on whatever engine. */
public interface RunningPattern extends AutoCloseable {
    /**
     * The number of generations between two observations of a pattern. Still lifes and the commonest oscillators, of
     * periods 2 and 3, look the same at each. The census's boards are stepped one whole interval at a time.
     */
    int CHECK_INTERVAL = 6;

    /** How many generations it has been run. */
    long generation();

    long population();

    /** Its cells, or nothing if they are too many or too far apart for a list. */
    Optional<CellSet> shape();

    Cells cells();

    /** Steps it, or throws {@link java.util.concurrent.CancellationException} if its monitor cancels. */
    void advance(long generations);

    /** Whether the engine has seen all change stop, apart from known spaceships. An engine need not look for that. */
    default boolean isQuiet() {
        return false;
    }

    /** Receives up to 8×8 cells in state 1, as a byte for each row. Their box starts at (x, y), and has bit 0 as its corner. */
    interface PieceVisitor {
        void visit(long cells, int x, int y);
    }

    /** Visits all cells in pieces that are mostly whole objects, if the engine has a quick way to do so now. Returns whether it has. */
    default boolean forEachPiece(PieceVisitor visitor) {
        return false;
    }

    @Override
    default void close() {}
}

package dev.lockstep.life.engine;

import dev.lockstep.life.cells.CellEdits;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.raster.CellsPainter;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import java.math.BigInteger;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** An engine with a {@link Job} loaded. One thread uses it at a time. Positions are the pattern's own. */
public interface Stepper extends AutoCloseable {
    /** Compiles what the next {@link #advance} of this length would, so that it can be timed without. */
    default void prepare(long generations) {}

    /** Steps, until the monitor cancels. Even if it throws, the cells are those of a whole generation. */
    void advance(long generations, Monitor monitor);

    /** How many generations it has done since it was loaded. */
    long generations();

    /** As {@link #advance(long, Monitor)}, for a count that only an engine which skips generations can reach. */
    default void advance(BigInteger generations, Monitor monitor) {
        if (elapsed().add(generations).bitLength() >= Long.SIZE) {
            throw new UnavailableException(
                    "this engine steps one generation after another, and 2^63 would never end", Remedy.USE_AUTO_ENGINE);
        }
        advance(generations.longValueExact(), monitor);
    }

    /** As {@link #generations}, however many they are. */
    default BigInteger elapsed() {
        return BigInteger.valueOf(generations());
    }

    Summary summary();

    /** As that of {@link #summary}, which costs more. */
    default BigInteger population() {
        return summary().population();
    }

    /** Draws the cells that are in the canvas's view. */
    default void draw(Canvas canvas) {
        CellsPainter.draw(snapshot(), canvas);
    }

    /** Sets cells of the grid in place, and returns what they were. An engine that cannot returns nothing. */
    default Optional<Cells> exchange(CellEdits list) {
        return Optional.empty();
    }

    Cells snapshot();

    /** The cells as they are now. An engine that can will fetch them while stepping goes on. */
    default CompletableFuture<Cells> snapshotInBackground() {
        return CompletableFuture.completedFuture(snapshot());
    }

    @Override
    void close();
}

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

/**
 * An engine with a {@link Job} loaded: it advances the cells and reads them back. Only one thread may use it at a time.
 * Positions are in the pattern's coordinates, whatever the engine uses inside.
 */
public interface Stepper extends AutoCloseable {
    /**
     * Compiles the kernels that an {@link #advance} of this length needs, so that compiling is not timed as stepping.
     */
    default void prepare(long generations) {}

    /**
     * Advances the cells, and stops early if the monitor cancels. Even if it throws, the cells are those of a whole
     * generation.
     */
    void advance(long generations, Monitor monitor);

    /** The number of generations that it has advanced since it was loaded. */
    long generations();

    /**
     * Like {@link #advance(long, Monitor)}, for counts of any size. Only an engine that skips generations can pass
     * 2^63.
     */
    default void advance(BigInteger generations, Monitor monitor) {
        if (elapsed().add(generations).bitLength() >= Long.SIZE) {
            throw new UnavailableException(
                    "this engine steps one generation after another, and 2^63 would never end", Remedy.USE_AUTO_ENGINE);
        }
        advance(generations.longValueExact(), monitor);
    }

    /** Like {@link #generations}, for counts of any size. */
    default BigInteger elapsed() {
        return BigInteger.valueOf(generations());
    }

    /** Measures the population, the bounding box and the digest. */
    Summary summary();

    /** Counts the cells that are not in state 0. This may be cheaper than a whole {@link #summary}. */
    default BigInteger population() {
        return summary().population();
    }

    /** Draws the cells that are in the canvas's view. */
    default void draw(Canvas canvas) {
        CellsPainter.draw(snapshot(), canvas);
    }

    /**
     * Sets cells in place, and returns their old states. The result is empty if the engine cannot make the edit in
     * place.
     */
    default Optional<Cells> exchange(CellEdits list) {
        return Optional.empty();
    }

    /** Copies the cells into an immutable quadtree. */
    Cells snapshot();

    /** Takes a snapshot of the cells as they are now. An engine may finish copying them while stepping goes on. */
    default CompletableFuture<Cells> snapshotInBackground() {
        return CompletableFuture.completedFuture(snapshot());
    }

    @Override
    void close();
}

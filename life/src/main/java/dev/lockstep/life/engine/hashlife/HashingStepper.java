package dev.lockstep.life.engine.hashlife;

import dev.lockstep.life.cells.LeafCount;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.runtime.Monitor;
import java.math.BigInteger;

/**
 * A HashLife engine, on any device. It counts generations without a bound, and a step that is cancelled keeps the results
 * that it has found.
 */
public interface HashingStepper extends Stepper {
    /** How many subproblems, of all levels, it has solved. This measures its work even in the middle of a long step. It may be read between calls of {@code advance}, and while progress is reported. */
    long subproblemsSolved();

    /** The area of the 64×64 squares that have a cell in them, which is about what a sparse engine would store. */
    default double occupiedCells() {
        return LeafCount.of(snapshot()).area();
    }

    @Override
    default void advance(long generations, Monitor monitor) {
        advance(BigInteger.valueOf(generations), monitor);
    }

    @Override
    void advance(BigInteger generations, Monitor monitor);

    @Override
    default long generations() {
        return elapsed().longValueExact();
    }

    @Override
    BigInteger elapsed();
}

package dev.lockstep.life.engine.hashlife;

import dev.lockstep.life.engine.Stepper;
import dev.lockstep.runtime.Monitor;
import java.math.BigInteger;

/**
 * A HashLife engine, on any device. It counts generations without a bound, and a step that is cancelled keeps the results
 * that it has found.
 */
public interface HashingStepper extends Stepper {
    /** How many subproblems, of all levels, it has solved. This measures its work even in the middle of a long step. */
    long subproblemsSolved();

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

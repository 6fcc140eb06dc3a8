package dev.lockstep.life.engine.auto;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;

/**
 * Stands in for an engine while none holds the cells: during a move, or when none has room for them. The cells cannot
 * be advanced, but can still be measured and saved.
 */
record UnloadedCells(Cells snapshot, UnavailableException cause) implements Stepper {
    @Override
    public void advance(long generations, Monitor monitor) {
        throw cause.restated(cause.problem());
    }

    @Override
    public long generations() {
        return 0;
    }

    @Override
    public Summary summary() {
        return snapshot.summary();
    }

    @Override
    public void close() {}
}

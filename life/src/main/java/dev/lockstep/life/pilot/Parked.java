package dev.lockstep.life.pilot;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;

/** Cells that no engine has room for any more. They can still be measured and saved. */
record Parked(Cells snapshot, UnavailableException cause) implements Stepper {
    @Override
    public void advance(long generations, Monitor monitor) {
        throw new UnavailableException(String.valueOf(cause.getMessage()), cause);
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

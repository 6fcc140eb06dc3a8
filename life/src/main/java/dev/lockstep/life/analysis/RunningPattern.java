package dev.lockstep.life.analysis;

import dev.lockstep.life.cells.Cells;
import java.util.Optional;

/** A pattern that is being run, as a {@link StabilityDetector} sees it. */
public interface RunningPattern {
    /** The generations between two looks. Still lifes and the commonest oscillators are the same at each. */
    int STRIDE = 6;

    /** How many generations it has been run. */
    long generation();

    long population();

    /** Its cells, or nothing if they are too many or too far apart for a list. */
    Optional<CellSet> shape();

    Cells cells();
}

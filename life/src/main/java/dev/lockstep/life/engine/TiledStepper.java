package dev.lockstep.life.engine;

/**
 * A sparse engine. It keeps tiles only where there are cells, and steps only the tiles that are <em>awake</em>, which
 * are those near a recent change.
 */
public interface TiledStepper extends Stepper {
    /** The number of cells in the tiles that are awake. */
    long activeCells();

    /** The number of cells in all the tiles that it has allocated. */
    long heldCells();

    /** The memory that it uses, on the device where the tiles are. */
    long bytes();
}

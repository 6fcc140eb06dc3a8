package dev.lockstep.life.engine;

/** An engine that keeps tiles only where there are cells, and steps only those in which they change. */
public interface TiledStepper extends Stepper {
    /** The area of the tiles that are awake. */
    long activeCells();

    /** The area of the tiles that it holds, or has made room for. */
    long heldCells();

    /** The memory that it holds, on the device where the tiles are. */
    long bytes();
}

package dev.lockstep.life.engine;

import dev.lockstep.life.Soup;
import dev.lockstep.life.cells.Cells;

/** The cells that a job starts from. They lie wholly on the grid. */
public sealed interface InitialState {
    /** Cells that exist already, such as a pattern from a file. */
    record Given(Cells cells) implements InitialState {}

    /**
     * A random soup, which each engine generates directly in its own memory.
     *
     * <p>Every cell has a random 32-bit number, and is alive if that is below {@link #threshold}. The numbers are
     * generated one binary digit at a time for 32 cells together, so that 32 cells are compared at once and digits that
     * cannot matter are never generated. For the cell at offset (x, y), digit d from the top is bit {@code x % 32} of
     * word {@code d % 4} of Philox, with the seed as key and {@code (x / 32, y, d / 4, 0)} as counter. Users keep
     * seeds, so this must never change.
     */
    record Random(Soup soup) implements InitialState {
        /** The soup's density, scaled to a number from 0 to 2^32. */
        public long threshold() {
            return Math.round(Math.scalb(soup.density(), Integer.SIZE));
        }

        public int left() {
            return -(soup.width() / 2);
        }

        public int top() {
            return -(soup.height() / 2);
        }
    }
}

package dev.lockstep.life.engine;

import dev.lockstep.life.Soup;
import dev.lockstep.life.cells.Cells;

/** The first state of a job. It lies wholly on the grid. */
public sealed interface InitialState {
    /** Cells that exist already. */
    record Given(Cells cells) implements InitialState {}

    /**
     * A soup, which each engine makes where its board lives.
     *
     * <p>Every cell has a 32-bit number, and lives if that is below {@link #threshold}. The numbers are drawn in bit
     * slices, so that 32 cells are compared at once and digits that cannot matter are never drawn. For the cell at
     * offset (x, y), digit d from the top is bit {@code x % 32} of word {@code d % 4} of Philox, with the seed as key
     * and {@code (x / 32, y, d / 4, 0)} as counter. Users keep seeds: never change this.
     */
    record Random(Soup soup) implements InitialState {
        /** From 0 to 2^32. */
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

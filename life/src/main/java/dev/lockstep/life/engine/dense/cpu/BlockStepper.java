package dev.lockstep.life.engine.dense.cpu;

import dev.lockstep.life.engine.dense.BitRows;

/** One thread's means of stepping a block of the board. */
interface BlockStepper {
    /** Steps an area for as many generations as the halo of {@code from} lasts, and writes the result to {@code to}. */
    void advance(UnfoldedBoard from, BitRows to, CacheBlock.Area area, int phase);
}

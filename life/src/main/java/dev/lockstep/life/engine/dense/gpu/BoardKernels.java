package dev.lockstep.life.engine.dense.gpu;

/** Compiles and chooses the kernels that step one job's board. */
interface BoardKernels {
    /** The instructions that one generation of 32 cells costs. */
    int gates();

    /** Compiles every kernel that {@link #next} will return during the given generations. */
    void compileFor(long generations, int firstPhase);

    /** Returns the kernel to run next, given the generations that are left. */
    StepKernel next(long generations, int phase);

    /** Says whether x + y is odd for the board's top-left cell, which matters to a rule on a grid of triangles. */
    default void setOddOrigin(boolean odd) {}
}

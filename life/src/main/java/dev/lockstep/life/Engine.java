package dev.lockstep.life;

import java.util.Locale;

/**
 * An algorithm for stepping a universe. All engines give the same cells, and differ only in speed, memory and the grids
 * that they support. Later releases may add engines.
 */
public enum Engine {
    /** Picks the engine that suits the pattern, and may switch to another as the pattern evolves. */
    AUTO,
    /**
     * Steps one cell at a time, on the CPU and on any grid. It is slow, but simple enough to check the others against.
     */
    REFERENCE,
    /** Steps every cell of a bounded grid as packed bits, on the CPU or a GPU. */
    DENSE,
    /**
     * Keeps bit-packed tiles only where there are cells, and steps only those that change. It runs on the CPU or a GPU.
     */
    SPARSE,
    /**
     * Keeps the pattern as a quadtree and caches each node's future, so that whatever repeats in space or time is
     * computed once. It runs on the unbounded plane, on the CPU or a GPU.
     */
    HASHLIFE;

    /** Returns the name in lower case. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

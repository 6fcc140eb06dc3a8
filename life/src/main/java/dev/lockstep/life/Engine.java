package dev.lockstep.life;

import java.util.Locale;

/** A way of stepping a universe. All give the same cells. Later releases may add engines. */
public enum Engine {
    /** Whichever suits the pattern, which can change as it evolves. */
    AUTO,
    /** One cell at a time, on the CPU and on any grid: slow, but plain enough to check the others against. */
    REFERENCE,
    /** Every cell of a bounded grid, bit-packed, on the CPU or a GPU. */
    DENSE,
    /** Bit-packed tiles where there are cells, stepped only where they change: on any grid, on the CPU or a GPU. */
    SPARSE,
    /** A tree that remembers, and so skips whatever repeats in space or time: on the unbounded plane, on the CPU. */
    HASHLIFE;

    /** The name in lower case, as the command line takes it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

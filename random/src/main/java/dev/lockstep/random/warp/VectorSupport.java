package dev.lockstep.random.warp;

import dev.lockstep.runtime.host.VectorApi;

/** Decides whether to use {@link VectorSteps}, which cannot even be loaded without the Vector API. */
final class VectorSupport {
    private static final int BITS = 256;

    /** Vector code is very slow until the JIT has compiled it, so a process uses it only after this many rows. */
    private static final int WARM_UP_ROWS = 1 << 20;

    /**
     * The rows that the process has made. Threads may lose each other's updates, which only delays the switch to
     * vectors a little.
     */
    private static int rowsSoFar;

    private static final class Loaded {
        static final boolean USABLE = VectorApi.bits() >= BITS;

        static {
            VectorApi.module().ifPresent(VectorSupport.class.getModule()::addReads);
        }
    }

    private VectorSupport() {}

    static boolean usable() {
        return Loaded.USABLE;
    }

    /** Counts the rows of a fill, and says whether it should use vectors. */
    static boolean shouldUse(int rows) {
        int before = rowsSoFar;
        if (before >= WARM_UP_ROWS) {
            return usable();
        }
        rowsSoFar = before + rows;
        return rows >= WARM_UP_ROWS && usable();
    }
}

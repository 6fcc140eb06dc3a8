package dev.lockstep.random.warp;

import dev.lockstep.runtime.host.VectorApi;

/** Decides whether to use {@link VectorSteps}, which cannot even be loaded without the Vector API. */
final class VectorSupport {
    private static final int BITS = 256;

    /** Vector code is very slow until it is compiled, so a process that needs fewer rows than this never starts it. */
    private static final int WARM_UP_ROWS = 1 << 20;

    /** Threads may lose each other's additions, which only puts the change off a little. */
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

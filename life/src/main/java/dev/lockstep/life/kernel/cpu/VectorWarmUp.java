package dev.lockstep.life.kernel.cpu;

import java.util.concurrent.locks.LockSupport;

/** Runs Vector API kernels on dummy cells until the JIT has compiled them. They are very slow before that. */
final class VectorWarmUp {
    /** Kernels that are still the slower after this long are too large for the JIT to vectorise, and are given up. */
    private static final long MAX_NANOS = 60_000_000_000L;

    /** For this long, an engine leaves one core free for the warm-up. */
    private static final long PRIORITY_NANOS = 3_000_000_000L;

    private static final long PAUSE_NANOS = 2_000_000;

    /**
     * With much longer pauses a busy JIT would drop its compilation task, and the kernel would never be called often
     * enough to get another.
     */
    private static final long LONG_PAUSE_NANOS = 20_000_000;

    private static final int TRIAL_ROWS = 16;
    private static final int CALLS_PER_TRIAL = 32;

    /**
     * This many trials, without pauses, make the JIT queue a kernel for compilation. Later trials only check whether it
     * is done.
     */
    private static final int EAGER_TRIALS = 48;

    private volatile boolean needsCore;

    /** Whether a warm-up is running that should have a core to itself. */
    boolean needsCore() {
        return needsCore;
    }

    /** Returns true as soon as the tuned kernels are faster than the quick ones, or false if they never are. */
    boolean run(ColumnKernels quick, ColumnKernels tuned, long[] words) {
        needsCore = true;
        try {
            long start = System.nanoTime();
            double toBeat = Double.MAX_VALUE;
            for (int trial = 0; System.nanoTime() - start < MAX_NANOS; trial++) {
                toBeat = Math.min(toBeat, nanosPerLane(quick, words));
                if (nanosPerLane(tuned, words) <= toBeat) {
                    return true;
                }
                if (trial >= EAGER_TRIALS) {
                    needsCore = System.nanoTime() - start < PRIORITY_NANOS;
                    LockSupport.parkNanos(needsCore ? PAUSE_NANOS : LONG_PAUSE_NANOS);
                }
            }
            return false;
        } finally {
            needsCore = false;
        }
    }

    private static double nanosPerLane(ColumnKernels kernels, long[] words) {
        long start = System.nanoTime();
        for (int call = 0; call < CALLS_PER_TRIAL; call++) {
            for (ColumnKernel kernel : kernels.byPhase()) {
                kernel.step(words, 0, TRIAL_ROWS);
            }
        }
        return (double) (System.nanoTime() - start) / kernels.lanes();
    }
}

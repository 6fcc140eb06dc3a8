package dev.lockstep.life.kernel.cpu;

import dev.lockstep.life.kernel.cpu.ColumnKernel.Words;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.host.VectorApi;
import dev.lockstep.runtime.host.Workers;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * The kernels that step an engine's {@link Windows}.
 *
 * <p>How much work a pattern will make is not known beforehand, and vector code crawls until the JIT has compiled it. So
 * an engine starts on quick kernels. Once it has been busy a while, or expects to be, a thread of their own makes the tuned ones and runs
 * them idle, and they take over when they have become the faster.
 */
public final class WindowKernels {
    /** Generations of one window that take the quick kernels about as long as tuning takes. */
    private static final long WORTH_TUNING = 1_500_000;

    /** Tuned kernels that are not the faster by then are too large for the JIT to vectorise. */
    private static final long PATIENCE_NANOS = 60_000_000_000L;

    /** How long an engine leaves tuning a core of its own. */
    private static final long PRIORITY_NANOS = 3_000_000_000L;

    private static final long PAUSE_NANOS = 2_000_000;

    /** Much longer pauses would let a busy JIT drop its task, and the kernel would never be called enough to raise another. */
    private static final long LONG_PAUSE_NANOS = 20_000_000;

    private static final int TRIAL_ROWS = 16;
    private static final int CALLS_IN_A_TRIAL = 32;

    /** So many trials make the JIT want to compile a kernel. Later ones only look whether it has. */
    private static final int EAGER_TRIALS = 48;

    private final Transition transition;
    private final AtomicLong untilTuning;
    private volatile ColumnKernels best;
    private volatile boolean tuning;

    public WindowKernels(Transition transition) {
        this(transition, ColumnKernels.quick(transition, Words.APART), WORTH_TUNING);
    }

    /** Tuned kernels of this width from the start, whatever the work and the CPU. */
    public WindowKernels(Transition transition, int bits) {
        this(transition, ColumnKernels.tuned(transition, Words.APART, bits), 0);
    }

    private WindowKernels(Transition transition, ColumnKernels first, long workUntilTuning) {
        this.transition = transition;
        best = first;
        untilTuning = new AtomicLong(workUntilTuning);
    }

    /** The range of their rule. */
    public int range() {
        return transition.range();
    }

    int planes() {
        return transition.planes();
    }

    /** Starts to tune now if this many generations of single windows, which are likely to come, would repay it. */
    public void expect(double work) {
        if (work >= WORTH_TUNING) {
            best(WORTH_TUNING);
        }
    }

    /** How many of its threads an engine should use now. */
    public int threadsBesideTuning(int threads) {
        return tuning ? Workers.besideTheJit(threads) : threads;
    }

    /** The kernels to use now, for so many generations of single windows. */
    ColumnKernels best(long work) {
        if (untilTuning.get() > 0) {
            long before = untilTuning.getAndAdd(-work);
            if (before > 0 && before <= work) {
                tuning = true;
                Workers.inBackground(() -> {
                    try {
                        tune();
                    } finally {
                        tuning = false;
                    }
                });
            }
        }
        return best;
    }

    private void tune() {
        long[] words = new Windows(this).words();
        ColumnKernels tuned = ColumnKernels.tuned(transition, Words.APART, VectorApi.bits());
        if (tuned.equals(best)) {
            return;
        }
        long start = System.nanoTime();
        double toBeat = Double.MAX_VALUE;
        for (int trial = 0; System.nanoTime() - start < PATIENCE_NANOS; trial++) {
            toBeat = Math.min(toBeat, nanosForALane(best, words));
            if (nanosForALane(tuned, words) <= toBeat) {
                best = tuned;
                return;
            }
            if (trial >= EAGER_TRIALS) {
                long waited = System.nanoTime() - start;
                tuning = waited < PRIORITY_NANOS;
                LockSupport.parkNanos(tuning ? PAUSE_NANOS : LONG_PAUSE_NANOS);
            }
        }
    }

    private static double nanosForALane(ColumnKernels kernels, long[] words) {
        long start = System.nanoTime();
        for (int call = 0; call < CALLS_IN_A_TRIAL; call++) {
            for (ColumnKernel kernel : kernels.byPhase()) {
                kernel.step(words, 0, TRIAL_ROWS);
            }
        }
        return (double) (System.nanoTime() - start) / kernels.lanes();
    }
}

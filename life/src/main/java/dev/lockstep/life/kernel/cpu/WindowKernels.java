package dev.lockstep.life.kernel.cpu;

import dev.lockstep.life.kernel.cpu.ColumnKernel.WordLayout;
import dev.lockstep.life.rule.DecisionDiagram;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.host.VectorApi;
import dev.lockstep.runtime.host.Workers;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The kernels that step an engine's {@link Windows}, which are replaced by faster ones during a long run.
 *
 * <p>It is not known beforehand how much work a pattern will make, and vector code is very slow until the JIT has
 * compiled it. So an engine starts on quick kernels. Once it has done enough work, or expects to, a background thread
 * generates the tuned kernels and warms them up on dummy cells. They take over as soon as they are the faster.
 */
public final class WindowKernels {
    /**
     * Work is counted in generations of one window. The quick kernels do this much in about the time that tuning takes.
     */
    private static final long MIN_WORK_TO_TUNE = 1_500_000;

    /**
     * Tuned kernels that are still the slower after this long are too large for the JIT to vectorise, and are given up.
     */
    private static final long MAX_TUNING_NANOS = 60_000_000_000L;

    /** For this long, an engine leaves one core free for tuning. */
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

    private final Transition transition;
    private final @Nullable CompiledDiagram diagram;
    private final AtomicLong untilTuning;
    private volatile ColumnKernels best;
    private volatile boolean tuning;

    public WindowKernels(Transition transition) {
        // The loops of a count over a range tune themselves.
        this(
                transition,
                ColumnKernels.quick(transition, WordLayout.WINDOWS),
                RangeKernel.serves(transition) ? 0 : MIN_WORK_TO_TUNE);
    }

    /** Uses tuned kernels of this vector width from the start, whatever the work and the CPU. */
    public WindowKernels(Transition transition, int bits) {
        this(transition, ColumnKernels.tuned(transition, WordLayout.WINDOWS, bits), 0);
    }

    private WindowKernels(Transition transition, ColumnKernels first, long workUntilTuning) {
        this.transition = transition;
        diagram = transition instanceof DecisionDiagram rule ? CompiledDiagram.of(rule) : null;
        best = first;
        untilTuning = new AtomicLong(workUntilTuning);
    }

    /** The range of their rule. */
    public int range() {
        return transition.range();
    }

    /** If their rule is a decision diagram, this is a lookup of single cells for each phase. Otherwise it is empty. */
    public List<CellLookup> cellLookups() {
        return diagram == null ? List.of() : diagram.lookups();
    }

    int planes() {
        return transition.planes();
    }

    /** Starts tuning now, if the expected work, in generations of one window, would repay it. */
    public void expect(double work) {
        if (work >= MIN_WORK_TO_TUNE) {
            best(MIN_WORK_TO_TUNE);
        }
    }

    /** How many of its threads an engine should use now. It is fewer than all while tuning needs a core. */
    public int threadsBesideTuning(int threads) {
        return tuning ? Workers.leavingOneCoreFree(threads) : threads;
    }

    /** Returns the kernels to use now, and counts the work that they are about to do towards the start of tuning. */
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
        ColumnKernels tuned = ColumnKernels.tuned(transition, WordLayout.WINDOWS, VectorApi.bits());
        if (tuned.equals(best)) {
            return;
        }
        long start = System.nanoTime();
        double toBeat = Double.MAX_VALUE;
        for (int trial = 0; System.nanoTime() - start < MAX_TUNING_NANOS; trial++) {
            toBeat = Math.min(toBeat, nanosPerLane(best, words));
            if (nanosPerLane(tuned, words) <= toBeat) {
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

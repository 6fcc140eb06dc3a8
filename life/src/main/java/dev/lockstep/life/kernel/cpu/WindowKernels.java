package dev.lockstep.life.kernel.cpu;

import dev.lockstep.life.kernel.cpu.ColumnKernel.WordLayout;
import dev.lockstep.life.rule.DecisionDiagram;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.host.Workers;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The kernels that step an engine's {@link Windows}, which are replaced by faster ones during a long run.
 *
 * <p>It is not known beforehand how much work a pattern will make, and the fastest kernels take time to set up. So an
 * engine starts on quick kernels. Once it has done enough work, or expects to, a background thread makes tuned ones.
 */
public final class WindowKernels {
    /**
     * Work is counted in generations of one window. The quick kernels do this much in about the time that tuning takes.
     */
    private static final long MIN_WORK_TO_TUNE = 1_000_000;

    private final Transition transition;
    private final @Nullable CompiledDiagram diagram;
    private final AtomicLong untilTuning;
    private final VectorWarmUp warmUp = new VectorWarmUp();

    /** Null until it is first needed, since a large job goes straight to machine code. */
    private volatile @Nullable WindowKernel best;

    public WindowKernels(Transition transition) {
        this.transition = transition;
        diagram = transition instanceof DecisionDiagram rule ? CompiledDiagram.of(rule) : null;
        // The loops of a count over a range tune themselves.
        untilTuning = new AtomicLong(RangeKernel.serves(transition) ? 0 : MIN_WORK_TO_TUNE);
    }

    /** Uses tuned kernels in this instruction set from the start, whatever the work. */
    public WindowKernels(Transition transition, InstructionSet set) {
        this(transition);
        untilTuning.set(0);
        Optional<MachineCode> code = MachineCode.of(transition, set, true);
        best = code.isPresent()
                ? code.get()
                : new BytecodeWindowKernel(ColumnKernels.tuned(transition, WordLayout.WINDOWS, set.bits()), range());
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

    /** The machine code that is now in use, if any. Once there is some, there always is. */
    public Optional<MachineCode> machineCode() {
        return best instanceof MachineCode code ? Optional.of(code) : Optional.empty();
    }

    /** Starts tuning now, if the expected work, in generations of one window, would repay it. */
    public void expect(double work) {
        if (work >= MIN_WORK_TO_TUNE && untilTuning.getAndSet(0) > 0) {
            useMachineCode();
            Workers.inBackground(this::tune);
        }
    }

    /** How many of its threads an engine should use now. It is fewer than all while tuning needs a core. */
    public int threadsBesideTuning(int threads) {
        return warmUp.needsCore() ? Workers.leavingOneCoreFree(threads) : threads;
    }

    /** Returns the kernel to use now, and counts the work that it is about to do towards the start of tuning. */
    WindowKernel best(long work) {
        if (untilTuning.get() > 0) {
            long before = untilTuning.getAndAdd(-work);
            if (before > 0 && before <= work) {
                Workers.inBackground(() -> {
                    useMachineCode();
                    tune();
                });
            }
        }
        WindowKernel kernel = best;
        return kernel == null ? useQuickKernel() : kernel;
    }

    private synchronized WindowKernel useQuickKernel() {
        WindowKernel kernel = best;
        if (kernel == null) {
            kernel = new BytecodeWindowKernel(ColumnKernels.quick(transition, WordLayout.WINDOWS), range());
            best = kernel;
        }
        return kernel;
    }

    private synchronized void use(WindowKernel kernel) {
        best = kernel;
    }

    /** Takes machine code for a circuit that needs no search, if there is any. */
    private void useMachineCode() {
        Optional<MachineCode> code = MachineCode.of(transition, InstructionSet.best(), false);
        if (code.isPresent()) {
            use(code.get());
        }
    }

    private void tune() {
        InstructionSet set = InstructionSet.best();
        if (machineCode().isPresent()) {
            use(MachineCode.of(transition, set, true).orElseThrow());
            return;
        }
        ColumnKernels quick = ColumnKernels.quick(transition, WordLayout.WINDOWS);
        ColumnKernels tuned = ColumnKernels.tuned(transition, WordLayout.WINDOWS, set.bits());
        if (!tuned.equals(quick) && warmUp.run(quick, tuned, new Windows(this).words())) {
            use(new BytecodeWindowKernel(tuned, range()));
        }
    }
}

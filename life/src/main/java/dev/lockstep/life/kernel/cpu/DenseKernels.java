package dev.lockstep.life.kernel.cpu;

import dev.lockstep.life.kernel.cpu.ColumnKernel.WordLayout;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.host.Workers;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The kernels that step a dense board. They are replaced by faster ones once a job is known to repay that. */
public final class DenseKernels {
    /** From this many cell updates, times planes, it pays to link machine code. */
    private static final double MIN_UPDATES_FOR_MACHINE_CODE = 1e9;

    /** From this many it pays to search for a short circuit, and to wait for the JIT to compile vector code. */
    private static final double MIN_UPDATES_TO_TUNE = 4e9;

    private final Transition transition;
    private volatile @Nullable ColumnKernels best;
    private double mostUpdates;

    public DenseKernels(Transition transition) {
        this.transition = transition;
    }

    /** Uses tuned kernels in this instruction set from the start, whatever the work. */
    public DenseKernels(Transition transition, InstructionSet set) {
        this.transition = transition;
        best = tuned(set);
        mostUpdates = Double.POSITIVE_INFINITY;
    }

    /** Makes the kernels that suit a job of this many cell updates, times planes. */
    public void expect(double updates) {
        if (mostUpdates < MIN_UPDATES_TO_TUNE && updates >= MIN_UPDATES_TO_TUNE) {
            InstructionSet set = InstructionSet.best();
            if (useMachineCode(set)) {
                Workers.inBackground(() -> best = tuned(set));
            } else {
                best = tuned(set);
            }
        } else if (mostUpdates < MIN_UPDATES_FOR_MACHINE_CODE && updates >= MIN_UPDATES_FOR_MACHINE_CODE) {
            useMachineCode(InstructionSet.best());
        }
        mostUpdates = Math.max(mostUpdates, updates);
        best();
    }

    /** Takes machine code for a circuit that needs no search. Returns false if there is none. */
    private boolean useMachineCode(InstructionSet set) {
        Optional<MachineCode> code = MachineCode.of(transition, set, false);
        if (code.isPresent()) {
            best = code.get().board();
        }
        return code.isPresent();
    }

    private ColumnKernels tuned(InstructionSet set) {
        Optional<MachineCode> code = MachineCode.of(transition, set, true);
        return code.isPresent() ? code.get().board() : ColumnKernels.tuned(transition, WordLayout.BOARD, set.bits());
    }

    /** The kernels to use now. */
    public ColumnKernels best() {
        ColumnKernels kernels = best;
        if (kernels == null) {
            kernels = ColumnKernels.quick(transition, WordLayout.BOARD);
            best = kernels;
        }
        return kernels;
    }
}

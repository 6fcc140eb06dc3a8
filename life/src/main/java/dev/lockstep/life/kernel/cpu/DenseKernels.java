package dev.lockstep.life.kernel.cpu;

import dev.lockstep.life.circuit.Circuit.Lines;
import dev.lockstep.life.kernel.cpu.ColumnKernel.WordLayout;
import dev.lockstep.life.kernel.x86.StripFunctions;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.host.Workers;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The kernels that step a dense board. They are replaced by faster ones once a job is known to repay that. */
public final class DenseKernels {
    /** From this many cell updates, times planes, it pays to link machine code. */
    private static final double MIN_UPDATES_FOR_MACHINE_CODE = 1e9;

    /** From this many it pays to search for a short circuit, and to wait for the JIT to compile vector code. */
    private static final double MIN_UPDATES_TO_TUNE = 4e9;

    private final Transition transition;
    private volatile @Nullable StripFunctions machineCode;
    private @Nullable ColumnKernels bytecode;
    private double mostUpdates;

    public DenseKernels(Transition transition) {
        this.transition = transition;
    }

    /** Uses tuned kernels in this instruction set from the start, whatever the work. */
    public DenseKernels(Transition transition, InstructionSet set) {
        this.transition = transition;
        if (!useMachineCode(set, true)) {
            bytecode = ColumnKernels.tuned(transition, WordLayout.BOARD, set.bits());
        }
        mostUpdates = Double.POSITIVE_INFINITY;
    }

    /** Makes the kernels that suit a job of this many cell updates, times planes. */
    public void expect(double updates) {
        if (mostUpdates < MIN_UPDATES_TO_TUNE && updates >= MIN_UPDATES_TO_TUNE) {
            InstructionSet set = InstructionSet.best();
            if (machineCode != null || useMachineCode(set, false)) {
                Workers.inBackground(() -> useMachineCode(set, true));
            } else {
                bytecode = ColumnKernels.tuned(transition, WordLayout.BOARD, set.bits());
            }
        } else if (mostUpdates < MIN_UPDATES_FOR_MACHINE_CODE && updates >= MIN_UPDATES_FOR_MACHINE_CODE) {
            useMachineCode(InstructionSet.best(), false);
        }
        mostUpdates = Math.max(mostUpdates, updates);
        if (machineCode == null && bytecode == null) {
            bytecode = ColumnKernels.quick(transition, WordLayout.BOARD);
        }
    }

    /** Returns false if the rule or the instruction set has no machine code. */
    private boolean useMachineCode(InstructionSet set, boolean thorough) {
        int pitch = WordLayout.BOARD.planePitch(transition.planes());
        Optional<StripFunctions> functions = set.avx()
                .flatMap(avx -> MachineCode.circuits(transition, avx, Lines.COLUMNS, thorough)
                        .map(circuits -> new StripFunctions(avx, circuits, pitch)));
        functions.ifPresent(made -> machineCode = made);
        return functions.isPresent();
    }

    /** The machine code to use now, if any. Once there is some, there always is. */
    public Optional<StripFunctions> machineCode() {
        return Optional.ofNullable(machineCode);
    }

    /** The kernels to use after {@link #expect}, while there is no machine code. */
    public ColumnKernels bytecode() {
        return Objects.requireNonNull(bytecode);
    }
}

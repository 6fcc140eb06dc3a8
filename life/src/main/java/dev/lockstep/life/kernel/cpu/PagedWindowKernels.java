package dev.lockstep.life.kernel.cpu;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.kernel.x86.PagedWindowFunction;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.host.Workers;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The kernels that step the windows of a census's boards. Any thread may use them. */
public final class PagedWindowKernels {
    private final Transition transition;
    private final InstructionSet set;
    private final WindowKernels general;
    private final AtomicBoolean tuned = new AtomicBoolean();
    private volatile @Nullable PagedWindowFunction machineCode;

    public PagedWindowKernels(Transition transition, InstructionSet set) {
        this.transition = transition;
        this.set = set;
        general = new WindowKernels(transition);
        machineCode = generate(false);
    }

    private @Nullable PagedWindowFunction generate(boolean thorough) {
        return set.avx()
                .flatMap(avx -> MachineCode.circuits(transition, avx, Circuit.Lines.COLUMNS, thorough)
                        .map(circuits -> new PagedWindowFunction(avx, circuits.getFirst())))
                .orElse(null);
    }

    /** Starts to search for faster kernels in the background, which pays before a long run. */
    public void tune() {
        if (!tuned.getAndSet(true)) {
            Workers.inBackground(() -> {
                machineCode = generate(true);
                general.expect(Double.POSITIVE_INFINITY);
            });
        }
    }

    /** The machine code to use now, or null if the rule or the processor has none. */
    public @Nullable PagedWindowFunction machineCode() {
        return machineCode;
    }

    /** The kernels for any rule and processor, which step copies of the windows. */
    public WindowKernels general() {
        return general;
    }
}

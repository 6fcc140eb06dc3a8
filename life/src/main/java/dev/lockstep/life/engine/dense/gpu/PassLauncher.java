package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.circuit.Circuit.Lines;
import dev.lockstep.life.circuit.CircuitCompiler;
import dev.lockstep.life.circuit.GateSet;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.UnfoldedGrid;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.host.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The step kernels of one job: a deep one for most generations, and single steps for the rest. */
final class PassLauncher {
    private record Key(KernelShape shape, int phase) {}

    private final Gpu gpu;
    private final Workers workers;
    private final BoardLayout layout;
    private final UnfoldedGrid edges;
    private final List<Circuit> circuits;
    private final int gates;
    private final KernelShape deep;
    private final Map<Key, StepKernel> kernels = new ConcurrentHashMap<>();

    PassLauncher(Gpu gpu, Job job, BoardLayout layout, UnfoldedGrid edges, Optional<KernelShape> forced) {
        this.gpu = gpu;
        this.workers = job.workers();
        this.layout = layout;
        this.edges = edges;
        circuits = CircuitCompiler.thorough(job.transition(), GateSet.TERNARY, Lines.COLUMNS);
        gates = circuits.stream().mapToInt(Circuit::gates).max().orElseThrow();
        int maxStages = edges.keepStepWith(job.transition()) ? BoardLayout.MARGIN : 1;
        deep = forced.filter(shape -> shape.stages() <= maxStages)
                .orElseGet(
                        () -> KernelShape.choose(layout, gates, maxStages, gpu.multiprocessors(), gpu.architecture()));
    }

    /** The gates of the longest circuit. */
    int gates() {
        return gates;
    }

    /** Compiles, side by side, every kernel that {@link #next} will give on the way through so many generations. */
    void compileFor(long generations, int firstPhase) {
        var missing = new ArrayList<Key>();
        int phase = firstPhase;
        // Two deep passes stand for any number, since they end in the phase in which they began.
        long period = 2L * deep.stages();
        for (long left = Math.min(generations, 2 * period + generations % period); left > 0; ) {
            Key key = key(left, phase);
            if (!kernels.containsKey(key) && !missing.contains(key)) {
                missing.add(key);
            }
            left -= key.shape.stages();
            phase = (phase + key.shape.stages()) % circuits.size();
        }
        workers.forEach(missing.size(), (_, i) -> kernels.put(missing.get(i), compile(missing.get(i))));
    }

    /** The kernel to run next. */
    StepKernel next(long generations, int phase) {
        return kernels.computeIfAbsent(key(generations, phase), this::compile);
    }

    /** The deep kernel always starts in phase 0. */
    private Key key(long generations, int phase) {
        return new Key(generations >= deep.stages() && phase == 0 ? deep : deep.singleStep(), phase);
    }

    private StepKernel compile(Key key) {
        return new StepKernel(gpu, layout, key.shape, circuits, key.phase, edges.areDead());
    }
}

package dev.lockstep.life.engine.gpu;

import dev.lockstep.life.circuit.Basis;
import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.circuit.Circuit.Lines;
import dev.lockstep.life.circuit.CircuitCompiler;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.dense.Edges;
import dev.lockstep.runtime.cuda.Gpu;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The step kernels of one job: a deep one for most generations, and single steps for the rest. */
final class Passes {
    private record Key(Shape shape, int phase) {}

    private final Gpu gpu;
    private final Layout layout;
    private final Edges edges;
    private final List<Circuit> circuits;
    private final Shape deep;
    private final Map<Key, StepKernel> kernels = new HashMap<>();

    Passes(Gpu gpu, Job job, Layout layout, Edges edges, Optional<Shape> forced) {
        this.gpu = gpu;
        this.layout = layout;
        this.edges = edges;
        circuits = CircuitCompiler.thorough(job.transition(), Basis.TERNARY, Lines.COLUMNS);
        int gates = circuits.stream().mapToInt(Circuit::gates).max().orElseThrow();
        int maxStages = edges.keepStepWith(job.transition()) ? Layout.MARGIN : 1;
        deep = forced.filter(shape -> shape.stages() <= maxStages)
                .orElseGet(() -> Shape.choose(layout, gates, maxStages, gpu.multiprocessors(), gpu.architecture()));
    }

    /** Compiles every kernel that {@link #next} will give on the way through so many generations. */
    void compileFor(long generations, int firstPhase) {
        int phase = firstPhase;
        // Two deep passes stand for any number, since they end in the phase in which they began.
        long period = 2L * deep.stages();
        for (long left = Math.min(generations, 2 * period + generations % period); left > 0; ) {
            int stepped = next(left, phase).generations();
            left -= stepped;
            phase = (phase + stepped) % circuits.size();
        }
    }

    /** The kernel to run next, which is compiled on first use. The deep one always starts in phase 0. */
    StepKernel next(long generations, int phase) {
        Shape shape = generations >= deep.stages() && phase == 0 ? deep : deep.singleStep();
        return kernels.computeIfAbsent(
                new Key(shape, phase), _ -> new StepKernel(gpu, layout, shape, circuits, phase, edges.areDead()));
    }
}

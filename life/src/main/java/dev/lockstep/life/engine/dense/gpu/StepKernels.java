package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.UnfoldedGrid;
import dev.lockstep.life.kernel.gpu.GpuRule;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.host.Workers;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Compiles and chooses the step kernels of one job: a deep one, with many stages, for most generations, and single
 * steps for the rest.
 */
final class StepKernels implements BoardKernels {
    private record Key(KernelShape shape, int phase) {}

    private final Gpu gpu;
    private final Workers workers;
    private final BoardLayout layout;
    private final UnfoldedGrid unfolded;
    private final GpuRule rule;
    private final KernelShape deep;
    private final Map<Key, StepKernel> kernels = new ConcurrentHashMap<>();

    StepKernels(Gpu gpu, Job job, BoardLayout layout, UnfoldedGrid unfolded, Optional<KernelShape> forced) {
        this.gpu = gpu;
        this.workers = job.workers();
        this.layout = layout;
        this.unfolded = unfolded;
        rule = GpuRule.forDenseEngine(job.transition());
        int maxStages = rule.isCircuit() && unfolded.copiesEvolveAlike(job.transition()) ? BoardLayout.MARGIN : 1;
        deep = forced.filter(shape -> shape.stages() <= maxStages)
                .orElseGet(() ->
                        KernelShape.choose(layout, rule.gates(), maxStages, gpu.multiprocessors(), gpu.architecture()));
    }

    GpuRule rule() {
        return rule;
    }

    /** The generations in a pass of the deep kernel. */
    int stages() {
        return deep.stages();
    }

    @Override
    public int gates() {
        return rule.gates();
    }

    @Override
    public void compileFor(long generations, int firstPhase) {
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
            phase = (phase + key.shape.stages()) % rule.phases();
        }
        workers.forEach(missing.size(), (_, i) -> kernels.put(missing.get(i), compile(missing.get(i))));
    }

    @Override
    public StepKernel next(long generations, int phase) {
        return kernels.computeIfAbsent(key(generations, phase), this::compile);
    }

    /** The deep kernel always starts in phase 0. */
    private Key key(long generations, int phase) {
        return new Key(generations >= deep.stages() && phase == 0 ? deep : deep.singleStep(), phase);
    }

    private StepKernel compile(Key key) {
        return rule.isCircuit()
                ? new PipelineKernel(gpu, layout, key.shape, rule, key.phase, unfolded.hasDeadEdges())
                : new GatherKernel(gpu, layout, rule, key.phase);
    }
}

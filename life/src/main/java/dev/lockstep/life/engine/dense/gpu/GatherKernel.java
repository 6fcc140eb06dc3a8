package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.kernel.gpu.GpuRule;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;

/** The step kernel for a rule that is not a circuit: {@code gather.cu}, which does one generation in a pass. */
final class GatherKernel implements StepKernel {
    private static final int THREADS = 128;

    private final Kernel kernel;
    private final BoardLayout layout;
    private final int range;

    GatherKernel(Gpu gpu, BoardLayout layout, GpuRule rule, int phase) {
        this.kernel = gpu.kernel(source(rule, phase), "step");
        this.layout = layout;
        this.range = rule.range();
    }

    static KernelSource source(GpuRule rule, int phase) {
        return rule.addTo(BoardLayout.source("gather.cu"), phase).with("PLANES", rule.planes());
    }

    @Override
    public int generations() {
        return 1;
    }

    @Override
    public int reach() {
        return range;
    }

    @Override
    public void launch(Stream stream, DeviceBuffer from, DeviceBuffer to, long slabsInside) {
        int blocks = Math.toIntExact(Math.ceilDiv((long) layout.width() * layout.slabRows(), THREADS));
        kernel.launch(
                stream,
                blocks,
                THREADS,
                from.address(),
                to.address(),
                layout.width(),
                layout.height(),
                layout.slabRows());
    }
}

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

    /** A launch's words times their gates, for each multiprocessor. That keeps it far below a display's watchdog. */
    private static final long MULTIPROCESSOR_GATES = 1L << 30;

    private final Kernel kernel;
    private final BoardLayout layout;
    private final int range;
    private final long blocksPerLaunch;

    GatherKernel(Gpu gpu, BoardLayout layout, GpuRule rule, int phase) {
        this.kernel = gpu.kernel(source(rule, phase), "step");
        this.layout = layout;
        this.range = rule.range();
        this.blocksPerLaunch = gpu.multiprocessors() * Math.max(1, MULTIPROCESSOR_GATES / THREADS / rule.gates());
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
        long blocks = Math.ceilDiv((long) layout.width() * layout.slabRows(), THREADS);
        for (long first = 0; first < blocks; first += blocksPerLaunch) {
            int count = Math.toIntExact(Math.min(blocksPerLaunch, blocks - first));
            kernel.launch(
                    stream,
                    count,
                    THREADS,
                    from.address(),
                    to.address(),
                    layout.width(),
                    layout.height(),
                    layout.slabRows(),
                    first);
        }
    }
}

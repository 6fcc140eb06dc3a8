package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.kernel.gpu.GpuRule;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;

/** The step kernel for a rule that is not a circuit: {@code gather.cu}, which does one generation in a pass. */
final class GatherKernel implements StepKernel {
    private static final int THREADS = 256;

    /** A launch's words times their gates, for each multiprocessor. That keeps it far below a display's watchdog. */
    private static final long MULTIPROCESSOR_GATES = 1L << 30;

    private final Kernel kernel;
    private final BoardLayout layout;
    private final int range;
    private final long wordsPerLaunch;

    /** As many thread blocks as the GPU runs at once, because each may first copy the rule's table. */
    private final int maxBlocks;

    GatherKernel(Gpu gpu, BoardLayout layout, GpuRule rule, int phase) {
        this.kernel = rule.kernel(gpu, source(rule, phase), "step");
        this.layout = layout;
        this.range = rule.range();
        this.wordsPerLaunch = gpu.multiprocessors() * Math.max(THREADS, MULTIPROCESSOR_GATES / rule.gates());
        this.maxBlocks = gpu.multiprocessors() * kernel.residentBlocks(THREADS);
    }

    static KernelSource source(GpuRule rule, int phase) {
        return rule.addTo(BoardLayout.source("gather.cu"), phase)
                .with("PLANES", rule.planes())
                .with("THREADS", THREADS);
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
        long words = (long) layout.width() * layout.slabRows();
        for (long first = 0; first < words; first += wordsPerLaunch) {
            long end = Math.min(words, first + wordsPerLaunch);
            kernel.launch(
                    stream,
                    (int) Math.min(maxBlocks, Math.ceilDiv(end - first, THREADS)),
                    THREADS,
                    from.address(),
                    to.address(),
                    layout.width(),
                    layout.height(),
                    layout.slabRows(),
                    first,
                    end);
        }
    }
}

package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.kernel.gpu.GpuRule;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;

/**
 * The step kernel for a rule that is a circuit. It compiles {@code step.cu} for one rule and shape, and divides the
 * board among the warps.
 */
final class PipelineKernel implements StepKernel {
    static final int UNROLL = 3;
    static final int PREFETCH_ROWS = 8;

    /** A block has one warp for each of a multiprocessor's four schedulers. */
    private static final int WARPS = 4;

    private static final int THREADS = WARPS * BoardLayout.LANES;

    /** The slowdown of a scheduler that has only one warp to run, as measured on an H100. */
    private static final double LONE_WARP_PENALTY = 1.25;

    /**
     * A division of the board among the warps. {@code step.cu} describes the first two fields. The cost is the number
     * of rows that the busiest warp handles.
     */
    private record Split(int stripRows, long warpRows, long cost) {}

    private final Kernel kernel;
    private final BoardLayout layout;
    private final KernelShape shape;
    private final Split split;
    private final int strips;

    /** Compiles the kernel so that its first stage runs the circuit of the given phase. */
    PipelineKernel(Gpu gpu, BoardLayout layout, KernelShape shape, GpuRule rule, int phase, boolean deadEdges) {
        this.kernel = gpu.kernel(source(shape, rule, phase, deadEdges), "step");
        this.layout = layout;
        this.shape = shape;
        this.strips = Math.ceilDiv(layout.width(), shape.stripWords());

        // All warps run at once. More of them hide latency, but each has a pipeline to prime.
        int schedulers = gpu.multiprocessors() * WARPS;
        Split best = split(schedulers);
        double minTime = best.cost * LONE_WARP_PENALTY;
        for (int warps = 2; warps <= kernel.residentBlocks(THREADS); warps++) {
            Split candidate = split(schedulers * warps);
            double time = candidate.cost * warps * (1 + (LONE_WARP_PENALTY - 1) / (warps * warps));
            if (time < minTime) {
                minTime = time;
                best = candidate;
            }
        }
        this.split = best;
    }

    static KernelSource source(KernelShape shape, GpuRule rule, int phase, boolean deadEdges) {
        return rule.addTo(BoardLayout.source("step.cu"), phase)
                .with("PLANES", rule.planes())
                .with("WORDS", shape.words())
                .with("STAGES", shape.stages())
                .with("THREADS", THREADS)
                .with("UNROLL", UNROLL)
                .with("PREFETCH_ROWS", PREFETCH_ROWS)
                .with("DEAD_EDGES", deadEdges ? 1 : 0)
                .with("ASYNC_COPY", shape.asyncCopy() ? 1 : 0);
    }

    /**
     * Divides the board among the warps in the cheaper of two ways: in equal shares that run on from one strip into the
     * next, or with a whole number of warps for each strip.
     */
    private Split split(int warps) {
        int priming = shape.stages() - 1;
        int stripRows = (int) roundUp(layout.slabRows());
        long share = roundUp(Math.ceilDiv((long) strips * stripRows, warps));
        var flowing = new Split(stripRows, share, share + (Math.ceilDiv(share, stripRows) + 1) * priming);
        if (warps < strips) {
            return flowing;
        }
        long piece = roundUp(Math.ceilDiv(stripRows, warps / strips));
        var whole = new Split((int) (Math.ceilDiv(stripRows, piece) * piece), piece, piece + priming);
        return whole.cost <= flowing.cost ? whole : flowing;
    }

    private static long roundUp(long rows) {
        return Math.ceilDiv(rows, UNROLL) * UNROLL;
    }

    @Override
    public int reach() {
        return shape.stages();
    }

    @Override
    public int generations() {
        return shape.stages();
    }

    @Override
    public void launch(Stream stream, DeviceBuffer from, DeviceBuffer to, long slabsInside) {
        int blocks = (int) Math.ceilDiv((long) strips * split.stripRows, split.warpRows * WARPS);
        kernel.launch(
                stream,
                blocks,
                THREADS,
                from.address(),
                to.address(),
                layout.width(),
                layout.height(),
                layout.slabRows(),
                slabsInside,
                split.stripRows,
                split.warpRows);
    }
}

package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.kernel.gpu.RangePasses;
import dev.lockstep.life.kernel.gpu.RangePlan;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.Workers;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The step kernels of a rule that counts over a range. A pass is one generation. */
final class RangeBoardKernels implements BoardKernels {
    /** The pass of one phase. Equal passes queue the same launches, so they can share a CUDA graph. */
    record Pass(
            RangePasses passes,
            BoardLayout layout,
            @Nullable DeviceBuffer scratch,
            int oddCells) implements StepKernel {
        @Override
        public int generations() {
            return 1;
        }

        @Override
        public int reach() {
            return layout.range();
        }

        @Override
        public void launch(Stream stream, DeviceBuffer from, DeviceBuffer to, long slabsInside) {
            long origin = (layout.pitch() * layout.planes() + 1) * layout.margin() * Integer.BYTES;
            var board = new RangePasses.Board(
                    from.address() + origin,
                    to.address() + origin,
                    layout.pitch(),
                    layout.width(),
                    layout.slabRows(),
                    oddCells);
            passes.launch(stream, board, scratch);
        }
    }

    private static final int ODD_SLABS = 0xAAAA_AAAA;

    private final Gpu gpu;
    private final Workers workers;
    private final int phases;
    private final BoardLayout layout;
    private final RangePlan plan;
    private final @Nullable DeviceBuffer scratch;
    private final Map<Integer, RangePasses> passes = new ConcurrentHashMap<>();
    private boolean oddOrigin;

    RangeBoardKernels(Gpu gpu, Job job, BoardLayout layout, RangePlan plan, @Nullable DeviceBuffer scratch) {
        this.gpu = gpu;
        this.layout = layout;
        this.plan = plan;
        this.scratch = scratch;
        workers = job.workers();
        phases = job.transition().phases();
    }

    @Override
    public int gates() {
        return plan.gates();
    }

    @Override
    public void compileFor(long generations, int firstPhase) {
        workers.forEach((int) Math.min(generations, phases), (_, i) -> next(1, (firstPhase + i) % phases));
    }

    @Override
    public StepKernel next(long generations, int phase) {
        int oddCells = (layout.slabRows() % 2 == 0 ? 0 : ODD_SLABS) ^ (oddOrigin ? -1 : 0);
        return new Pass(
                passes.computeIfAbsent(phase, _ -> new RangePasses(gpu, plan, phase)), layout, scratch, oddCells);
    }

    @Override
    public void setOddOrigin(boolean odd) {
        oddOrigin = odd;
    }
}

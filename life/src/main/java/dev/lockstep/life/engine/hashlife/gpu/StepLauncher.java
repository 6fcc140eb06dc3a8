package dev.lockstep.life.engine.hashlife.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.engine.hashlife.StepPlan;
import dev.lockstep.life.engine.hashlife.StepPlan.Extent;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.Kernel;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Launches {@code step.cu}, as often as an attempt at a step needs. */
final class StepLauncher implements AutoCloseable {
    /** A launch ends at the first barrier after this long, so that the host can see whether it should stop. */
    private static final int LAUNCH_MILLISECONDS = 20;

    /** A caller that goes on after cancelling, as a viewer does for each frame, gets launches of this length. */
    private static final int SHORT_LAUNCH_MILLISECONDS = 2;

    private static final int LEVELS = Box.MAX_LEVEL + 3;
    private static final int SCHEDULE_BYTES = 16 * (LEVELS + 1);
    private static final int BARRIER_BYTES = 3 * 2 * 128;

    private final GpuNodeStore store;
    private final StepShape shape;
    private final Kernel kernel;
    private final int blocks;
    private final long cyclesPerMillisecond;
    private final GpuResources resources = new GpuResources();
    private final DeviceBuffer barrier;
    private final DeviceBuffer schedule;
    private final DeviceBuffer planOnGpu;
    private final MemorySegment planOnHost = Arena.ofAuto().allocate(JAVA_INT, LEVELS);

    /** The claim of the current attempt, as {@code stages.cuh} explains. It falls whenever an attempt is left unfinished. */
    private int claim = StoreStatus.UNKNOWN - 1;

    private boolean unfinished;
    private int launchMilliseconds = LAUNCH_MILLISECONDS;

    /**
     * @param cooperative whether the GPU can promise that all blocks run at once. If it cannot, there is only one block,
     *     because blocks that wait for one that is not running would wait for ever.
     */
    StepLauncher(GpuNodeStore store, StepShape shape, boolean cooperative) {
        this.store = store;
        this.shape = shape;
        Gpu gpu = store.gpu();
        kernel = shape.rule().kernel(gpu, shape.source(), "step");
        blocks = cooperative ? store.budget().multiprocessors() : 1;
        cyclesPerMillisecond = 1000L * gpu.clockMegahertz();
        try {
            barrier = resources.own(gpu.allocate(BARRIER_BYTES));
            schedule = resources.own(gpu.allocate(SCHEDULE_BYTES));
            planOnGpu = resources.own(gpu.allocate(planOnHost.byteSize()));
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    /**
     * Makes one launch, and waits for it. The tables must have free records beyond their reserves.
     *
     * @param first whether this begins an attempt, and does not continue the last one
     * @return the status, whose root is the result if the step is done
     */
    StoreStatus launch(GpuRoot root, StepPlan plan, boolean first) {
        if (first) {
            claim -= unfinished ? 1 : 0;
            upload(plan, root.level());
        }
        StoreSizes sizes = store.sizes();
        int maxWindows = Math.min(sizes.maxWindows(), shape.maxWindows(blocks));
        store.stream().clear(barrier);
        long[] arguments = store.arguments(
                store.work().address(),
                sizes.workWords(),
                sizes.maxChunk(),
                maxWindows,
                Math.min(shape.maxWholeNodes(blocks), Math.min(sizes.maxChunk(), maxWindows / 4)),
                store.status().freeBranchCount() - sizes.branchReserve(),
                store.status().freeLeafCount() - sizes.leafReserve(),
                barrier.address(),
                schedule.address(),
                cyclesPerMillisecond * launchMilliseconds,
                first ? root.node() : 0,
                root.level(),
                claim,
                plan.phase(),
                planOnGpu.address(),
                plan.memo(Extent.FULL, root.level()),
                plan.memo(Extent.ZERO, root.level()),
                plan.windowDistance(Extent.PARTIAL));
        if (blocks > 1) {
            kernel.launchCooperatively(store.stream(), blocks, shape.threads(), arguments);
        } else {
            kernel.launch(store.stream(), 1, shape.threads(), arguments);
        }
        StoreStatus status = store.readStatus();
        unfinished = status.root() == StoreStatus.UNKNOWN;
        return status;
    }

    void shortenLaunches() {
        launchMilliseconds = SHORT_LAUNCH_MILLISECONDS;
    }

    /** Writes the {@code levels} of the {@code Plan} in {@code schedule.cuh}. */
    private void upload(StepPlan plan, int rootLevel) {
        for (int level = Leaf.LEVEL; level <= rootLevel; level++) {
            int firstHalfIsFull = plan.firstHalf(Extent.PARTIAL, level) == Extent.FULL ? 1 : 0;
            planOnHost.setAtIndex(JAVA_INT, level, plan.memo(Extent.PARTIAL, level) << 1 | firstHalfIsFull);
        }
        store.stream().upload(planOnHost.asSlice(0, (rootLevel + 1L) * Integer.BYTES), planOnGpu, 0);
    }

    @Override
    public void close() {
        resources.close();
    }
}

package dev.lockstep.life.engine.hashlife.cpu;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.SoupFiller;
import dev.lockstep.life.engine.hashlife.HashLifeLimits;
import dev.lockstep.life.engine.hashlife.HashingStepper;
import dev.lockstep.life.engine.hashlife.StepLength;
import dev.lockstep.life.engine.hashlife.StepPlan;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.raster.TreePainter;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Workers;
import java.math.BigInteger;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The HashLife engine for the CPU, which runs only on the unbounded plane. It advances in steps of a {@link StepLength}.
 * A step takes several attempts if the tables fill up, or if {@link StreamChooser} wants to review its choice.
 */
public final class HashLifeStepper extends HashingStepper {
    /** If a collection leaves the store fuller than this, the next would come too soon. */
    private static final double MAX_OCCUPANCY = 0.85;

    /** A step that takes less time than this is not worth waking other threads for. */
    private static final long SINGLE_THREAD_NANOS = 1_000_000;

    /** For this long the JIT needs a core of its own. */
    private static final long WARM_UP_NANOS = 800_000_000;

    /** The same with small leaves, which have no vector kernel to compile. */
    private static final long SHORT_WARM_UP_NANOS = 400_000_000;

    /** Each distinct leaf of a pattern leads to at least about this many generations of one window, in a long run. */
    private static final int WORK_PER_LEAF = 256;

    private static final int[] NO_SUBPROBLEMS = {};

    private final WindowKernels kernels;
    private final NodeStore store;
    private final LookupBatch batch;
    private final TreeTransfer trees;
    private final StepThreads stepThreads;
    private final StreamChooser streams;
    private final long opened = System.nanoTime();
    private @Nullable TreePainter painter;
    private RootNode root;
    private boolean lastStepWasLong;

    public HashLifeStepper(Job job) {
        this(job, new WindowKernels(job.transition()));
    }

    public HashLifeStepper(Job job, WindowKernels kernels) {
        this(job, kernels, kernels.cellLookups().isEmpty() ? LeafTable.LEVEL : SmallLeaves.LEVEL);
    }

    HashLifeStepper(Job job, WindowKernels kernels, int leafLevel) {
        super(job);
        this.kernels = kernels;
        long limit = job.heapLimit();
        try {
            store = NodeStore.of(limit, leafLevel, job.transition().planes(), job.workers());
            batch = new LookupBatch(store);
            trees = new TreeTransfer(store, batch);
            root = trees.load(SoupFiller.firstCells(job));
        } catch (StepAborted full) {
            throw job.outOfMemory("hashlife", limit);
        }
        if (!store.hasSmallLeaves()) {
            kernels.expect(store.leaves().count() * Math.min(job.budget().generations(), WORK_PER_LEAF));
        }
        stepThreads = new StepThreads(store, kernels, job.workers().threads());
        streams = new StreamChooser(store, job.transition(), kernels, stepThreads.logs());
    }

    @Override
    protected boolean isEmpty() {
        return root.node() == 0;
    }

    @Override
    protected UnavailableException outOfMemory() {
        return job.outOfMemory("hashlife", store.allocator().limit());
    }

    @Override
    protected void step(BigInteger left, Monitor monitor) {
        BigInteger generations = stepLength.next(left);
        long start = System.nanoTime();
        boolean collected = false;
        while (!monitor.cancelled()) {
            int[] open = attempt(generations, threads(start), monitor);
            boolean interrupted = stepThreads.quotaIsUsedUp();
            if (interrupted || stepThreads.solved() >= streams.nextReview()) {
                streams.review(stepThreads.solved());
            }
            if (open == null) {
                lastStepWasLong = System.nanoTime() - start > SINGLE_THREAD_NANOS;
                stepLength.lengthenAfter(generations, collected);
                return;
            }
            if (!interrupted && !monitor.cancelled() && !store.growIndexes()) {
                collected = true;
                if (!collect(open)) {
                    shortenBelow(generations);
                    return;
                }
            }
        }
    }

    private int threads(long stepStart) {
        long now = System.nanoTime();
        int threads = lastStepWasLong || now - stepStart > SINGLE_THREAD_NANOS
                ? job.workers().threads()
                : 1;
        return now - opened < (store.hasSmallLeaves() ? SHORT_WARM_UP_NANOS : WARM_UP_NANOS)
                ? Workers.leavingOneCoreFree(threads)
                : kernels.threadsBesideTuning(threads);
    }

    /**
     * Attempts a step. Returns null if the step is done, and else the subproblems that were unfinished when it was
     * aborted.
     */
    private int @Nullable [] attempt(BigInteger generations, int threads, Monitor monitor) {
        BigInteger distance = distance(generations);
        List<Velocity> axes = streams.axes(generations);
        stepThreads.setQuota(streams.nextReview() - stepThreads.solved());
        RootNode padded;
        try {
            padded = paddedRoot(distance);
        } catch (StepAborted full) {
            return NO_SUBPROBLEMS;
        }
        StepPlan plan = plan(distance, padded.level(), store.leaves().level);
        return switch (stepThreads.attempt(padded.node(), padded.level(), plan, axes, threads, monitor)) {
            case StepThreads.Outcome.Aborted(int[] subproblems) -> subproblems;
            case StepThreads.Outcome.Solved(int result) -> {
                root = padded.middle(result);
                countStep(generations);
                yield null;
            }
        };
    }

    /**
     * Pads the root with empty space until its result holds all that the pattern can reach. The pattern then lies in
     * the middle of the root's middle.
     */
    private RootNode paddedRoot(BigInteger distance) {
        RootNode padded = root.narrowed(store.branches(), batch);
        int level = Math.max(padded.level() + 2, HashLifeLimits.minRootLevel(distance));
        HashLifeLimits.requireRootLevel(level);
        while (padded.level() < level) {
            padded = padded.widened(store.branches(), batch);
        }
        return padded;
    }

    /**
     * Collects garbage. Returns false if keeping the unfinished subproblems would leave too little room, so that they
     * were dropped.
     */
    private boolean collect(int[] open) {
        GarbageCollector collector = GarbageCollector.mark(store, root.node(), open);
        boolean hasRoom = collector.occupancy() <= MAX_OCCUPANCY;
        if (!hasRoom) {
            collector = GarbageCollector.mark(store, root.node(), NO_SUBPROBLEMS);
        }
        collector.sweep();
        painter = null;
        streams.forgetNodes();
        stepLength.recordCollection();
        root = root.renumbered(collector);
        return hasRoom;
    }

    /** The count includes the subproblems of separating streams. Only the thread that calls {@code advance} may read it. */
    @Override
    public long subproblemsSolved() {
        return stepThreads.solved();
    }

    StreamChooser streams() {
        return streams;
    }

    /** The memory that the nodes and their indexes use. */
    public long bytes() {
        return store.allocator().held();
    }

    @Override
    public Summary summary() {
        return snapshot().summary();
    }

    @Override
    public BigInteger population() {
        OptionalLong cells = painter().population(root.node(), root.level(), root.x(), root.y());
        return cells.isPresent()
                ? BigInteger.valueOf(cells.getAsLong())
                : summary().population();
    }

    @Override
    public void draw(Canvas canvas) {
        painter().draw(root.node(), root.level(), root.x(), root.y(), canvas);
    }

    /**
     * The painter caches counts by node number. It stays valid until a collection renumbers the nodes, because every
     * root has the same centre as the first.
     */
    private TreePainter painter() {
        if (painter == null) {
            painter = new TreePainter(trees);
        }
        return painter;
    }

    @Override
    public Cells snapshot() {
        return trees.save(root);
    }

    /** Does nothing: the tables are on the heap, and are freed with this object. */
    @Override
    public void close() {}
}

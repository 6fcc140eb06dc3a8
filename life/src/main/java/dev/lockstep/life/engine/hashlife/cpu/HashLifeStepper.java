package dev.lockstep.life.engine.hashlife.cpu;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.SoupFiller;
import dev.lockstep.life.engine.hashlife.HashingStepper;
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
 * The HashLife engine, which runs only on the unbounded plane.
 *
 * <p>It advances in steps, each twice as long as the one before. That costs about as much as a single step of their
 * sum, and gives whole generations on the way, at which to report progress or stop. If the unfinished subproblems of a
 * step fill the memory, the step is halved instead.
 */
public final class HashLifeStepper implements HashingStepper {
    /** The base-2 logarithm of the longest run. It leaves the tree of a growing pattern one level to spare. */
    private static final int MAX_RUN_BITS = Box.MAX_LEVEL - 4;

    /** The longest range at which a window still does an even number of generations, as rules with two phases need. */
    private static final int MAX_RANGE = LeafTable.SIDE / 4;

    private static final int FIRST_STEP_BITS = 4;

    /** If a collection leaves the store fuller than this, the next would come too soon. */
    private static final double MAX_OCCUPANCY = 0.85;

    /** After a step has been halved, this many steps in a row must need no collection before it is doubled again. */
    private static final int STEPS_BEFORE_DOUBLING = 2;

    /** A step that takes less time than this is not worth waking other threads for. */
    private static final long SINGLE_THREAD_NANOS = 1_000_000;

    private static final long WARM_UP_NANOS = 400_000_000;

    /** This many collections without reaching a longer step show that memory is what limits the speed. */
    private static final int COLLECTIONS_AT_THE_LIMIT = 512;

    /**
     * Once memory limits the speed, a run that needs more than 2^this further steps is refused, as it would never end.
     */
    private static final int MAX_STEP_COUNT_BITS = 32;

    private static final int[] NO_SUBPROBLEMS = {};

    private final Job job;
    private final NodeStore store;
    private final LookupBatch batch;
    private final TreeTransfer trees;
    private final StepThreads stepThreads;
    private final StreamChooser streams;
    private final StepPlan.MemoIds memoIds = new StepPlan.MemoIds();
    private final long opened = System.nanoTime();
    private @Nullable TreePainter painter;
    private RootNode root;
    private BigInteger done = ZERO;
    private int stepBits = FIRST_STEP_BITS;
    private int longestStepBits;
    private long collections;
    private int stepsUntilDoubling;
    private boolean lastStepWasLong;

    public HashLifeStepper(Job job) {
        this(job, new WindowKernels(job.transition()));
    }

    public HashLifeStepper(Job job, WindowKernels kernels) {
        if (!supports(job)) {
            throw new IllegalArgumentException("HashLife cannot run this rule on the grid " + job.topology());
        }
        this.job = job.withoutStart();
        long limit = job.heapLimit();
        try {
            store = NodeStore.of(limit, job.transition().planes(), job.workers());
            batch = new LookupBatch(store);
            trees = new TreeTransfer(store, batch);
            root = trees.load(SoupFiller.firstCells(job));
        } catch (StepAborted full) {
            throw job.outOfMemory("hashlife", limit);
        }
        stepThreads = new StepThreads(store, kernels, job.workers().threads());
        streams = new StreamChooser(store, job.transition(), kernels, stepThreads.logs());
    }

    /**
     * Whether this engine supports a job's grid and rule. It cannot have edges, because equal squares would then have
     * different futures in different places.
     */
    public static boolean supports(Job job) {
        return job.topology().isPlane() && job.transition().range() <= MAX_RANGE;
    }

    /** Refuses a run that would need a deeper tree than {@link Box#MAX_LEVEL} allows. */
    public static void requireCountable(BigInteger generations) {
        if (generations.compareTo(ONE.shiftLeft(MAX_RUN_BITS)) > 0) {
            throw new UnavailableException("a run can be at most 2^" + MAX_RUN_BITS + " generations long");
        }
    }

    @Override
    public void advance(long generations, Monitor monitor) {
        advance(BigInteger.valueOf(generations), monitor);
    }

    @Override
    public void advance(BigInteger generations, Monitor monitor) {
        requireCountable(generations);
        BigInteger end = done.add(generations);
        while (done.compareTo(end) < 0 && !monitor.cancelled()) {
            BigInteger left = end.subtract(done);
            if (root.node() == 0) {
                done = end;
            } else if (collections >= COLLECTIONS_AT_THE_LIMIT && left.bitLength() > stepBits + MAX_STEP_COUNT_BITS) {
                throw job.outOfMemory("hashlife", store.allocator().limit());
            } else {
                step(left.min(ONE.shiftLeft(stepBits)), monitor);
            }
            monitor.progress(1 - end.subtract(done).doubleValue() / generations.doubleValue());
        }
    }

    /** Takes one step. It returns without advancing if it is cancelled, or if memory forces it to shorten the step. */
    private void step(BigInteger generations, Monitor monitor) {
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
                lengthenStepAfter(generations, collected);
                return;
            }
            if (!interrupted && !monitor.cancelled() && !store.growIndexes()) {
                collected = true;
                if (!collect(open)) {
                    shortenStepBelow(generations);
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
        return now - opened < WARM_UP_NANOS ? Workers.leavingOneCoreFree(threads) : threads;
    }

    /**
     * Attempts a step. Returns null if the step is done, and else the subproblems that were unfinished when it was
     * aborted.
     */
    private int @Nullable [] attempt(BigInteger generations, int threads, Monitor monitor) {
        BigInteger distance = generations.multiply(
                BigInteger.valueOf(StepPlan.speed(job.transition().range())));
        List<Velocity> axes = streams.axes(generations);
        stepThreads.setQuota(streams.nextReview() - stepThreads.solved());
        RootNode padded;
        try {
            padded = paddedRoot(distance);
        } catch (StepAborted full) {
            return NO_SUBPROBLEMS;
        }
        int phase = job.phaseAfter(done.testBit(0) ? 1 : 0);
        var plan = new StepPlan(distance, padded.level(), phase, job.phase(), memoIds);
        return switch (stepThreads.attempt(padded.node(), padded.level(), plan, axes, threads, monitor)) {
            case StepThreads.Outcome.Aborted(int[] subproblems) -> subproblems;
            case StepThreads.Outcome.Solved(int result) -> {
                root = padded.middle(result);
                done = done.add(generations);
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
        int level = Math.max(padded.level() + 2, distance.subtract(ONE).bitLength() + 3);
        if (level > Box.MAX_LEVEL + 1) {
            throw new UnavailableException(
                    "the pattern is about to be more than 2^" + Box.MAX_LEVEL + " cells across, which is the limit");
        }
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
        collections++;
        root = root.renumbered(collector);
        return hasRoom;
    }

    private void lengthenStepAfter(BigInteger generations, boolean collected) {
        if (stepsUntilDoubling > 0) {
            stepsUntilDoubling = collected ? STEPS_BEFORE_DOUBLING : stepsUntilDoubling - 1;
        } else if (generations.bitLength() > stepBits) {
            stepBits++;
            if (stepBits > longestStepBits) {
                longestStepBits = stepBits;
                collections = collections < COLLECTIONS_AT_THE_LIMIT ? 0 : collections;
            }
        }
    }

    private void shortenStepBelow(BigInteger generations) {
        if (generations.equals(ONE)) {
            throw job.outOfMemory("hashlife", store.allocator().limit());
        }
        stepBits = generations.subtract(ONE).bitLength() - 1;
        stepsUntilDoubling = STEPS_BEFORE_DOUBLING;
    }

    @Override
    public long generations() {
        return done.longValueExact();
    }

    @Override
    public BigInteger elapsed() {
        return done;
    }

    /** How many subproblems, of all levels, have been computed so far. Call it only between calls of {@code advance}. */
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

package dev.lockstep.life.engine.hashlife.cpu;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.SoupFiller;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.raster.TreePainter;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Workers;
import java.math.BigInteger;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * HashLife on the unbounded plane.
 *
 * <p>Each step is twice as long as the one before. That costs about as much as one step of their sum, and gives whole
 * generations on the way to report and to stop at. A step whose open questions crowd the memory is halved instead.
 */
public final class HashLifeStepper implements Stepper {
    /** The base-2 logarithm of the longest run. The tree of a pattern that grows then still has a level to spare. */
    private static final int MAX_RUN_BITS = Box.MAX_LEVEL - 4;

    /** The longest range at which a window still does an even number of generations, as rules with two phases need. */
    private static final int MAX_RANGE = LeafTable.SIDE / 4;

    private static final int FIRST_STRIDE_BITS = 4;

    /** If a collection leaves the store fuller than this, the next would come too soon. */
    private static final double TOO_CROWDED = 0.85;

    /** So many steps in a row must do without a collection before a step that was halved is doubled again. */
    private static final int CALM_STEPS = 2;

    /** A step that is over sooner does not repay waking threads. */
    private static final long ALONE_NANOS = 1_000_000;

    private static final long WARM_UP_NANOS = 400_000_000;

    /** So many collections for one doubling of the stride mean that memory sets the pace. */
    private static final int COLLECTIONS_AT_THE_LIMIT = 512;

    /** The base-2 logarithm of a number of steps that would never end. */
    private static final int HOPELESS_BITS = 32;

    private static final int[] NO_QUESTIONS = {};

    private final Job job;
    private final NodeStore store;
    private final LookupBatch batch;
    private final TreeTransfer trees;
    private final StepThreads crew;
    private final StepPlan.Numbers noteNumbers = new StepPlan.Numbers();
    private final long opened = System.nanoTime();
    private @Nullable TreePainter painter;
    private RootNode root;
    private BigInteger done = ZERO;
    private int strideBits = FIRST_STRIDE_BITS;
    private int longestStrideBits;
    private long collections;
    private int calmStepsWanted;
    private boolean lastStepWasLong;

    public HashLifeStepper(Job job) {
        this(job, new WindowKernels(job.transition()));
    }

    public HashLifeStepper(Job job, WindowKernels kernels) {
        if (!supports(job)) {
            throw new IllegalArgumentException("HashLife cannot run this rule on the grid " + job.topology());
        }
        this.job = job.withoutStart();
        long allowance = job.heapAllowance();
        try {
            store = NodeStore.of(allowance, job.transition().planes());
            batch = new LookupBatch(store);
            trees = new TreeTransfer(store, batch);
            root = trees.load(SoupFiller.firstCells(job));
        } catch (StepAborted full) {
            throw job.outgrown("hashlife", allowance);
        }
        crew = new StepThreads(store, kernels, job.workers().threads());
    }

    /** Whether it runs a job's grid and rule. A square that held an edge would not have the same future wherever it lay. */
    public static boolean supports(Job job) {
        return job.topology().isPlane() && job.transition().range() <= MAX_RANGE;
    }

    /** Refuses a run that is longer than a tree can be deep. */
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
            } else if (collections >= COLLECTIONS_AT_THE_LIMIT && left.bitLength() > strideBits + HOPELESS_BITS) {
                throw job.outgrown("hashlife", store.allowance().limit());
            } else {
                step(left.min(ONE.shiftLeft(strideBits)), monitor);
            }
            monitor.progress(1 - end.subtract(done).doubleValue() / generations.doubleValue());
        }
    }

    /** Steps, unless it is cancelled or has to shorten the stride. */
    private void step(BigInteger generations, Monitor monitor) {
        long start = System.nanoTime();
        boolean collected = false;
        while (!monitor.cancelled()) {
            int[] open = attempt(generations, threads(start), monitor);
            if (open == null) {
                lastStepWasLong = System.nanoTime() - start > ALONE_NANOS;
                lengthenStrideAfter(generations, collected);
                return;
            }
            if (!monitor.cancelled() && !store.growIndexes()) {
                collected = true;
                if (!collect(open)) {
                    shortenStrideBelow(generations);
                    return;
                }
            }
        }
    }

    private int threads(long stepStart) {
        long now = System.nanoTime();
        int threads =
                lastStepWasLong || now - stepStart > ALONE_NANOS ? job.workers().threads() : 1;
        return now - opened < WARM_UP_NANOS ? Workers.besideTheJit(threads) : threads;
    }

    /** Returns null if the step is done, and else the questions that were open when it halted. */
    private int @Nullable [] attempt(BigInteger generations, int threads, Monitor monitor) {
        BigInteger distance = generations.multiply(
                BigInteger.valueOf(StepPlan.speed(job.transition().range())));
        RootNode wide;
        try {
            wide = withRoomToGrow(distance);
        } catch (StepAborted full) {
            return NO_QUESTIONS;
        }
        int phase = job.phaseAfter(done.testBit(0) ? 1 : 0);
        var leap = new StepPlan(distance, wide.level(), phase, job.phase(), noteNumbers);
        return switch (crew.attempt(wide.node(), wide.level(), leap, threads, monitor)) {
            case StepThreads.Outcome.Halted(int[] questions) -> questions;
            case StepThreads.Outcome.Solved(int result) -> {
                root = wide.middle(result);
                done = done.add(generations);
                yield null;
            }
        };
    }

    /** A root whose middle holds all that the pattern can reach. The pattern is in the middle of that middle. */
    private RootNode withRoomToGrow(BigInteger distance) {
        RootNode wide = root.narrowed(store.branches(), batch);
        int level = Math.max(wide.level() + 2, distance.subtract(ONE).bitLength() + 3);
        if (level > Box.MAX_LEVEL + 1) {
            throw new UnavailableException(
                    "the pattern is about to be more than 2^" + Box.MAX_LEVEL + " cells across, which is the limit");
        }
        while (wide.level() < level) {
            wide = wide.widened(store.branches(), batch);
        }
        return wide;
    }

    /** Collects garbage. Returns false if it had to give up the open questions, or if even that left too little room. */
    private boolean collect(int[] open) {
        GarbageCollector collector = GarbageCollector.mark(store, root.node(), open);
        boolean roomy = collector.crowding() <= TOO_CROWDED;
        if (!roomy) {
            collector = GarbageCollector.mark(store, root.node(), NO_QUESTIONS);
        }
        collector.sweep();
        painter = null;
        collections++;
        root = root.renumbered(collector);
        return roomy;
    }

    private void lengthenStrideAfter(BigInteger generations, boolean collected) {
        if (calmStepsWanted > 0) {
            calmStepsWanted = collected ? CALM_STEPS : calmStepsWanted - 1;
        } else if (generations.bitLength() > strideBits) {
            strideBits++;
            if (strideBits > longestStrideBits) {
                longestStrideBits = strideBits;
                collections = collections < COLLECTIONS_AT_THE_LIMIT ? 0 : collections;
            }
        }
    }

    private void shortenStrideBelow(BigInteger generations) {
        if (generations.equals(ONE)) {
            throw job.outgrown("hashlife", store.allowance().limit());
        }
        strideBits = generations.subtract(ONE).bitLength() - 1;
        calmStepsWanted = CALM_STEPS;
    }

    @Override
    public long generations() {
        return done.longValueExact();
    }

    @Override
    public BigInteger elapsed() {
        return done;
    }

    /** The memory that the nodes and their indexes hold. */
    public long bytes() {
        return store.allowance().held();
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

    /** One painter serves until nodes are numbered anew, because every root has the centre of the first. */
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

    /** The tables are on the heap, and go with this object. */
    @Override
    public void close() {}
}

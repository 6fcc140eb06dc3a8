package dev.lockstep.life.engine.hashlife.gpu;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.SoupFiller;
import dev.lockstep.life.engine.hashlife.HashLifeLimits;
import dev.lockstep.life.engine.hashlife.HashingStepper;
import dev.lockstep.life.engine.hashlife.StepPlan;
import dev.lockstep.life.engine.hashlife.gpu.TreeTrace.Levels;
import dev.lockstep.life.engine.hashlife.gpu.TreeTrace.Marked;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.host.Workers;
import java.math.BigInteger;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** The HashLife engine on a GPU. It decides how long each step is, and when the tables grow or are collected. */
public final class GpuHashLifeStepper extends HashingStepper {
    /** All the results of live nodes survive a collection if the tables are then no fuller than this. */
    private static final double MAX_OCCUPANCY_WITH_RESULTS = 0.5;

    /** If a collection leaves the tables fuller than this, the next would come too soon. */
    private static final double MAX_OCCUPANCY = 0.8;

    /** A step that has begun, with the outcome of its latest launch. */
    private record Attempt(BigInteger generations, GpuRoot padded, StepPlan plan, StoreStatus status) {}

    private final GpuResources resources = new GpuResources();
    private final GpuNodeStore store;
    private final TreeTrace trace;
    private final Kernel padRoot;
    private final StepLauncher launcher;
    private final StepPacer pacer = new StepPacer();
    private final TreeMeasurer measurer;
    private final TreeDrawer drawer;
    private GpuRoot root;

    /** What is known of the root, until it changes or another trace overwrites the queue. */
    private @Nullable Levels levels;

    private @Nullable Summary summary;

    /** The step that was cancelled last. A viewer cancels for every frame, so the next step goes on from there if it can. */
    private @Nullable Attempt pausedAttempt;

    private long solved;
    private long solvedByLastStep;
    private long collections;

    /** Loads a job that HashLife {@linkplain HashLifeLimits#supports supports}. */
    public GpuHashLifeStepper(Gpu gpu, Job job) {
        this(gpu, job, gpu.launchesCooperatively());
    }

    GpuHashLifeStepper(Gpu gpu, Job job, boolean cooperative) {
        super(job);
        int planes = job.transition().planes();
        var budget = new MemoryBudget(gpu, job.budget().gpuMemory(), StoreSizes.smallest(planes));
        job.requireHostMemory(TreeUpload.MAX_COPY_BYTES);
        // The step's kernel takes the longest to compile, so that goes on beside all the rest.
        var compiled = CompletableFuture.supplyAsync(() -> compile(gpu, job), Workers::inBackground);
        try {
            var upload = new TreeUpload(SoupFiller.firstCells(job));
            padRoot = job.profile().get(Phase.COMPILE, () -> gpu.kernel(TreeUpload.source(planes), "pad_root"));
            store = resources.own(
                    new GpuNodeStore(gpu, budget, StoreSizes.first(upload.nodes(), planes, budget.tableLimit())));
            trace = new TreeTrace(store);
            root = upload.into(store, job.workers());
            measurer = job.profile().get(Phase.COMPILE, () -> new TreeMeasurer(store));
            drawer = job.profile().get(Phase.COMPILE, () -> new TreeDrawer(store));
            launcher = resources.own(
                    new StepLauncher(store, job.profile().get(Phase.COMPILE, compiled::join), cooperative));
        } catch (RuntimeException | Error e) {
            resources.close();
            if (e instanceof CompletionException && e.getCause() instanceof RuntimeException cause) {
                throw cause;
            }
            throw e;
        }
    }

    /** Compiles and loads the kernel that steps a job's rule. A later engine for that rule then finds it loaded. */
    private static StepShape compile(Gpu gpu, Job job) {
        StepShape shape = StepShape.of(job.transition());
        gpu.kernel(shape.source(), "step");
        return shape;
    }

    @Override
    protected boolean isEmpty() {
        return root.node() == 0;
    }

    @Override
    protected UnavailableException outOfMemory() {
        return store.budget().exceeded();
    }

    @Override
    protected void step(BigInteger left, Monitor monitor) {
        Attempt paused = takePausedAttempt(left);
        BigInteger generations = paused == null ? stepLength.next(left) : paused.generations;
        long start = System.nanoTime();
        long collectionsBefore = collections;
        Attempt attempt = paused == null ? begin(generations) : goOn(paused);
        while (attempt != null && attempt.status.root() == StoreStatus.UNKNOWN) {
            if (monitor.cancelled()) {
                pausedAttempt = attempt;
                store.holdWork();
                launcher.shortenLaunches();
                return;
            }
            attempt = goOn(attempt);
        }
        if (attempt == null) {
            shortenBelow(generations);
            return;
        }
        root = attempt.padded.with(attempt.status.root(), attempt.padded.level() - 1);
        levels = null;
        summary = null;
        countStep(generations);
        long subproblems = solved - solvedByLastStep;
        solvedByLastStep = solved;
        double seconds = (System.nanoTime() - start) / 1e9;
        if (!pacer.holdsLengthAfter(
                generations.doubleValue(),
                subproblems,
                seconds,
                left.subtract(generations).doubleValue())) {
            stepLength.lengthenAfter(generations, collections != collectionsBefore);
        }
    }

    /** Returns the step that was cancelled last, if it can go on in a run that has this many generations left. */
    private @Nullable Attempt takePausedAttempt(BigInteger left) {
        Attempt paused = pausedAttempt;
        pausedAttempt = null;
        if (paused == null) {
            return null;
        }
        if (!store.releaseWork()) {
            // Reading the cells needed the work area, and may again. Only a shorter step can end between two frames.
            var _ = stepLength.shortenBelow(paused.generations);
            return null;
        }
        return paused.generations.compareTo(left) <= 0 ? paused : null;
    }

    /** Makes the first launch of a step. Returns null if there is no room for it. */
    private @Nullable Attempt begin(BigInteger generations) {
        BigInteger distance = distance(generations);
        int minLevel = HashLifeLimits.minRootLevel(distance);
        // Each level of padding takes four branches.
        if (!makeRoom(4 * Math.max(root.level() + 2, minLevel), 0)) {
            return null;
        }
        GpuRoot padded = paddedRoot(minLevel);
        StepPlan plan = plan(distance, padded.level(), StepPlan.LEAF_LEVEL);
        return new Attempt(generations, padded, plan, launch(padded, plan, true));
    }

    /** Makes the next launch of a step. Returns null if there is no room for it, in which case the step is lost. */
    private @Nullable Attempt goOn(Attempt attempt) {
        return makeRoom(1, attempt.status.workWords())
                ? new Attempt(
                        attempt.generations, attempt.padded, attempt.plan, launch(attempt.padded, attempt.plan, false))
                : null;
    }

    /** Pads the root with empty space until its result holds all that the pattern can reach. */
    private GpuRoot paddedRoot(int minLevel) {
        store.launchOneWarp(padRoot, root.node(), root.level(), minLevel);
        StoreStatus status = store.readStatus();
        HashLifeLimits.requireRootLevel(status.level());
        return root.with(status.root(), status.level());
    }

    private StoreStatus launch(GpuRoot padded, StepPlan plan, boolean first) {
        StoreStatus status = launcher.launch(padded, plan, first);
        solved += status.solved();
        return status;
    }

    /**
     * Grows the tables or collects garbage, until there is room for some branches and a leaf. Returns false if the step in
     * the given words of the work area leaves too little, in which case that step is lost.
     */
    private boolean makeRoom(int branches, int workWords) {
        if (store.growFor(branches, 1)) {
            return true;
        }
        levels = null;
        collections++;
        stepLength.recordCollection();
        Marked marked = mark(workWords);
        boolean fits = marked.occupancy(store.sizes()) <= MAX_OCCUPANCY;
        store.sweep((fits || workWords == 0 ? marked : mark(0)).mark());
        return fits && store.hasRoomFor(branches, 1);
    }

    private Marked mark(int workWords) {
        Marked withResults = trace.mark(root.node(), workWords, true);
        return withResults.occupancy(store.sizes()) <= MAX_OCCUPANCY_WITH_RESULTS
                ? withResults
                : trace.mark(root.node(), workWords, false);
    }

    @Override
    public long subproblemsSolved() {
        return solved;
    }

    /** How many times garbage has been collected. */
    long collections() {
        return collections;
    }

    /** The GPU memory that it holds, including an allowance for the driver. */
    long bytes() {
        return store.budget().fixedBytes() + store.sizes().bytes();
    }

    private Levels levels() {
        if (levels == null) {
            levels = trace.levels(root);
        }
        return levels;
    }

    @Override
    public Summary summary() {
        if (summary == null) {
            summary = root.node() == 0 ? Summary.EMPTY : measurer.measure(root, levels());
        }
        return summary;
    }

    @Override
    public double occupiedCells() {
        return root.node() == 0 ? 0 : measurer.occupiedWindows(levels()) * Leaf.SIDE * Leaf.SIDE;
    }

    @Override
    public void draw(Canvas canvas) {
        drawer.draw(root, this::levels, canvas);
    }

    @Override
    public Cells snapshot() {
        return root.node() == 0 ? Cells.EMPTY : new TreeDownload(store, levels()).cells(root, job.workers());
    }

    @Override
    public void close() {
        resources.close();
    }
}

package dev.lockstep.life.engine.auto;

import static java.math.BigInteger.ZERO;

import dev.lockstep.life.Engine;
import dev.lockstep.life.cells.CellEdits;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.LeafCount;
import dev.lockstep.life.cells.Overlay;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.TiledStepper;
import dev.lockstep.life.engine.hashlife.HashLifeLimits;
import dev.lockstep.life.engine.hashlife.HashingStepper;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.host.HostMemory;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a universe in time slices. Between two slices it moves the cells to another engine if that would be faster, or
 * if the one in use has run out of memory.
 */
public final class AutoEngine implements AutoCloseable {
    /** An edit of up to this many cells is always made in place, if the engine can do that. */
    private static final int SMALL_EDIT = 1 << 18;

    private static final int RELOADED_CELLS_PER_EDITED = 32;

    /** The sparse engine stores about this many cells for each live one, as in the ash of a soup. */
    private static final int SPARSE_CELLS_PER_LIVE = 16;

    /**
     * A run that HashLife cannot take looks for a period if it is expected to need more than this many more seconds.
     */
    private static final double MIN_SECONDS_TO_SEEK_PERIOD = 2;

    /**
     * A multiple of the pass lengths of both sparse engines under a rule of range 1, because a shorter pass wakes every
     * tile.
     */
    private static final BigInteger MAX_SLICE_GENERATIONS = BigInteger.valueOf(120L << 48);

    private final Job job;
    private final BigInteger firstGeneration;
    private final DoubleSupplier clock;
    private final CostModel costModel;

    /** The engines that have refused the cells or run out of memory for them. */
    private final Set<EngineChoice> failed = new HashSet<>();

    private EngineRequest request;
    private LoadedEngine loaded;

    /** The generations that earlier engines advanced, and those that were skipped. */
    private BigInteger earlierGenerations = ZERO;

    private @Nullable CycleDetector cycleDetector;
    private boolean skipped;
    private String lastMove = "";
    private int moves;
    private double steppingSeconds;

    /**
     * Takes over an engine that has just loaded a job.
     *
     * @param request the engines and devices that it may move to. If that names only the first engine, it never moves.
     * @param clock gives the time in seconds
     */
    public AutoEngine(
            Job job, EngineRequest request, LoadedEngine first, BigInteger firstGeneration, DoubleSupplier clock) {
        this.job = job.withoutStart();
        this.request = request;
        this.firstGeneration = firstGeneration;
        this.clock = clock;
        loaded = first;
        costModel = new CostModel(this.job, request.gpu(), this::isPossible);
    }

    private boolean isPossible(EngineChoice choice) {
        return request.allows(choice, job) && !failed.contains(choice);
    }

    public EngineChoice choice() {
        return loaded.choice();
    }

    /** The engine in use. The next {@link #advance} may replace it. */
    public Stepper stepper() {
        return loaded.stepper();
    }

    /**
     * Applies an action to the engine in use. If the action fails on a GPU that {@code auto} chose, as when a kernel
     * cannot be loaded, the cells move to the CPU and the action is repeated there.
     */
    public <T> T onEngine(Function<Stepper, T> action) {
        try {
            return action.apply(stepper());
        } catch (UnavailableException failure) {
            Gpu.markLostIfInterrupted(failure);
            if (!leaveGpu(failure)) {
                throw failure;
            }
            return action.apply(stepper());
        }
    }

    /** Like {@link #onEngine}, for an action with no result. */
    public void runOnEngine(Consumer<Stepper> action) {
        var _ = onEngine(engine -> {
            action.accept(engine);
            return engine;
        });
    }

    /** Moves to the same engine on the CPU, if that is allowed, and normally for good. Returns whether it did. */
    private boolean leaveGpu(UnavailableException failure) {
        EngineChoice onCpu = choice().on(Device.CPU);
        if (!choice().isOnGpu() || !request.cpuIfGpuFails() || failed.contains(onCpu)) {
            return false;
        }
        move(new CostModel.Move(onCpu, String.valueOf(failure.getMessage())));
        // A tree that is too large for the GPU does not show that tiles would be, so the run may still move to those.
        boolean mayReturn = request.device() instanceof Device.Auto
                && onCpu.equals(EngineChoice.HASHLIFE)
                && failure.shortage().isPresent();
        if (choice().equals(onCpu) && !mayReturn) {
            request = request.heldTo(Device.CPU);
        }
        return choice().equals(onCpu);
    }

    public Job job() {
        return job;
    }

    public BigInteger elapsed() {
        return earlierGenerations.add(stepper().elapsed());
    }

    public double steppingSeconds() {
        return steppingSeconds;
    }

    /** Tells the user why this engine is in use, which one it took over from, and whether periods were skipped. */
    public String reason() {
        String others = moves > 1 ? ", in the last of " + moves + " moves" : "";
        String moved = cycleDetector == null || cycleDetector.shift().isZero() ? "" : " in another place";
        String period = skipped
                ? "; the cells repeat" + moved + " after " + period() + " generations, so whole periods were skipped"
                : "";
        return loaded.reason() + lastMove + others + period;
    }

    /**
     * Advances the cells, and stops early if the monitor cancels. Even if it throws, the cells are those of a whole
     * generation.
     */
    public void advance(BigInteger generations, Monitor monitor) {
        HashLifeLimits.requireCountable(generations);
        BigInteger end = elapsed().add(generations);
        if (job.budget().generations() == 0
                && period().signum() == 0
                && !isWorthSeekingPeriod(generations.doubleValue())) {
            // Drop a search that a long advance began. It would only slow down short advances like this one.
            cycleDetector = null;
        }
        while (elapsed().compareTo(end) < 0 && !monitor.cancelled()) {
            double planned = job.budget().generations();
            double expected = Math.max(
                    end.subtract(elapsed()).doubleValue(), planned - elapsed().doubleValue());
            if (!(stepper() instanceof UnloadedCells) && period().signum() == 0) {
                costModel.suggestMove(loaded, expected).ifPresent(this::move);
                seekPeriod(expected);
            }
            BigInteger left = skipPeriods(end.subtract(elapsed()));
            try {
                runSlice(left, generations, monitor);
            } catch (UnavailableException failure) {
                Gpu.markLostIfInterrupted(failure);
                moveAfterFailure(failure);
            }
        }
    }

    /**
     * Replaces the cells wherever a mask has a cell. If it throws, nothing has changed.
     *
     * @param cells the new cells, which must lie under the mask
     * @return the cells that were replaced
     */
    public Cells edit(Cells mask, Cells cells) {
        if (mask.root().isEmpty()) {
            return Cells.EMPTY;
        }
        Cells replaced = CellEdits.of(mask, cells)
                .filter(_ -> isQuickerInPlace(mask))
                .flatMap(list -> onEngine(engine -> engine.exchange(list)))
                .orElseGet(() -> editSnapshot(mask, cells));
        cycleDetector = null;
        skipped = false;
        failed.clear();
        return replaced;
    }

    /** An edit in place costs as much for each of its cells as loading everything again does for {@link #RELOADED_CELLS_PER_EDITED}. */
    private boolean isQuickerInPlace(Cells mask) {
        double edited = mask.summary().population().doubleValue();
        if (stepper() instanceof HashingStepper) {
            return false;
        }
        if (edited <= SMALL_EDIT) {
            return true;
        }
        double stored = choice().engine() == Engine.DENSE
                ? (double) job.area()
                : SPARSE_CELLS_PER_LIVE * onEngine(Stepper::population).doubleValue();
        return edited * RELOADED_CELLS_PER_EDITED < stored;
    }

    /** Makes an edit on a snapshot, and returns the cells that it replaced. */
    private Cells editSnapshot(Cells mask, Cells cells) {
        Cells old = job.profile().get(Phase.DOWNLOAD, stepper()::snapshot);
        Cells replaced = Overlay.selectByMask(old, mask);
        reload(Overlay.replace(old, mask, cells));
        return replaced;
    }

    /**
     * Loads other cells into a new engine, of the same kind if possible. The old engine stays open until the new one has
     * them, so a failure loses nothing.
     */
    private void reload(Cells cells) {
        Job next =
                job.from(new InitialState.Given(cells), job.phaseAfter(elapsed().testBit(0) ? 1 : 0));
        LoadedEngine opened;
        try {
            opened = loaded.with(loaded.opener().apply(next));
        } catch (UnavailableException e) {
            opened = new EngineChooser(next, request).open();
        }
        EngineChoice from = choice();
        unload(Cells.EMPTY);
        loaded = opened;
        costModel.recordMove(from, choice(), 0);
    }

    private BigInteger period() {
        return cycleDetector == null ? ZERO : cycleDetector.period();
    }

    /** Skips as many whole periods as fit, and returns the generations that are still to be stepped. */
    private BigInteger skipPeriods(BigInteger left) {
        if (cycleDetector == null || period().signum() == 0 || left.compareTo(period()) < 0) {
            return left;
        }
        BigInteger periods = left.divide(period());
        BigInteger generations = periods.multiply(period());
        CycleDetector.Shift shift = cycleDetector.shift();
        if (!shift.isZero()) {
            if (!costModel.repaysSnapshots(loaded, generations.doubleValue())) {
                return left;
            }
            Cells cells = job.profile().get(Phase.DOWNLOAD, stepper()::snapshot);
            reload(cells.translate(shift.dx().multiply(periods), shift.dy().multiply(periods)));
        }
        earlierGenerations = earlierGenerations.add(generations);
        skipped = true;
        return left.subtract(generations);
    }

    /**
     * Proving a period takes two snapshots and cannot be cancelled. A run of planned length always accepts that cost,
     * and any other run only if it is long enough to repay it.
     */
    private boolean isWorthSeekingPeriod(double generations) {
        return costModel.secondsFor(loaded, generations) > MIN_SECONDS_TO_SEEK_PERIOD
                && (job.budget().generations() > 0 || costModel.repaysSnapshots(loaded, generations));
    }

    private void seekPeriod(double expected) {
        if (cycleDetector == null
                && request.engine() == Engine.AUTO
                && !isPossible(EngineChoice.HASHLIFE)
                && !isPossible(EngineChoice.HASHLIFE.on(request.gpu()))
                && isWorthSeekingPeriod(expected)) {
            cycleDetector = new CycleDetector(job, elapsed(), clock);
        }
        CycleDetector detector = cycleDetector;
        if (detector != null && detector.nextSample().equals(elapsed())) {
            job.profile().run(Phase.KERNELS, () -> detector.sample(stepper()));
        }
    }

    private void runSlice(BigInteger left, BigInteger whole, Monitor monitor) {
        boolean hashing = choice().engine() == Engine.HASHLIFE;
        boolean mayMove = request.engine() == Engine.AUTO
                || isPossible(choice().on(choice().isOnGpu() ? Device.CPU : request.gpu()));
        BigInteger count = request.engine() == Engine.AUTO && !hashing ? limitSlice(left) : left;
        Stepper stepper = stepper();
        job.profile()
                .run(
                        Phase.COMPILE,
                        () -> stepper.prepare(count.min(MAX_SLICE_GENERATIONS).longValue()));
        var slice = new TimeSlice(
                monitor,
                1 - left.doubleValue() / whole.doubleValue(),
                count.doubleValue() / whole.doubleValue(),
                clock,
                mayMove ? costModel.sliceSeconds(choice()) : Double.POSITIVE_INFINITY,
                hashing,
                () -> costModel.recordProgress(stepper));
        BigInteger from = stepper.elapsed();
        double start = clock.getAsDouble();
        try {
            job.profile().run(Phase.KERNELS, () -> stepper.advance(count, slice));
        } finally {
            double seconds = clock.getAsDouble() - start;
            steppingSeconds += seconds;
            costModel.recordSlice(loaded, stepper.elapsed().subtract(from).doubleValue(), seconds);
        }
    }

    /** Shortens a slice, so that it ends when new tiles have settled or the cycle detector needs a sample. */
    private BigInteger limitSlice(BigInteger left) {
        BigInteger max = costModel.isSettling(stepper())
                ? BigInteger.valueOf(CostModel.SETTLING_GENERATIONS)
                : MAX_SLICE_GENERATIONS;
        if (cycleDetector != null && cycleDetector.period().signum() == 0) {
            max = max.min(cycleDetector.nextSample().subtract(elapsed()));
        }
        return left.min(max);
    }

    /**
     * Moves to another engine after the one in use has failed. HashLife that was only on trial goes back to the tiles that
     * it took over from, which had room. Any other run tries to keep its algorithm first.
     */
    private void moveAfterFailure(UnavailableException failure) {
        EngineChoice full = choice();
        EngineChoice gpuTiles = EngineChoice.SPARSE.on(request.gpu());
        EngineChoice gpuHashLife = EngineChoice.HASHLIFE.on(request.gpu());
        failed.add(full);
        boolean moved = moveIfPossible(EngineChoice.DENSE.on(full.device()), failure)
                || (full.equals(gpuHashLife)
                        && costModel.lastTiles().equals(gpuTiles)
                        && moveIfPossible(gpuTiles, failure))
                || leaveGpu(failure)
                || (full.equals(EngineChoice.HASHLIFE) && moveIfPossible(gpuHashLife, failure))
                || moveIfPossible(EngineChoice.SPARSE, failure)
                || moveIfPossible(EngineChoice.HASHLIFE, failure)
                || moveIfPossible(full.equals(gpuHashLife) ? gpuTiles : gpuHashLife, failure);
        if (!moved) {
            throw failure;
        }
    }

    private boolean moveIfPossible(EngineChoice other, UnavailableException cause) {
        if (!isPossible(other)) {
            return false;
        }
        move(new CostModel.Move(other, String.valueOf(cause.getMessage())));
        return choice().equals(other);
    }

    /**
     * Moves the cells to another engine, if that can be started. The old one is closed first, so that the two need not
     * fit in memory together.
     */
    private void move(CostModel.Move move) {
        double start = clock.getAsDouble();
        EngineChoice from = choice();
        Cells cells;
        try {
            move.to().startDevice(job);
            requireRoomForASnapshot();
            cells = job.profile().get(Phase.DOWNLOAD, stepper()::snapshot);
        } catch (UnavailableException e) {
            failed.add(move.to());
            loaded = loaded.because(e.describeWithoutCpu());
            return;
        }
        costModel.recordDeparture(loaded, LeafCount.of(cells));
        unload(cells);
        Job next = job.from(new InitialState.Given(cells), job.phaseAfter(earlierGenerations.testBit(0) ? 1 : 0));
        if (load(move.to(), move.reason(), next)) {
            moves++;
            lastMove = "; it took over from " + from + " at generation " + firstGeneration.add(earlierGenerations);
        } else if (!failed.contains(from)) {
            load(from, loaded.reason(), next);
        }
        costModel.recordMove(from, choice(), clock.getAsDouble() - start);
    }

    /**
     * Closes the engine and keeps only the given cells. Dropping the reference is what frees an engine that lives on
     * the heap.
     */
    private void unload(Cells cells) {
        earlierGenerations = elapsed();
        stepper().close();
        loaded = loaded.with(new UnloadedCells(cells, new UnavailableException("no engine is loaded")));
    }

    private void requireRoomForASnapshot() {
        double cells = stepper() instanceof TiledStepper tiled ? (double) tiled.heldCells() : (double) job.area();
        double leaves = cells * job.transition().planes() / (Leaf.SIDE * Leaf.SIDE);
        HostMemory.requireHeap("moving to another engine", (long) (leaves * Leaf.BYTES_PER_PLANE));
    }

    /** Loads the {@link UnloadedCells} into an engine, or else records why that failed. Returns whether it worked. */
    private boolean load(EngineChoice choice, String reason, Job next) {
        try {
            loaded = LoadedEngine.open(choice, reason, next);
            return true;
        } catch (UnavailableException e) {
            failed.add(choice);
            loaded = loaded.with(new UnloadedCells(stepper().snapshot(), e));
            return false;
        }
    }

    @Override
    public void close() {
        unload(Cells.EMPTY);
    }
}

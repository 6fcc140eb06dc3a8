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
import dev.lockstep.life.engine.hashlife.cpu.HashLifeStepper;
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

/** Runs a universe in legs, and moves it to another engine between two if that is faster or has the room. */
public final class AutoEngine implements AutoCloseable {
    /** A run with more seconds left than this looks for a period, where HashLife cannot take it. */
    private static final double WORTH_LOOKING = 2;

    /** A whole number of passes of any tiles, since a shorter pass wakes them all. */
    private static final BigInteger LONGEST_LEG = BigInteger.valueOf(120L << 48);

    private final Job job;
    private final BigInteger firstGeneration;
    private final DoubleSupplier clock;
    private final CostModel forecast;

    /** The engines that have refused the cells, or been outgrown by them. */
    private final Set<EngineChoice> failed = new HashSet<>();

    private EngineRequest wish;
    private LoadedEngine loaded;

    /** The generations that are done, less those of the engine in use. */
    private BigInteger before = ZERO;

    private @Nullable CycleDetector recurrence;
    private boolean skipped;
    private String lastMove = "";
    private int moves;
    private double steppingSeconds;

    /**
     * Takes over an engine that has just loaded a job.
     *
     * @param wish what it may move to. The engine's own choice holds it there.
     * @param clock gives seconds
     */
    public AutoEngine(
            Job job, EngineRequest wish, LoadedEngine first, BigInteger firstGeneration, DoubleSupplier clock) {
        this.job = job.withoutStart();
        this.wish = wish;
        this.firstGeneration = firstGeneration;
        this.clock = clock;
        loaded = first;
        forecast = new CostModel(this.job, wish.gpu(), this::isPossible);
    }

    private boolean isPossible(EngineChoice choice) {
        return wish.allows(choice, job) && !failed.contains(choice);
    }

    public EngineChoice choice() {
        return loaded.choice();
    }

    /** The engine in use, until the next {@link #advance}. */
    public Stepper stepper() {
        return loaded.stepper();
    }

    /**
     * Does something on the engine in use. If a GPU that {@code auto} chose fails at it, as when a kernel cannot be loaded,
     * the cells move to the CPU and it is done there.
     */
    public <T> T onEngine(Function<Stepper, T> action) {
        try {
            return action.apply(stepper());
        } catch (UnavailableException failure) {
            Gpu.giveUpIfWorkBrokeOff(failure);
            if (!leaveGpu(failure)) {
                throw failure;
            }
            return action.apply(stepper());
        }
    }

    /** As {@link #onEngine}, with no result. */
    public void runOnEngine(Consumer<Stepper> action) {
        var _ = onEngine(engine -> {
            action.accept(engine);
            return engine;
        });
    }

    /** Moves to the same engine on the CPU, for good, if that is allowed. Returns whether it did. */
    private boolean leaveGpu(UnavailableException failure) {
        EngineChoice onCpu = choice().on(Device.CPU);
        if (!choice().isOnGpu() || !wish.cpuIfGpuFails() || failed.contains(onCpu)) {
            return false;
        }
        move(new CostModel.Move(onCpu, String.valueOf(failure.getMessage())));
        if (choice().equals(onCpu)) {
            wish = wish.heldTo(Device.CPU);
        }
        return choice().equals(onCpu);
    }

    public Job job() {
        return job;
    }

    public BigInteger elapsed() {
        return before.add(stepper().elapsed());
    }

    public double steppingSeconds() {
        return steppingSeconds;
    }

    /** Why the engine is in use, what it took over from, and what was skipped. */
    public String reason() {
        String others = moves > 1 ? ", in the last of " + moves + " moves" : "";
        String period =
                skipped ? "; the cells repeat after " + period() + " generations, so whole periods were skipped" : "";
        return loaded.reason() + lastMove + others + period;
    }

    /** Steps, until the monitor cancels. Even if it throws, the cells are those of a whole generation. */
    public void advance(BigInteger generations, Monitor monitor) {
        HashLifeStepper.requireCountable(generations);
        BigInteger end = elapsed().add(generations);
        if (job.budget().generations() == 0 && period().signum() == 0 && !isWorthLooking(generations.doubleValue())) {
            // Short advances would only pay for a search that a long one began.
            recurrence = null;
        }
        while (elapsed().compareTo(end) < 0 && !monitor.cancelled()) {
            double planned = job.budget().generations();
            double expected = Math.max(
                    end.subtract(elapsed()).doubleValue(), planned - elapsed().doubleValue());
            if (!(stepper() instanceof UnloadedCells) && period().signum() == 0) {
                forecast.review(loaded, expected).ifPresent(this::move);
                lookForAPeriod(expected);
            }
            BigInteger left = skipPeriods(end.subtract(elapsed()));
            try {
                runLeg(left, generations, monitor);
            } catch (UnavailableException outgrown) {
                Gpu.giveUpIfWorkBrokeOff(outgrown);
                moveToMoreRoom(outgrown);
            }
        }
    }

    /**
     * Gives new states to the places of the grid where a mask has a cell. If it throws, nothing has changed.
     *
     * @param cells lie under the mask
     * @return the cells that were there
     */
    public Cells edit(Cells mask, Cells cells) {
        if (mask.root().isEmpty()) {
            return Cells.EMPTY;
        }
        Cells replaced = CellEdits.of(mask, cells)
                .flatMap(list -> onEngine(engine -> engine.exchange(list)))
                .orElseGet(() -> reload(mask, cells));
        recurrence = null;
        skipped = false;
        failed.clear();
        return replaced;
    }

    /** The engine in use is tried first, and stays open until another has the cells. */
    private Cells reload(Cells mask, Cells cells) {
        Cells old = job.profile().get(Phase.DOWNLOAD, stepper()::snapshot);
        Cells replaced = Overlay.under(old, mask);
        Job next = job.from(
                new InitialState.Given(Overlay.replace(old, mask, cells)),
                job.phaseAfter(elapsed().testBit(0) ? 1 : 0));
        LoadedEngine opened;
        try {
            opened = loaded.with(loaded.opener().apply(next));
        } catch (UnavailableException e) {
            opened = new EngineChooser(next, wish).open();
        }
        EngineChoice from = choice();
        park(Cells.EMPTY);
        loaded = opened;
        forecast.moved(from, choice(), 0);
        return replaced;
    }

    private BigInteger period() {
        return recurrence == null ? ZERO : recurrence.period();
    }

    /** Returns how many generations are still to be stepped. */
    private BigInteger skipPeriods(BigInteger left) {
        BigInteger rest = period().signum() == 0 ? left : left.mod(period());
        before = before.add(left.subtract(rest));
        skipped |= !rest.equals(left);
        return rest;
    }

    /** The proof of a period takes two snapshots and cannot be cancelled, which only a planned run always puts up with. */
    private boolean isWorthLooking(double generations) {
        return forecast.secondsFor(loaded, generations) > WORTH_LOOKING
                && (job.budget().generations() > 0 || forecast.repaysSnapshots(loaded, generations));
    }

    private void lookForAPeriod(double expected) {
        if (recurrence == null
                && wish.engine() == Engine.AUTO
                && !isPossible(EngineChoice.HASHLIFE)
                && isWorthLooking(expected)) {
            recurrence = new CycleDetector(elapsed(), clock);
        }
        CycleDetector search = recurrence;
        if (search != null && search.nextLook().equals(elapsed())) {
            job.profile().run(Phase.KERNELS, () -> search.look(stepper()));
        }
    }

    private void runLeg(BigInteger left, BigInteger whole, Monitor monitor) {
        boolean hashing = choice().engine() == Engine.HASHLIFE;
        boolean mayMove = wish.engine() == Engine.AUTO || (wish.device() instanceof Device.Auto && !hashing);
        BigInteger count = wish.engine() == Engine.AUTO && !hashing ? legOfAuto(left) : left;
        Stepper stepper = stepper();
        job.profile()
                .run(Phase.COMPILE, () -> stepper.prepare(count.min(LONGEST_LEG).longValue()));
        var leg = new TimeSlice(
                monitor,
                1 - left.doubleValue() / whole.doubleValue(),
                count.doubleValue() / whole.doubleValue(),
                clock,
                mayMove ? forecast.legSeconds(choice()) : Double.POSITIVE_INFINITY,
                hashing);
        BigInteger from = stepper.elapsed();
        double start = clock.getAsDouble();
        try {
            job.profile().run(Phase.KERNELS, () -> stepper.advance(count, leg));
        } finally {
            double seconds = clock.getAsDouble() - start;
            steppingSeconds += seconds;
            forecast.ran(loaded, stepper.elapsed().subtract(from).doubleValue(), seconds);
        }
    }

    /** Stops where there is something to look at. */
    private BigInteger legOfAuto(BigInteger left) {
        BigInteger most =
                forecast.isSettling(stepper()) ? BigInteger.valueOf(CostModel.SETTLING_GENERATIONS) : LONGEST_LEG;
        if (recurrence != null && recurrence.period().signum() == 0) {
            most = most.min(recurrence.nextLook().subtract(elapsed()));
        }
        return left.min(most);
    }

    private void moveToMoreRoom(UnavailableException outgrown) {
        EngineChoice full = choice();
        failed.add(full);
        if (!moveIfPossible(EngineChoice.DENSE.on(full.device()), outgrown)
                && !leaveGpu(outgrown)
                && !moveIfPossible(EngineChoice.SPARSE, outgrown)
                && !moveIfPossible(EngineChoice.HASHLIFE, outgrown)) {
            throw outgrown;
        }
    }

    private boolean moveIfPossible(EngineChoice other, UnavailableException cause) {
        if (!isPossible(other)) {
            return false;
        }
        move(new CostModel.Move(other, String.valueOf(cause.getMessage())));
        return choice().equals(other);
    }

    /** Moves if the other engine can be had. The old one is closed first, so that the two need not fit together. */
    private void move(CostModel.Move move) {
        double start = clock.getAsDouble();
        EngineChoice from = choice();
        try {
            move.to().startDevice(job);
            requireRoomForASnapshot();
        } catch (UnavailableException e) {
            failed.add(move.to());
            loaded = loaded.because(e.describeWithoutCpu());
            return;
        }
        Cells cells = job.profile().get(Phase.DOWNLOAD, stepper()::snapshot);
        forecast.leaving(loaded, LeafCount.of(cells));
        park(cells);
        Job next = job.from(new InitialState.Given(cells), job.phaseAfter(before.testBit(0) ? 1 : 0));
        if (load(move.to(), move.reason(), next)) {
            moves++;
            lastMove = "; it took over from " + from + " at generation " + firstGeneration.add(before);
        } else if (!failed.contains(from)) {
            load(from, loaded.reason(), next);
        }
        forecast.moved(from, choice(), clock.getAsDouble() - start);
    }

    /** Closes the engine and lets go of it, which is what frees one that lives on the heap. */
    private void park(Cells cells) {
        before = elapsed();
        stepper().close();
        loaded = loaded.with(new UnloadedCells(cells, new UnavailableException("no engine is loaded")));
    }

    private void requireRoomForASnapshot() {
        double cells = stepper() instanceof TiledStepper tiled ? (double) tiled.heldCells() : (double) job.area();
        double leaves = cells * job.transition().planes() / (Leaf.SIDE * Leaf.SIDE);
        HostMemory.requireHeap("moving to another engine", (long) (leaves * Leaf.BYTES_FOR_A_PLANE));
    }

    /** Replaces {@link UnloadedCells} cells with an engine, or else notes why not. */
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
        park(Cells.EMPTY);
    }
}

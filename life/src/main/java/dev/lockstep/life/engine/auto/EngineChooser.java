package dev.lockstep.life.engine.auto;

import dev.lockstep.life.Engine;
import dev.lockstep.life.RuleException;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.LeafCount;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.sparse.gpu.SparseGpuStepper;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.DeviceChoice;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Picks the engine and the device that a job starts on, from its cells and its planned length, and loads it. */
public final class EngineChooser {
    /** Cell updates that take a CPU about as long as starting CUDA does. */
    static final double WORTH_A_GPU = 3e10;

    /** Fewer cells than these in tiles keep a GPU no busier than its launches do. */
    static final double TILES_WORTH_A_GPU = 1 << 22;

    /** Cell updates that the reference engine does in a few seconds. */
    private static final double QUICK_FOR_THE_REFERENCE = 2e8;

    /** Drawing a soup, or loading a pattern, and measuring it cost about as much as this many generations. */
    private static final int SET_UP_GENERATIONS = 20;

    /** Tiles step even a lone glider through this many generations no faster than HashLife starts. */
    private static final double LONG_RUN = 1 << 22;

    /** With so few cells HashLife loses little to tiles even in chaos, and it wins much if they grow into order. */
    private static final double SMALL_PATTERN = 1 << 19;

    private static final double LONG_RUN_OF_A_SMALL_PATTERN = 1 << 12;

    /** A grid of no more cells than this is dense, however few of them live. */
    private static final long SMALL_GRID = 1 << 18;

    private record Option(EngineChoice choice, String reason) {}

    private final Job job;
    private final EngineRequest wish;
    private final Topology grid;
    private final double generations;

    /** About how many cells the tiles would have. */
    private final double occupied;

    private final boolean repetitive;

    public EngineChooser(Job job, EngineRequest wish) {
        this.job = job;
        this.wish = wish;
        grid = job.topology();
        generations = job.budget().generations();
        switch (job.start()) {
            case InitialState.Given(Cells cells) -> {
                LeafCount leaves = LeafCount.of(cells);
                occupied = leaves.area();
                repetitive = leaves.isMostlyShared();
            }
            case InitialState.Random random -> {
                occupied = (double) random.soup().width() * random.soup().height();
                repetitive = false;
            }
        }
    }

    /**
     * Loads the job into the best engine that has room for it.
     *
     * @throws RuleException if the engine that was asked for does not run the grid or the rule
     */
    public LoadedEngine open() {
        var options = new ArrayList<Option>();
        for (Option engine : enginesInOrder()) {
            options.addAll(devicesInOrder(engine));
        }
        options.removeIf(option -> !wish.allows(option.choice, job));
        if (options.isEmpty()) {
            // The engines that suit the pattern have halos too narrow for the rule, so take any that runs it.
            Stream.of(EngineChoice.DENSE, EngineChoice.REFERENCE)
                    .filter(choice -> wish.allows(choice, job))
                    .forEach(choice -> options.add(new Option(choice, "the rule's range is long")));
        }
        if (options.isEmpty()) {
            throw mismatch();
        }
        return openFirstThatFits(options);
    }

    private List<Option> enginesInOrder() {
        if (wish.engine() != Engine.AUTO) {
            return List.of(new Option(new EngineChoice(wish.engine(), Device.CPU), DeviceChoice.AS_ASKED));
        }
        if (grid.isBounded()) {
            var dense = new Option(EngineChoice.DENSE, "the grid is small or well filled");
            var sparse = new Option(EngineChoice.SPARSE, "most of the grid is empty");
            if (job.area() > SMALL_GRID && occupied < job.area() * CostModel.DENSE_SHARE / 2) {
                return List.of(sparse, dense);
            }
            // Tiles take more memory than a board that is well filled.
            return List.of(dense);
        }
        var sparse = new Option(EngineChoice.SPARSE, "the grid has no end");
        var hashLife = new Option(EngineChoice.HASHLIFE, repetitive ? "the pattern repeats itself" : "the run is long");
        double longRun = occupied <= SMALL_PATTERN ? LONG_RUN_OF_A_SMALL_PATTERN : LONG_RUN;
        if (repetitive || (occupied < TILES_WORTH_A_GPU && generations >= longRun)) {
            return List.of(hashLife, sparse);
        }
        return job.start() instanceof InitialState.Random ? List.of(sparse) : List.of(sparse, hashLife);
    }

    private List<Option> devicesInOrder(Option onCpu) {
        var onGpu = new Option(onCpu.choice.on(wish.gpu()), onCpu.reason);
        if (!(wish.device() instanceof Device.Auto)) {
            return List.of(onCpu, onGpu);
        }
        boolean dense = onCpu.choice.engine() == Engine.DENSE;
        if (dense
                ? isWorthAGpu((double) job.area(), generations)
                : occupied >= TILES_WORTH_A_GPU && isWorthAGpu(occupied, generations)) {
            return List.of(new Option(onGpu.choice, DeviceChoice.LARGE_ENOUGH), onCpu);
        }
        return List.of(dense ? new Option(onCpu.choice, DeviceChoice.TOO_SMALL) : onCpu);
    }

    static boolean isWorthAGpu(double cells, double generations) {
        return cells * (generations + SET_UP_GENERATIONS) >= WORTH_A_GPU;
    }

    /** If none fits, throws the first refusal on the CPU, and adds that of a GPU. */
    private LoadedEngine openFirstThatFits(List<Option> options) {
        UnavailableException onCpu = null;
        UnavailableException onGpu = null;
        var passedOver = new StringBuilder();
        for (Option option : options) {
            try {
                return LoadedEngine.open(option.choice, option.reason + passedOver, job);
            } catch (UnavailableException e) {
                passedOver.append("; ").append(e.describeWithoutCpu());
                onCpu = onCpu == null && !option.choice.isOnGpu() ? e : onCpu;
                onGpu = onGpu == null && option.choice.isOnGpu() ? e : onGpu;
            }
        }
        if (onCpu == null || onGpu == null) {
            throw Objects.requireNonNull(onCpu == null ? onGpu : onCpu);
        }
        Remedy[] forGpu = onGpu.remedies().stream()
                .filter(remedy -> remedy != Remedy.USE_CPU)
                .toArray(Remedy[]::new);
        throw onCpu.restated(onCpu.problem() + ", and a GPU cannot take it either (" + onGpu.problem() + ")", forGpu);
    }

    private RuntimeException mismatch() {
        if (wish.engine() == Engine.DENSE && !grid.isBounded()) {
            return new RuleException(
                    "the dense engine needs a bounded grid: add one to the rule, as in B3/S23:T1024,1024");
        }
        if (wish.engine() == Engine.HASHLIFE && !grid.isPlane()) {
            return new RuleException("HashLife runs only on the unbounded plane, and not on the grid " + grid
                    + ": choose the sparse engine, or auto");
        }
        if (wish.engine() != Engine.AUTO && !new EngineChoice(wish.engine(), Device.CPU).runs(job)) {
            return new RuleException("the " + wish.engine() + " engine runs no rule of range "
                    + job.transition().range() + ": choose auto");
        }
        if (wish.engine() == Engine.SPARSE && !SparseGpuStepper.supports(grid)) {
            return new UnavailableException(
                    "on a GPU the sparse engine runs no twisted or shifted grid, as " + grid + " is",
                    Remedy.USE_CPU,
                    Remedy.USE_DENSE_ENGINE);
        }
        return new UnavailableException(
                "the " + wish.engine() + " engine does not run this job on a GPU",
                Remedy.USE_CPU,
                Remedy.USE_AUTO_ENGINE);
    }

    /** Loads the job into the fastest engine that steps it differently from the first. */
    public LoadedEngine openSecond(EngineChoice first) {
        var choices = new ArrayList<EngineChoice>();
        // A pattern grows by at most the rule's range on each side in a generation.
        double side = Math.sqrt(occupied) + 2 * generations * job.transition().range();
        if (Math.min(grid.isBounded() ? (double) job.area() : Double.MAX_VALUE, side * side) * generations
                <= QUICK_FOR_THE_REFERENCE) {
            choices.add(EngineChoice.REFERENCE);
        }
        EngineChoice alike = first.engine() == Engine.DENSE ? EngineChoice.DENSE : EngineChoice.SPARSE;
        choices.add(alike);
        if (wish.device() instanceof Device.Auto
                && (alike.equals(EngineChoice.DENSE) || occupied >= TILES_WORTH_A_GPU)) {
            choices.add(alike.on(wish.gpu()));
        }
        choices.addAll(List.of(EngineChoice.HASHLIFE, EngineChoice.SPARSE, EngineChoice.DENSE, EngineChoice.REFERENCE));
        return openFirstThatFits(choices.stream()
                .distinct()
                .filter(choice -> !choice.equals(first) && choice.runs(job))
                .map(choice -> new Option(choice, "to verify"))
                .toList());
    }
}

package dev.lockstep.life.engine.auto;

import dev.lockstep.life.Engine;
import dev.lockstep.life.RuleException;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.LeafCount;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.hashlife.HashLifeLimits;
import dev.lockstep.life.engine.sparse.gpu.SparseGpuStepper;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.DeviceChoice;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Picks the engine and the device that a job starts on, from its cells and its planned length, and loads it. */
public final class EngineChooser {
    /** A CPU does this many cell updates in about the time that it takes to start CUDA. */
    static final double MIN_UPDATES_FOR_GPU = 3e10;

    /** With fewer cells than this in tiles, a GPU spends its time on launches. */
    static final double MIN_TILE_CELLS_FOR_GPU = 1 << 22;

    /** The reference engine reads this many neighbours in a few seconds. */
    private static final double MAX_REFERENCE_READS = 1.8e9;

    /** Generating a soup or loading a pattern, and measuring it, cost about as much as this many generations. */
    private static final int SET_UP_GENERATIONS = 20;

    /**
     * From this many generations on, HashLife is chosen: tiles take as long over a lone glider as HashLife takes to
     * start.
     */
    private static final double LONG_RUN = 1 << 22;

    /**
     * With this few cells HashLife loses little to tiles even on a chaotic pattern, and gains much if it becomes
     * regular.
     */
    private static final double SMALL_PATTERN = 1 << 19;

    private static final double LONG_RUN_OF_SMALL_PATTERN = 1 << 12;

    /**
     * Built patterns are mostly wires and streams, which fill less than this share of the leaves that they touch. They are
     * regular, so HashLife gains on them. A soup gets that thin only once it has settled, and then the same is true of it.
     */
    private static final double MAX_DENSITY_OF_BUILT_PATTERN = 0.026;

    private static final double LONG_RUN_OF_BUILT_PATTERN = 1 << 10;

    /**
     * With this many distinct leaves, a long run of HashLife starts on a GPU. Any other starts on the CPU, and moves once it
     * has shown that it has enough work.
     */
    private static final double MIN_LEAVES_TO_START_ON_GPU = 1 << 14;

    /** The same for a run that cannot move later, unless its pattern repeats itself and so has little to do at once. */
    private static final double MIN_LEAVES_TO_STAY_ON_GPU = 1 << 10;

    /** A grid of at most this many cells gets a dense engine, however few of them are alive. */
    private static final long SMALL_GRID = 1 << 18;

    private record Candidate(EngineChoice choice, String reason) {}

    private final Job job;
    private final EngineRequest request;
    private final boolean keepsDevice;
    private final Topology grid;
    private final RuleWeights weights;
    private final double generations;

    /** An estimate of the number of cells that a sparse engine would store. */
    private final double occupied;

    private final double distinctLeaves;
    private final boolean repetitive;

    /** A chooser for a run that may move to another device later. */
    public EngineChooser(Job job, EngineRequest request) {
        this(job, request, false);
    }

    /** A chooser for a run that will stay on its first device, if {@code keepsDevice} is set. */
    public EngineChooser(Job job, EngineRequest request, boolean keepsDevice) {
        this.keepsDevice = keepsDevice;
        this.job = job;
        this.request = request;
        grid = job.topology();
        weights = RuleWeights.of(job);
        generations = job.budget().generations();
        switch (job.start()) {
            case InitialState.Given(Cells cells) -> {
                LeafCount leaves = LeafCount.of(cells);
                occupied = leaves.area();
                distinctLeaves = leaves.distinct();
                repetitive = leaves.isMostlyShared();
            }
            case InitialState.Random random -> {
                occupied = (double) random.soup().width() * random.soup().height();
                distinctLeaves = occupied / (Leaf.SIDE * Leaf.SIDE);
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
        var candidates = new ArrayList<Candidate>();
        for (Candidate engine : enginesInOrder()) {
            candidates.addAll(devicesInOrder(engine));
        }
        candidates.removeIf(candidate -> !request.allows(candidate.choice, job));
        if (candidates.isEmpty()) {
            throw mismatch();
        }
        return openFirstThatFits(candidates);
    }

    private List<Candidate> enginesInOrder() {
        if (request.engine() != Engine.AUTO) {
            return List.of(new Candidate(new EngineChoice(request.engine(), Device.CPU), DeviceChoice.AS_ASKED));
        }
        if (grid.isBounded()) {
            var dense = new Candidate(EngineChoice.DENSE, "the grid is small or well filled");
            var sparse = new Candidate(EngineChoice.SPARSE, "most of the grid is empty");
            if (job.area() > SMALL_GRID && occupied < job.area() * CostModel.DENSE_SHARE / 2) {
                return List.of(sparse, dense);
            }
            // Tiles take more memory than a board that is well filled.
            return List.of(dense);
        }
        var sparse = new Candidate(EngineChoice.SPARSE, "the grid has no end");
        var hashLife =
                new Candidate(EngineChoice.HASHLIFE, repetitive ? "the pattern repeats itself" : "the run is long");
        double longRun = occupied <= SMALL_PATTERN ? LONG_RUN_OF_SMALL_PATTERN : LONG_RUN;
        if (weights.isDiagram() && job.start() instanceof InitialState.Given) {
            // A pattern that was saved under a rule table is nearly always a machine, however dense it is.
            longRun = LONG_RUN_OF_BUILT_PATTERN;
        }
        if (repetitive || (occupied < MIN_TILE_CELLS_FOR_GPU && generations >= longRun) || isLongRunOfBuiltPattern()) {
            return List.of(hashLife, sparse);
        }
        return job.start() instanceof InitialState.Random ? List.of(sparse) : List.of(sparse, hashLife);
    }

    private boolean isLongRunOfBuiltPattern() {
        return generations >= LONG_RUN_OF_BUILT_PATTERN
                && occupied > SMALL_PATTERN
                && job.start() instanceof InitialState.Given(Cells cells)
                && cells.summary().population().doubleValue() < MAX_DENSITY_OF_BUILT_PATTERN * occupied;
    }

    private List<Candidate> devicesInOrder(Candidate onCpu) {
        var onGpu = new Candidate(onCpu.choice.on(request.gpu()), onCpu.reason);
        if (!(request.device() instanceof Device.Auto)) {
            return List.of(onCpu, onGpu);
        }
        boolean dense = onCpu.choice.engine() == Engine.DENSE;
        boolean large = switch (onCpu.choice.engine()) {
            case DENSE -> isWorthAGpu(job.area() * weights.forStartingGpu(), generations);
            case HASHLIFE ->
                distinctLeaves >= (keepsDevice && !repetitive ? MIN_LEAVES_TO_STAY_ON_GPU : MIN_LEAVES_TO_START_ON_GPU)
                        && generations >= LONG_RUN_OF_BUILT_PATTERN;
            default -> {
                double cells = occupied * weights.forGpuTiles();
                yield cells >= MIN_TILE_CELLS_FOR_GPU && isWorthAGpu(cells, generations);
            }
        };
        if (large) {
            return List.of(new Candidate(onGpu.choice, DeviceChoice.LARGE_ENOUGH), onCpu);
        }
        return List.of(dense ? new Candidate(onCpu.choice, DeviceChoice.TOO_SMALL) : onCpu);
    }

    static boolean isWorthAGpu(double cells, double generations) {
        return cells * (generations + SET_UP_GENERATIONS) >= MIN_UPDATES_FOR_GPU;
    }

    /**
     * Loads the first candidate that has room. If none has, throws the first refusal on the CPU, with that of a GPU
     * added.
     */
    private LoadedEngine openFirstThatFits(List<Candidate> candidates) {
        UnavailableException onCpu = null;
        UnavailableException onGpu = null;
        var refusals = new StringBuilder();
        for (Candidate candidate : candidates) {
            try {
                return LoadedEngine.open(candidate.choice, candidate.reason + refusals, job);
            } catch (UnavailableException e) {
                refusals.append("; ").append(e.describeWithoutCpu());
                onCpu = onCpu == null && !candidate.choice.isOnGpu() ? e : onCpu;
                onGpu = onGpu == null && candidate.choice.isOnGpu() ? e : onGpu;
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
        if (request.engine() == Engine.DENSE && !grid.isBounded()) {
            return new RuleException(
                    "the dense engine needs a bounded grid: add one to the rule, as in B3/S23:T1024,1024");
        }
        if (request.engine() == Engine.HASHLIFE && !grid.isPlane()) {
            return new RuleException("HashLife runs only on the unbounded plane, and not on the grid " + grid
                    + ": choose the sparse engine, or auto");
        }
        if (request.engine() == Engine.HASHLIFE) {
            String rules = job.transition().dependsOnParity()
                    ? "on a grid of triangles"
                    : "of range " + job.transition().range() + ", only up to " + HashLifeLimits.MAX_RANGE;
            return new RuleException("HashLife runs no rule " + rules + ": choose the sparse engine, or auto");
        }
        if (request.engine() == Engine.SPARSE && !SparseGpuStepper.supports(grid)) {
            return new UnavailableException(
                    "on a GPU the sparse engine runs no twisted or shifted grid, as " + grid + " is",
                    Remedy.USE_CPU,
                    Remedy.USE_DENSE_ENGINE);
        }
        return new UnavailableException(
                "the " + request.engine() + " engine does not run this job on a GPU",
                Remedy.USE_CPU,
                Remedy.USE_AUTO_ENGINE);
    }

    /**
     * Loads the job into a second engine that steps it in another way than the first, to verify the first one's
     * results.
     */
    public LoadedEngine openSecond(EngineChoice first) {
        var choices = new ArrayList<EngineChoice>();
        // A pattern grows by at most the rule's range on each side in a generation.
        double side = Math.sqrt(occupied) + 2 * generations * job.transition().range();
        double cells = Math.min(grid.isBounded() ? (double) job.area() : Double.MAX_VALUE, side * side);
        double across = 2 * job.transition().range() + 1;
        if (cells * generations * across * across <= MAX_REFERENCE_READS) {
            choices.add(EngineChoice.REFERENCE);
        }
        EngineChoice sameAlgorithm = first.engine() == Engine.DENSE ? EngineChoice.DENSE : EngineChoice.SPARSE;
        // Tiles could never keep up with HashLife on a GPU, whose engine on the CPU shares none of its stepping code.
        choices.add(first.engine() == Engine.HASHLIFE && first.isOnGpu() ? EngineChoice.HASHLIFE : sameAlgorithm);
        if (request.device() instanceof Device.Auto
                && (sameAlgorithm.equals(EngineChoice.DENSE) || occupied >= MIN_TILE_CELLS_FOR_GPU)) {
            choices.add(sameAlgorithm.on(request.gpu()));
        }
        choices.addAll(List.of(EngineChoice.HASHLIFE, EngineChoice.SPARSE, EngineChoice.DENSE, EngineChoice.REFERENCE));
        return openFirstThatFits(choices.stream()
                .distinct()
                .filter(choice -> !choice.equals(first) && choice.runs(job))
                .map(choice -> new Candidate(choice, "to verify"))
                .toList());
    }
}

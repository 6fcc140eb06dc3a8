package dev.lockstep.life.engine.auto;

import dev.lockstep.life.Engine;
import dev.lockstep.life.cells.LeafCount;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.TiledStepper;
import dev.lockstep.life.engine.hashlife.HashingStepper;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.DeviceChoice;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Estimates, between two time slices of a run, whether another engine would finish the run sooner.
 *
 * <p>The cost of the sparse and dense engines follows from how many cells are awake, so moves between them and between
 * devices are calculated. Two things cannot be known beforehand: what HashLife would cost, and how much of a board
 * would sleep as tiles. Those moves are made on trial, and a failed trial is not repeated until several times its cost
 * has passed. All times are in seconds, and count only stepping and moving.
 */
final class CostModel {
    /** A dense engine is faster than a sparse one when more than this share of the grid is awake. */
    static final double DENSE_SHARE = 0.4;

    /** The same on the CPU, where a tile that is awake mostly steps only some of its stripes. */
    private static final double DENSE_SHARE_ON_CPU = 0.7;

    /**
     * Nominal cell updates a second, for a rule of {@linkplain RuleWeights weight} 1. {@link #slowness} corrects them once a run has been
     * measured.
     */
    private static final double DENSE_RATE_PER_THREAD = 50e9;

    private static final double TILE_RATE_PER_THREAD = 25e9;
    private static final double GPU_RATE = 1e13;
    private static final double CELLS_PER_THREAD = 1 << 19;

    /** The minimum time that a generation takes, however few cells it has. */
    private static final double TILE_FLOOR = 3e-8;

    private static final double DENSE_FLOOR = 1e-6;

    private static final double GPU_FLOOR = 5e-7;

    /** Until an engine has run this long, its times say more of the JIT than of the pattern. */
    private static final double WARM_UP = 0.5;

    /** The same warm-up time for the vector kernels of the sparse and dense engines, on a busy machine. */
    private static final double KERNELS_WARM_UP = 2.5;

    /** The first slice of HashLife, if the run is on a GPU or may move to one. */
    private static final double SHORT_SLICE = 0.15;

    /** HashLife is kept until it seems this many times slower than tiles, as it may yet speed up. */
    private static final double MARGIN_FOR_TILES = 1.25;

    /**
     * All tiles are awake when they are loaded, so a sparse engine is not judged until it has run this many
     * generations.
     */
    static final int SETTLING_GENERATIONS = 120;

    /** A move is made only if the time left exceeds this, plus {@link #MOVES_TO_REPAY} times the cost of moving. */
    private static final double MIN_GAIN = 0.4;

    private static final int MOVES_TO_REPAY = 8;

    /**
     * A trial of HashLife may take this share of the time that tiles would still need, but early in a run no more than
     * {@link #FIRST_TRIAL}.
     */
    private static final double TRIAL_SHARE = 0.25;

    private static final double FIRST_TRIAL = 1.5;

    /** After a failed trial, this many times its cost must pass before the next. */
    private static final int RETRY_FACTOR = 5;

    /** A move to another engine, with the reason that the user is shown. */
    record Move(EngineChoice to, String reason) {}

    private final Job job;
    private final RuleWeights weights;
    private final Device gpu;
    private final Predicate<EngineChoice> possible;
    private final HashLifeDevices hashLifeDevices;

    private HashLifeForecast forecast = new HashLifeForecast();
    private double now;
    private double lastMoveEnded;
    private double generationsSinceMove;

    /** When the current trial began, or NaN if there is none. */
    private double trialBegan = Double.NaN;

    private double nextTrial;
    private double nextHashLifeCheck;
    private double lastMoveSeconds;

    /** The measured time of a generation in the last slice, divided by its nominal time. */
    private double slowness = 1;

    /**
     * What is known of the sparse engine that HashLife took over from: its device, its slowness and the share that was
     * awake.
     */
    private EngineChoice tiles = EngineChoice.SPARSE;

    private double tileSlowness = 1;
    private double awakeShare = 1;

    CostModel(Job job, Device gpu, Predicate<EngineChoice> possible) {
        this.job = job;
        this.gpu = gpu;
        this.possible = possible;
        weights = RuleWeights.of(job);
        hashLifeDevices = new HashLifeDevices(job.workers().threads(), weights.gpuLatency());
    }

    /** The sparse engine that the run last left, or the CPU's if it has left none. */
    EngineChoice lastTiles() {
        return tiles;
    }

    /** Records a time slice that an engine has run. */
    void recordSlice(LoadedEngine engine, double generations, double seconds) {
        if (now - lastMoveEnded > KERNELS_WARM_UP && generations >= SETTLING_GENERATIONS) {
            slowness = seconds / generations / nominalSeconds(engine.choice(), awakeCells(engine.stepper()));
        }
        if (engine.stepper() instanceof HashingStepper hashLife) {
            forecast.recordSlice(hashLife.subproblemsSolved(), seconds);
        }
        now += seconds;
        generationsSinceMove += generations;
    }

    /** Records that an engine has reported its progress, which HashLife does after each step. */
    void recordProgress(Stepper stepper) {
        if (stepper instanceof HashingStepper hashLife) {
            forecast.recordStep(hashLife.elapsed().doubleValue(), hashLife.subproblemsSolved());
        }
    }

    /** Records the state of an engine that the run is about to leave, whose snapshot has the given leaves. */
    void recordDeparture(LoadedEngine engine, LeafCount leaves) {
        if (engine.stepper() instanceof TiledStepper tiled) {
            tiles = engine.choice();
            tileSlowness = slowness;
            awakeShare = Math.min(1, tiled.activeCells() / Math.max(1, leaves.area()));
        }
    }

    /** Records that the run has moved to another engine, or has tried to and come back. */
    void recordMove(EngineChoice from, EngineChoice to, double seconds) {
        if (from.engine() == Engine.HASHLIFE && to.engine() == Engine.HASHLIFE) {
            // A change of device is part of the same trial.
            trialBegan = Double.isNaN(trialBegan) ? now : trialBegan;
        } else if (to.engine() == Engine.HASHLIFE || (from.engine() == Engine.DENSE && to.engine() == Engine.SPARSE)) {
            trialBegan = now;
        } else if (!Double.isNaN(trialBegan)) {
            nextTrial = now + RETRY_FACTOR * (now + seconds - trialBegan);
            trialBegan = Double.NaN;
        }
        now += seconds;
        lastMoveSeconds = seconds;
        lastMoveEnded = now;
        nextHashLifeCheck = now;
        generationsSinceMove = 0;
        slowness = 1;
        forecast = new HashLifeForecast();
    }

    /** How long the next time slice should be. Slices grow as an engine stays in use. */
    double sliceSeconds(EngineChoice choice) {
        double here = now - lastMoveEnded;
        return choice.engine() == Engine.HASHLIFE
                ? Math.max(firstHashLifeSlice(choice), here / 2)
                : Math.clamp(here / 4, 0.02, 1);
    }

    /**
     * A GPU has no JIT to wait for, and whether to move to one follows from counts that do not depend on the JIT. Under a
     * decision diagram the first counts are too high, because small leaves take a while to start repeating.
     */
    private double firstHashLifeSlice(EngineChoice choice) {
        return choice.isOnGpu() || (possible.test(choice.on(gpu)) && !weights.isDiagram()) ? SHORT_SLICE : WARM_UP;
    }

    /** Whether a sparse engine has run too few generations for its awake tiles to say anything about the pattern. */
    boolean isSettling(Stepper stepper) {
        return stepper instanceof TiledStepper && generationsSinceMove < SETTLING_GENERATIONS;
    }

    /** Estimates how long an engine other than HashLife will take for the given generations. */
    double secondsFor(LoadedEngine engine, double generations) {
        return generations * slowness * nominalSeconds(engine.choice(), awakeCells(engine.stepper()));
    }

    /** Whether the given generations take long enough to repay copying the cells out of their engine. */
    boolean repaysSnapshots(LoadedEngine engine, double generations) {
        long cells = engine.stepper() instanceof TiledStepper tiled ? tiled.heldCells() : job.area();
        return repays(secondsFor(engine, generations), moveSeconds((double) cells));
    }

    /** Returns the move to make now, if any, given the generations that are left. */
    Optional<Move> suggestMove(LoadedEngine engine, double left) {
        if (isSettling(engine.stepper())) {
            return Optional.empty();
        }
        return switch (engine.choice().engine()) {
            case DENSE -> reviewBoard(engine, left);
            case SPARSE -> reviewTiles(engine, left);
            case HASHLIFE -> reviewHashLife(engine, left);
            case REFERENCE, AUTO -> Optional.empty();
        };
    }

    private Optional<Move> reviewBoard(LoadedEngine engine, double left) {
        EngineChoice here = engine.choice();
        if (!here.isOnGpu()
                && EngineChooser.isWorthAGpu(job.area() * weights.forStartingGpu(), generationsSinceMove + left)
                && possible.test(here.on(gpu))) {
            return move(here.on(gpu), DeviceChoice.LARGE_ENOUGH);
        }
        double moving = moveSeconds((double) job.area());
        boolean due = now >= nextTrial && now - lastMoveEnded > MOVES_TO_REPAY * moving;
        if (due && job.area() > CELLS_PER_THREAD && repays(secondsFor(engine, left), moving)) {
            return move(EngineChoice.SPARSE.on(here.device()), "much of the board has settled");
        }
        return Optional.empty();
    }

    private Optional<Move> reviewTiles(LoadedEngine engine, double left) {
        EngineChoice here = engine.choice();
        double awakeCells = awakeCells(engine.stepper());
        double secondsLeft = secondsFor(engine, left);
        double moving = moveSeconds((double) ((TiledStepper) engine.stepper()).heldCells());
        double share = here.isOnGpu() || weights.tiles() >= weights.dense() ? DENSE_SHARE : DENSE_SHARE_ON_CPU;
        if (job.topology().isBounded() && awakeCells > share * job.area() && secondsLeft > 4 * moving) {
            return move(EngineChoice.DENSE.on(here.device()), "much of the grid is changing");
        }
        if (!repays(secondsLeft, moving)) {
            return Optional.empty();
        }
        Optional<Move> hashLife = Stream.of(here.device(), Device.CPU, gpu)
                .flatMap(device -> move(EngineChoice.HASHLIFE.on(device), "it skips what repeats").stream())
                .findFirst();
        if (now >= nextTrial && hashLife.isPresent()) {
            return hashLife;
        }
        if (here.isOnGpu()) {
            boolean idle = nominalSeconds(EngineChoice.SPARSE, awakeCells) < nominalSeconds(here, awakeCells) / 2;
            return idle ? move(EngineChoice.SPARSE, "too little is changing to fill a GPU") : Optional.empty();
        }
        boolean busy =
                awakeCells * weights.forGpuTiles() >= EngineChooser.MIN_TILE_CELLS_FOR_GPU && secondsLeft > FIRST_TRIAL;
        return busy ? move(here.on(gpu), "enough is changing to fill a GPU") : Optional.empty();
    }

    private Optional<Move> reviewHashLife(LoadedEngine engine, double left) {
        EngineChoice here = engine.choice();
        double secondsHere = now - lastMoveEnded;
        if (secondsHere < firstHashLifeSlice(here) || now < nextHashLifeCheck) {
            return Optional.empty();
        }
        nextHashLifeCheck = now + secondsHere / 4;
        EngineChoice other = here.on(here.isOnGpu() ? Device.CPU : gpu);
        if (possible.test(other) && !here.isOnGpu() && hashLifeDevices.prefersGpu(forecast, left, now)) {
            return move(other, "enough is changing at once to fill a GPU");
        }
        if (possible.test(other) && here.isOnGpu() && hashLifeDevices.prefersCpu(forecast, left, now)) {
            return move(other, "too little is changing at once to fill a GPU");
        }
        EngineChoice rival = here.isOnGpu() ? EngineChoice.SPARSE.on(gpu) : tiles;
        boolean warm = here.isOnGpu() || secondsHere >= WARM_UP;
        return warm && possible.test(rival) && isBehindTiles((HashingStepper) engine.stepper(), rival, left)
                ? move(rival, "too little repeats for HashLife")
                : Optional.empty();
    }

    /** Whether HashLife has had its trial, and is forecast to take longer than a sparse engine. */
    private boolean isBehindTiles(HashingStepper hashLife, EngineChoice rival, double left) {
        double seconds = forecast.secondsFor(left);
        if (seconds < MIN_GAIN + MARGIN_FOR_TILES * left * nominalSeconds(rival, 0)) {
            return false;
        }
        double cells;
        try {
            cells = hashLife.occupiedCells();
        } catch (UnavailableException noRoomToCount) {
            return false;
        }
        double onTiles = left * (rival.equals(tiles) ? tileSlowness : 1) * nominalSeconds(rival, awakeShare * cells);
        double trial = Math.min(TRIAL_SHARE * onTiles, Math.max(FIRST_TRIAL, lastMoveEnded / RETRY_FACTOR));
        return seconds > MIN_GAIN + MARGIN_FOR_TILES * onTiles && now - lastMoveEnded >= trial;
    }

    private Optional<Move> move(EngineChoice to, String reason) {
        return possible.test(to) ? Optional.of(new Move(to, reason)) : Optional.empty();
    }

    private static boolean repays(double secondsLeft, double moving) {
        return secondsLeft > MIN_GAIN + MOVES_TO_REPAY * moving;
    }

    /**
     * Estimates the time to move to another engine and back. Small moves cost more for each cell, as they end before
     * the JIT has compiled them.
     */
    private double moveSeconds(double cells) {
        double bits = cells * job.transition().planes();
        return Math.max(lastMoveSeconds, Math.min(bits * 15e-9, 0.3 + bits * 2e-9));
    }

    private double awakeCells(Stepper stepper) {
        return stepper instanceof TiledStepper tiled ? (double) tiled.activeCells() : (double) job.area();
    }

    private double nominalSeconds(EngineChoice choice, double cells) {
        if (choice.isOnGpu()) {
            return GPU_FLOOR * weights.gpuLatency() + cells * weights.gpu() / GPU_RATE;
        }
        double threads = Math.clamp(cells / CELLS_PER_THREAD, 1, job.workers().threads());
        return choice.engine() == Engine.DENSE
                ? DENSE_FLOOR + cells * weights.dense() / threads / DENSE_RATE_PER_THREAD
                : TILE_FLOOR + cells * weights.tiles() / threads / TILE_RATE_PER_THREAD;
    }
}

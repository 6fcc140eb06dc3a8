package dev.lockstep.life.engine.auto;

import dev.lockstep.life.Engine;
import dev.lockstep.life.cells.LeafCount;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.TiledStepper;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.host.DeviceChoice;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Judges, between the legs of a run, whether another engine would finish it sooner.
 *
 * <p>What tiles and boards cost follows from how many cells are awake, so moves among them and between devices are
 * worked out. What HashLife costs cannot be known beforehand, nor how much of a board would sleep as tiles. Those are
 * tried, and a trial that fails is not repeated until several times its cost has gone by. All times are in seconds.
 */
final class CostModel {
    /** A board is faster than tiles when more than this share of it is awake. */
    static final double DENSE_SHARE = 0.4;

    /** Cell updates in a second, for a rule like Life, until they have been measured. */
    private static final double DENSE_RATE_OF_A_THREAD = 50e9;

    private static final double TILE_RATE_OF_A_THREAD = 25e9;
    private static final double GPU_RATE = 1e13;
    private static final double CELLS_FOR_A_THREAD = 1 << 19;

    /** What a generation costs however few its cells. */
    private static final double TILE_FLOOR = 3e-8;

    private static final double DENSE_FLOOR = 1e-6;

    private static final double GPU_FLOOR = 5e-7;

    /** Until an engine has run this long, its times say more of the JIT than of the pattern. */
    private static final double WARM_UP = 0.5;

    /** The same for the vector kernels of tiles and boards, on a busy machine. */
    private static final double KERNELS_WARM_UP = 2.5;

    /** Tiles are all awake at first. */
    static final int SETTLING_GENERATIONS = 120;

    /** A run with less left than this stays where it is, and so does one with less than so many moves' time left. */
    private static final double LEAST_GAIN = 0.4;

    private static final int MOVES_TO_REPAY = 8;

    /** HashLife is on trial for this share of what the tiles would still take, but at first for no longer than this. */
    private static final double TRIAL_SHARE = 0.25;

    private static final double FIRST_TRIAL = 1.5;

    /** How many times the cost of a failed trial passes before the next. */
    private static final int PATIENCE = 5;

    record Move(EngineChoice to, String reason) {}

    private final Job job;
    private final Device gpu;
    private final Predicate<EngineChoice> possible;

    private double now;
    private double arrived;
    private double generationsHere;

    /** When the trial that is under way began, or NaN. */
    private double trialBegan = Double.NaN;

    private double nextTrial;
    private double nextVerdict;
    private double lastMoveTook;

    /** How many times the nominal cost of a generation the last leg took. */
    private double slowness = 1;

    /** The tiles that HashLife took over from: their device, their slowness, and the share of them that was awake. */
    private EngineChoice tiles = EngineChoice.SPARSE;

    private double tileSlowness = 1;
    private double awakeShare = 1;

    CostModel(Job job, Device gpu, Predicate<EngineChoice> possible) {
        this.job = job;
        this.gpu = gpu;
        this.possible = possible;
    }

    /** Hears of a leg that an engine has run. */
    void ran(LoadedEngine engine, double generations, double seconds) {
        if (now - arrived > KERNELS_WARM_UP && generations >= SETTLING_GENERATIONS) {
            slowness = seconds / generations / nominal(engine.choice(), awake(engine.stepper()));
        }
        now += seconds;
        generationsHere += generations;
    }

    /** Hears that the run is about to leave an engine, with these cells. */
    void leaving(LoadedEngine engine, LeafCount leaves) {
        if (engine.stepper() instanceof TiledStepper tiled) {
            tiles = engine.choice();
            tileSlowness = slowness;
            awakeShare = Math.min(1, tiled.activeCells() / Math.max(1, leaves.area()));
        }
    }

    /** Hears that the run has moved, or has tried to and come back. */
    void moved(EngineChoice from, EngineChoice to, double seconds) {
        if (to.engine() == Engine.HASHLIFE || (from.engine() == Engine.DENSE && to.engine() == Engine.SPARSE)) {
            trialBegan = now;
        } else if (!Double.isNaN(trialBegan)) {
            nextTrial = now + PATIENCE * (now + seconds - trialBegan);
            trialBegan = Double.NaN;
        }
        now += seconds;
        lastMoveTook = seconds;
        arrived = now;
        nextVerdict = now;
        generationsHere = 0;
        slowness = 1;
    }

    /** How long the next leg should be. */
    double legSeconds(EngineChoice choice) {
        double here = now - arrived;
        return choice.engine() == Engine.HASHLIFE ? Math.max(WARM_UP, here / 2) : Math.clamp(here / 4, 0.02, 1);
    }

    /** Whether too little is known yet of the tiles that are in use. */
    boolean isSettling(Stepper stepper) {
        return stepper instanceof TiledStepper && generationsHere < SETTLING_GENERATIONS;
    }

    /** How long an engine other than HashLife will take for so many generations. */
    double secondsFor(LoadedEngine engine, double generations) {
        return generations * slowness * nominal(engine.choice(), awake(engine.stepper()));
    }

    /** Whether so many generations take long enough to repay copying the cells out of their engine. */
    boolean repaysSnapshots(LoadedEngine engine, double generations) {
        long cells = engine.stepper() instanceof TiledStepper tiled ? tiled.heldCells() : job.area();
        return repays(secondsFor(engine, generations), moveSeconds((double) cells));
    }

    /** The move to make now, if any, with so many generations left. */
    Optional<Move> review(LoadedEngine engine, double left) {
        if (isSettling(engine.stepper())) {
            return Optional.empty();
        }
        return switch (engine.choice().engine()) {
            case DENSE -> reviewBoard(engine, left);
            case SPARSE -> reviewTiles(engine, left);
            case HASHLIFE -> reviewHashLife(engine.stepper(), left);
            case REFERENCE, AUTO -> Optional.empty();
        };
    }

    private Optional<Move> reviewBoard(LoadedEngine engine, double left) {
        EngineChoice here = engine.choice();
        if (!here.isOnGpu()
                && EngineChooser.isWorthAGpu((double) job.area(), generationsHere + left)
                && possible.test(here.on(gpu))) {
            return move(here.on(gpu), DeviceChoice.LARGE_ENOUGH);
        }
        double moving = moveSeconds((double) job.area());
        boolean due = now >= nextTrial && now - arrived > MOVES_TO_REPAY * moving;
        if (due && job.area() > CELLS_FOR_A_THREAD && repays(secondsFor(engine, left), moving)) {
            return move(EngineChoice.SPARSE.on(here.device()), "much of the board has settled");
        }
        return Optional.empty();
    }

    private Optional<Move> reviewTiles(LoadedEngine engine, double left) {
        EngineChoice here = engine.choice();
        double awake = awake(engine.stepper());
        double secondsLeft = secondsFor(engine, left);
        double moving = moveSeconds((double) ((TiledStepper) engine.stepper()).heldCells());
        if (job.topology().isBounded() && awake > DENSE_SHARE * job.area() && secondsLeft > 4 * moving) {
            return move(EngineChoice.DENSE.on(here.device()), "much of the grid is changing");
        }
        if (!repays(secondsLeft, moving)) {
            return Optional.empty();
        }
        if (now >= nextTrial && possible.test(EngineChoice.HASHLIFE)) {
            return move(EngineChoice.HASHLIFE, "it skips what repeats");
        }
        if (here.isOnGpu()) {
            boolean idle = nominal(EngineChoice.SPARSE, awake) < nominal(here, awake) / 2;
            return idle ? move(EngineChoice.SPARSE, "too little is changing to fill a GPU") : Optional.empty();
        }
        boolean busy = awake >= EngineChooser.TILES_WORTH_A_GPU && secondsLeft > FIRST_TRIAL;
        return busy ? move(here.on(gpu), "enough is changing to fill a GPU") : Optional.empty();
    }

    /** HashLife stays while it has done more than tiles would have in half its time. A step under way is not counted. */
    private Optional<Move> reviewHashLife(Stepper hashLife, double left) {
        double here = now - arrived;
        if (here < WARM_UP || now < nextVerdict || !possible.test(tiles)) {
            return Optional.empty();
        }
        nextVerdict = now + here / 2;
        double perGeneration = tileSlowness
                * nominal(tiles, awakeShare * LeafCount.of(hashLife.snapshot()).area());
        double trial = Math.min(TRIAL_SHARE * perGeneration * left, Math.max(FIRST_TRIAL, arrived / PATIENCE));
        boolean behind = 2 * perGeneration * generationsHere < here - WARM_UP / 2;
        return behind && here >= trial ? move(tiles, "too little repeats for HashLife") : Optional.empty();
    }

    private Optional<Move> move(EngineChoice to, String reason) {
        return possible.test(to) ? Optional.of(new Move(to, reason)) : Optional.empty();
    }

    private static boolean repays(double secondsLeft, double moving) {
        return secondsLeft > LEAST_GAIN + MOVES_TO_REPAY * moving;
    }

    /** There and back. A move of few cells is over before the JIT has compiled it. */
    private double moveSeconds(double cells) {
        double bits = cells * job.transition().planes();
        return Math.max(lastMoveTook, Math.min(bits * 15e-9, 0.3 + bits * 2e-9));
    }

    private double awake(Stepper stepper) {
        return stepper instanceof TiledStepper tiled ? (double) tiled.activeCells() : (double) job.area();
    }

    private double nominal(EngineChoice choice, double cells) {
        double bits = cells * job.transition().planes();
        if (choice.isOnGpu()) {
            return GPU_FLOOR + bits / GPU_RATE;
        }
        double threads = Math.clamp(cells / CELLS_FOR_A_THREAD, 1, job.workers().threads());
        return choice.engine() == Engine.DENSE
                ? DENSE_FLOOR + bits / threads / DENSE_RATE_OF_A_THREAD
                : TILE_FLOOR + bits / threads / TILE_RATE_OF_A_THREAD;
    }
}

package dev.lockstep.life;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Start;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Workers;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Cells that evolve. A universe holds native memory, on the host or a GPU, until it is closed. Any thread may use it,
 * but only one at a time.
 *
 * {@snippet :
 * try (var universe = Universe.of(Pattern.read(Path.of("acorn.rle")))) {
 *     universe.advance(5206);
 *     universe.population();  // 633
 *     universe.snapshot().write(Path.of("ash.mc"));
 * }
 * }
 */
public final class Universe implements AutoCloseable {
    /** What a snapshot of a full board takes for each cell and plane, with the tree above its leaves. */
    private static final double SNAPSHOT_BYTES_FOR_A_BIT = 1.17 / Byte.SIZE;

    /** The first pattern's rule, generation, name and comments, without its cells. */
    private final Pattern origin;

    /** The job, without its start, which can then be collected. */
    private final Job job;

    private final @Nullable Verifier verifier;
    private Loaded loaded;
    private boolean mayMoveToGpu;
    private long advanced;
    private Duration steppingTime = Duration.ZERO;
    private @Nullable Summary summary;
    private boolean closed;

    private Universe(Pattern pattern, Start start, UniverseOptions.Settings settings) {
        origin = pattern.with(Cells.EMPTY, pattern.generation());
        Job first = jobFor(pattern, start, settings);
        job = first.from(new Start.Given(Cells.EMPTY), first.phase());
        if (settings.verification && !job.topology().isBounded()) {
            throw new RuleException("only one engine runs a grid with no end, so there is none to verify it with:"
                    + " add a grid to the rule, as in B3/S23:T1024,1024");
        }
        loaded = EngineChooser.open(first, settings.engine, settings.device);
        try {
            verifier = settings.verification
                    ? new Verifier(
                            first,
                            pattern.generation(),
                            loaded,
                            EngineChooser.openSecond(first, loaded, settings.device))
                    : null;
        } catch (RuntimeException | Error e) {
            loaded.stepper().close();
            if (e instanceof UnavailableException unavailable) {
                throw Verifier.cannotVerify(unavailable);
            }
            throw e;
        }
        mayMoveToGpu = settings.device instanceof Device.Auto
                && loaded.engine() == Engine.DENSE
                && !settings.verification
                && !EngineChooser.isWorthAGpu(job, (double) settings.plannedGenerations);
    }

    private static Job jobFor(Pattern pattern, Start start, UniverseOptions.Settings settings) {
        var spec = pattern.rule().spec();
        // How large a given pattern will grow cannot be known, but a soup stays about as large as it is.
        long snapshotBytes = settings.plannedSnapshot && start instanceof Start.Random(Soup soup)
                ? (long) (SNAPSHOT_BYTES_FOR_A_BIT
                        * soup.width()
                        * soup.height()
                        * spec.transition().planes())
                : 0;
        int phase = pattern.generation()
                .mod(BigInteger.valueOf(spec.transition().tables().size()))
                .intValue();
        return new Job(
                spec.transition(),
                spec.topology(),
                start,
                phase,
                new Job.Budget(
                        settings.memory, settings.gpuMemory, snapshotBytes, (double) settings.plannedGenerations),
                new Workers(settings.threads),
                settings.profile.orElseGet(Profile::new));
    }

    /** As {@link #of(Pattern, UniverseOptions)}, with the default options. */
    public static Universe of(Pattern pattern) {
        return of(pattern, UniverseOptions.DEFAULT);
    }

    /**
     * Loads a pattern.
     *
     * @throws UnavailableException if the device that was asked for, or the memory that the board needs, is not there
     * @throws RuleException if the options do not suit the rule's grid
     */
    public static Universe of(Pattern pattern, UniverseOptions options) {
        return new Universe(pattern, new Start.Given(pattern.cells()), options.settings);
    }

    /** As {@link #of(Soup, Rule, UniverseOptions)}, with the default options. */
    public static Universe of(Soup soup, Rule rule) {
        return of(soup, rule, UniverseOptions.DEFAULT);
    }

    /**
     * Draws a soup, on the device that will step it. The grid is a torus of the soup's size, unless the rule's text
     * named another: {@code :T0,0} is the unbounded plane. Throws as {@link #of(Pattern, UniverseOptions)} does.
     *
     * @throws RuleException also if the soup is larger than the grid
     */
    public static Universe of(Soup soup, Rule rule, UniverseOptions options) {
        Rule placed = rule.spec().namesTopology()
                ? rule
                : new Rule(rule.spec().on(Topology.torus(soup.width(), soup.height())));
        Topology grid = placed.spec().topology();
        if ((grid.width() > 0 && soup.width() > grid.width()) || (grid.height() > 0 && soup.height() > grid.height())) {
            throw new RuleException(
                    "a " + soup.width() + "x" + soup.height() + " soup does not fit the grid of " + placed);
        }
        var empty = new Pattern(Cells.EMPTY, placed, BigInteger.ZERO, Optional.empty(), List.of());
        return new Universe(empty, new Start.Random(soup), options.settings);
    }

    /** Steps so many generations. */
    public void advance(long generations) {
        advance(BigInteger.valueOf(generations), Monitor.NONE);
    }

    /**
     * Steps so many generations, unless the monitor cancels. The universe is then at some whole {@link #generation} on
     * the way, and can go on from there.
     *
     * @return whether it did them all
     * @throws VerificationException if verification is on, and found a difference
     * @throws UnavailableException if the pattern outgrows memory, or no engine can count that far
     */
    public boolean advance(BigInteger generations, Monitor monitor) {
        if (generations.signum() < 0) {
            throw new IllegalArgumentException("a universe cannot go back: " + generations + " generations");
        }
        if (generations.compareTo(BigInteger.valueOf(Long.MAX_VALUE - advanced)) > 0) {
            throw new UnavailableException("the engines step one generation after another, and 2^63 would never end");
        }
        long count = generations.longValue();
        if (mayMoveToGpu && EngineChooser.isWorthAGpu(job, (double) (advanced + count))) {
            moveToGpu();
        }
        if (verifier == null) {
            return step(count, monitor);
        }
        return step(count, new HalfOf(monitor, 0))
                && job.profile().get(Phase.VERIFY, () -> verifier.check(advanced, new HalfOf(monitor, 0.5)));
    }

    private boolean step(long count, Monitor monitor) {
        if (count == 0) {
            return true;
        }
        Stepper stepper = stepper();
        summary = null;
        job.profile().run(Phase.COMPILE, () -> stepper.prepare(count));
        long start = System.nanoTime();
        long before = stepper.generations();
        try {
            job.profile().run(Phase.KERNELS, () -> stepper.advance(count, monitor));
        } finally {
            advanced += stepper.generations() - before;
            steppingTime = steppingTime.plusNanos(System.nanoTime() - start);
        }
        return stepper.generations() - before == count;
    }

    private record HalfOf(Monitor whole, double from) implements Monitor {
        @Override
        public void progress(double share) {
            whole.progress(from + share / 2);
        }

        @Override
        public boolean cancelled() {
            return whole.cancelled();
        }
    }

    private void moveToGpu() {
        mayMoveToGpu = false;
        Loaded old = loaded;
        try {
            EngineChooser.start(job, EngineChooser.FIRST_GPU);
            loaded = EngineChooser.firstGpu(job.from(new Start.Given(cells()), job.phaseAfter(advanced)));
            old.stepper().close();
        } catch (UnavailableException e) {
            loaded =
                    new Loaded(old.engine(), old.device(), String.valueOf(e.getMessage()), old.opener(), old.stepper());
        }
    }

    /** The rule, with the grid. */
    public Rule rule() {
        return origin.rule();
    }

    public BigInteger generation() {
        return origin.generation().add(BigInteger.valueOf(advanced));
    }

    /** As {@link Pattern#population}, measured where the cells are. */
    public BigInteger population() {
        return summary().population();
    }

    /** As {@link Pattern#box}, measured where the cells are. */
    public Optional<Box> box() {
        return summary().box();
    }

    /** As {@link Pattern#digest}, measured where the cells are. */
    public long digest() {
        return summary().digest();
    }

    private Summary summary() {
        if (summary == null) {
            summary = job.profile().get(Phase.KERNELS, stepper()::summary);
        }
        return summary;
    }

    /** The cells as they are now, with the name and comments of the pattern that was loaded. */
    public Pattern snapshot() {
        return origin.with(cells(), generation());
    }

    /** As {@link #snapshot}. A GPU sends the cells while the universe is advanced further, if it has room for a copy. */
    public CompletableFuture<Pattern> snapshotAsync() {
        BigInteger now = generation();
        return job.profile()
                .get(Phase.DOWNLOAD, stepper()::snapshotInBackground)
                .thenApply(cells -> origin.with(cells, now));
    }

    private Cells cells() {
        return job.profile().get(Phase.DOWNLOAD, stepper()::snapshot);
    }

    /** The engine in use, which is never {@link Engine#AUTO}. */
    public Engine engine() {
        return loaded.engine();
    }

    /** The device in use, which is never {@link Device#AUTO}. */
    public Device device() {
        return loaded.device();
    }

    /** Why that engine and device are in use, and what verifies them, in words for people. */
    public String reason() {
        return loaded.reason() + (verifier == null ? "" : "; " + verifier.describe(advanced));
    }

    /** The time spent in stepping so far, without loading, compiling, measuring and verifying. */
    public Duration steppingTime() {
        return steppingTime;
    }

    private Stepper stepper() {
        if (closed) {
            throw new IllegalStateException("the universe is closed");
        }
        return loaded.stepper();
    }

    /** Frees the memory, after any snapshot that is on its way has arrived. */
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try (var _ = verifier) {
                loaded.stepper().close();
            }
        }
    }
}

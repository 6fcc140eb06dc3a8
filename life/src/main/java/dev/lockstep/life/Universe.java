package dev.lockstep.life;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.auto.AutoEngine;
import dev.lockstep.life.engine.auto.EngineChooser;
import dev.lockstep.life.engine.auto.EngineRequest;
import dev.lockstep.life.engine.auto.LoadedEngine;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.MismatchException;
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
    /** The first pattern's rule, generation, name and comments, without its cells. */
    private final Pattern origin;

    private final Profile profile;
    private final AutoEngine autoEngine;
    private final @Nullable Verifier verifier;
    private @Nullable Summary summary;
    private boolean closed;

    private Universe(Pattern pattern, InitialState start, UniverseOptions.Settings settings) {
        origin = pattern.with(Cells.EMPTY, pattern.generation());
        Job job = jobFor(pattern, start, settings);
        profile = job.profile();
        var wish = new EngineRequest(settings.engine, settings.execution.device());
        var chooser = new EngineChooser(job, wish);
        LoadedEngine first = chooser.open();
        try {
            verifier = settings.execution.verification()
                    ? new Verifier(job, pattern.generation(), first, chooser.openSecond(first.choice()))
                    : null;
        } catch (RuntimeException | Error e) {
            first.stepper().close();
            if (e instanceof UnavailableException unavailable) {
                throw Verifier.cannotVerify(unavailable);
            }
            throw e;
        }
        // A difference can be traced only if the same two engines run all the way.
        EngineRequest later = verifier == null
                ? (settings.watched ? wish.heldTo(first.choice().device()) : wish)
                : new EngineRequest(first.choice().engine(), first.choice().device());
        autoEngine = new AutoEngine(
                settings.watched ? job.unplanned() : job,
                later,
                first,
                pattern.generation(),
                () -> System.nanoTime() / 1e9);
    }

    private static Job jobFor(Pattern pattern, InitialState start, UniverseOptions.Settings settings) {
        var spec = pattern.rule().spec();
        // How large a given pattern will grow cannot be known, but a soup stays about as large as it is.
        long snapshotBytes = settings.plannedSnapshot && start instanceof InitialState.Random(Soup soup)
                ? (long) ((double) Leaf.BYTES_FOR_A_PLANE
                        / (Leaf.SIDE * Leaf.SIDE)
                        * soup.width()
                        * soup.height()
                        * spec.transition().planes())
                : 0;
        int phase = pattern.generation()
                .mod(BigInteger.valueOf(spec.transition().phases()))
                .intValue();
        return new Job(
                spec.transition(),
                spec.topology(),
                start,
                phase,
                new Job.Budget(
                        settings.memory, settings.gpuMemory, snapshotBytes, (double) settings.plannedGenerations),
                new Workers(settings.execution.threads()),
                settings.execution.profile());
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
        return new Universe(pattern, new InitialState.Given(pattern.cells()), options.settings);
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
        return new Universe(empty, new InitialState.Random(soup), options.settings);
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
     * @throws MismatchException if verification is on, and found a difference
     * @throws UnavailableException if the pattern outgrows memory, or the engine cannot count that far
     */
    public boolean advance(BigInteger generations, Monitor monitor) {
        if (generations.signum() < 0) {
            throw new IllegalArgumentException("a universe cannot go back: " + generations + " generations");
        }
        requireOpen();
        BigInteger end = autoEngine.elapsed().add(generations);
        if (verifier == null) {
            return stepTo(end, monitor);
        }
        if (end.bitLength() >= Long.SIZE) {
            throw Verifier.cannotVerify(new UnavailableException("only one engine can count to 2^63"));
        }
        return stepTo(end, new HalfOf(monitor, 0))
                && profile.get(Phase.VERIFY, () -> verifier.check(end.longValue(), new HalfOf(monitor, 0.5)));
    }

    private boolean stepTo(BigInteger end, Monitor monitor) {
        if (!autoEngine.elapsed().equals(end)) {
            summary = null;
            autoEngine.advance(end.subtract(autoEngine.elapsed()), monitor);
        }
        return autoEngine.elapsed().equals(end);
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

    /** The rule, with the grid. */
    public Rule rule() {
        return origin.rule();
    }

    public BigInteger generation() {
        return origin.generation().add(autoEngine.elapsed());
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
            summary = profile.get(Phase.KERNELS, stepper()::summary);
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
        return profile.get(Phase.DOWNLOAD, stepper()::snapshotInBackground).thenApply(cells -> origin.with(cells, now));
    }

    private Cells cells() {
        return profile.get(Phase.DOWNLOAD, stepper()::snapshot);
    }

    /** The engine in use, which is never {@link Engine#AUTO}, and can be another after {@link #advance}. */
    public Engine engine() {
        return autoEngine.choice().engine();
    }

    /** The device in use, which is never {@link Device#AUTO}. */
    public Device device() {
        return autoEngine.choice().device();
    }

    /** Why that engine and device are in use, and what verifies them, in words for people. */
    public String reason() {
        return autoEngine.reason()
                + (verifier == null
                        ? ""
                        : "; " + verifier.describe(autoEngine.elapsed().longValue()));
    }

    /** The time spent in stepping so far, without loading, compiling, measuring and verifying. */
    public Duration steppingTime() {
        return Duration.ofNanos(Math.round(autoEngine.steppingSeconds() * 1e9));
    }

    AutoEngine autoEngine() {
        requireOpen();
        return autoEngine;
    }

    Cells edit(Cells mask, Cells cells) {
        if (verifier != null) {
            throw new IllegalStateException("a universe that is verified cannot be edited");
        }
        summary = null;
        return autoEngine().edit(mask, cells);
    }

    private Stepper stepper() {
        requireOpen();
        return autoEngine.stepper();
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the universe is closed");
        }
    }

    /** Frees the memory, after any snapshot that is on its way has arrived. */
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try (var _ = verifier) {
                autoEngine.close();
            }
        }
    }
}

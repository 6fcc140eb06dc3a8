package dev.lockstep.life.census.cpu;

import dev.lockstep.life.analysis.Ash;
import dev.lockstep.life.analysis.AshProver;
import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.EngineRun;
import dev.lockstep.life.analysis.Outcome;
import dev.lockstep.life.analysis.RunFactory;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.analysis.StabilityDetector;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.GeneralSoupRunner;
import dev.lockstep.life.census.SoupBatch;
import dev.lockstep.life.census.SoupCounter;
import dev.lockstep.life.census.SoupGenerator;
import dev.lockstep.life.census.SoupResults;
import dev.lockstep.runtime.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Steps eight soups together on one thread, to fill the vector lanes. Each has a {@link SoupSlot}, which takes the next
 * soup when its own has an outcome.
 */
public final class BoardSoupRunner {
    private static final int SLOTS = 8;

    /** Receives the outcome of each soup, in any order, and returns whether to go on. */
    public interface Listener {
        boolean onOutcome(long soup, Outcome outcome);
    }

    private final CensusContext context;
    private final AshProver prover;
    private final WindowLanes lanes;
    private final List<SoupSlot> slots = new ArrayList<>();

    public BoardSoupRunner(CensusContext context) {
        this.context = context;
        prover = new AshProver(context.table());
        lanes = new WindowLanes(context.kernels());
    }

    private SoupSlot slot(int index) {
        if (index == slots.size()) {
            slots.add(new SoupSlot(context.ships()));
        }
        return slots.get(index);
    }

    public SoupResults count(SoupBatch batch, long[] soups, SoupCounter.Request request) {
        var results = new SoupResults();
        run(batch.generator(), soups, CensusContext.LIMITS, request.monitor(), (soup, outcome) -> {
            results.add(soup, outcome, request.minLifespan());
            return true;
        });
        return results;
    }

    /** A soup that is being run, with its slot and its detector. The outcome is null until it is known. */
    private static final class ActiveSoup {
        final SoupSlot slot;
        final StabilityDetector detector;
        long soup;

        @Nullable
        Outcome outcome;

        ActiveSoup(SoupSlot slot, StabilityDetector detector) {
            this.slot = slot;
            this.detector = detector;
        }

        void start(long number, SoupGenerator generator) {
            soup = number;
            slot.fill(generator.rows(number));
            detector.restart();
            outcome = detector.observe(slot, false);
        }
    }

    /**
     * Runs soups until each has an outcome, or the listener says to stop.
     *
     * @throws CancellationException if the monitor cancels
     */
    public void run(
            SoupGenerator generator,
            long[] soups,
            StabilityDetector.Limits limits,
            Monitor monitor,
            Listener listener) {
        if (monitor.cancelled()) {
            throw new CancellationException();
        }
        RunFactory runFactory = context.runFactory(monitor);
        var activeSoups = new ArrayList<ActiveSoup>();
        int next = 0;
        for (; next < Math.min(SLOTS, soups.length); next++) {
            activeSoups.add(
                    new ActiveSoup(slot(next), new StabilityDetector(Optional.of(prover), runFactory, 0, limits)));
            activeSoups.getLast().start(soups[next], generator);
        }
        var busy = new ArrayList<SoupBoard>();
        while (!activeSoups.isEmpty()) {
            if (monitor.cancelled()) {
                throw new CancellationException();
            }
            stepInterval(activeSoups, busy, runFactory);
            for (int i = activeSoups.size() - 1; i >= 0; i--) {
                ActiveSoup active = activeSoups.get(i);
                Outcome outcome = active.outcome;
                if (outcome == null) {
                    continue;
                }
                if (outcome instanceof Outcome.Settled(Ash ash)) {
                    ash.forEachOrbit(context.ships()::learn);
                }
                if (!listener.onOutcome(active.soup, outcome)) {
                    return;
                }
                if (next < soups.length) {
                    active.start(soups[next++], generator);
                } else {
                    activeSoups.remove(i);
                }
            }
        }
    }

    /**
     * Steps all active soups by one check interval. One that has outgrown its board is finished on the general engines.
     */
    private void stepInterval(List<ActiveSoup> activeSoups, List<SoupBoard> busy, RunFactory runFactory) {
        busy.clear();
        for (ActiveSoup active : activeSoups) {
            if (active.outcome == null && active.slot.beginInterval()) {
                busy.add(active.slot.board);
            } else if (active.outcome == null) {
                try (EngineRun run = runFactory.open(active.slot.cells(), 0).from(active.slot.generation())) {
                    active.outcome = GeneralSoupRunner.runToOutcome(run, active.detector);
                }
            }
        }
        lanes.step(busy);
        for (ActiveSoup active : activeSoups) {
            if (active.outcome == null) {
                active.outcome = active.detector.observe(active.slot, active.slot.endInterval());
            }
        }
    }

    /** The exact lifespan of a soup that settles. */
    public long lifespan(SoupGenerator generator, long soup) {
        var outcomes = new ArrayList<Outcome>();
        run(generator, new long[] {soup}, CensusContext.LIMITS, Monitor.NONE, (_, outcome) -> outcomes.add(outcome));
        if (outcomes.getFirst() instanceof Outcome.Settled(Ash ash)) {
            return ash.lifespan(generation -> cellsAt(generator, soup, generation));
        }
        throw new IllegalStateException("soup " + soup + " settled once, but not when it was run again");
    }

    /** Runs a soup from the start, and returns its cells at a generation. */
    private CellSet cellsAt(SoupGenerator generator, long soup, long generation) {
        SoupSlot slot = slot(0);
        slot.fill(generator.rows(soup));
        List<SoupBoard> busy = List.of(slot.board);
        while (slot.generation() + RunningPattern.CHECK_INTERVAL <= generation) {
            if (!slot.beginInterval()) {
                return CellSet.of(
                        context.runFactory(Monitor.NONE).after(slot.cells(), 0, generation - slot.generation()));
            }
            lanes.step(busy);
            slot.endInterval();
        }
        CellSet cells = slot.shape().orElseThrow();
        for (long t = slot.generation(); t < generation; t++) {
            cells = cells.step(context.table());
        }
        return cells;
    }
}

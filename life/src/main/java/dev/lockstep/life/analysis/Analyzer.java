package dev.lockstep.life.analysis;

import dev.lockstep.life.Analysis;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.rule.CircuitTransition;
import dev.lockstep.life.rule.NeighbourhoodTable;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;

/**
 * Runs one pattern until its fate is known. The pattern may come back as a whole, which can be seen under any rule and on
 * any grid. On the unbounded plane it may also grow, or with two states part into objects.
 */
public final class Analyzer {
    /** So far, each generation is compared with the first. Later only each stride is. */
    private static final long SINGLE_STEPS = 171L * RunningPattern.STRIDE;

    /** A pattern is given up as exploding when it has passed both of these. */
    private static final long MANY_CELLS = 1 << 20;

    private static final int MANY_TIMES = 16;

    /** The most cells, over all phases, of a pattern or a body that is given an apgcode. */
    private static final long MOST_CELLS_NAMED = 1 << 21;

    private final RunFactory engines;
    private final DisplacementCheck motion;
    private final Cells start;
    private final int phase;
    private final int phases;
    private final long limit;
    private final NeighbourhoodTable table;
    private final Optional<AshProver> reader;

    private Analyzer(RunFactory engines, Cells start, int phase, long limit) {
        this.engines = engines;
        motion = new DisplacementCheck(engines);
        this.start = start;
        this.phase = phase;
        this.limit = limit;
        phases = engines.transition().phases();
        table = ((CircuitTransition) engines.transition()).tables().getFirst();
        boolean plain = engines.isUnbounded() && engines.transition().states() == 2 && phases == 1;
        reader = plain ? Optional.of(new AshProver(table)) : Optional.empty();
    }

    /** Analyses cells that start with the rule's table {@code phase}, for at most so many generations. */
    public static AnalysisResult analyze(RunFactory engines, Cells cells, int phase, long limit) {
        Cells start = cells.summary()
                .box()
                .filter(_ -> engines.isUnbounded())
                .map(box -> cells.translate(box.x().negate(), box.y().negate()))
                .orElse(cells);
        start = TorusShift.holding(cells, engines.grid())
                .map(torus -> torus.centred(cells))
                .orElse(start);
        RunFactory used = engines;
        if (engines.transition() instanceof CircuitTransition.History history && hasOnlyMarks(start)) {
            used = engines.under(new CircuitTransition.TwoState(history.tables()));
            start = CellSet.of(start).toCells();
        }
        try {
            return new Analyzer(used, start, phase, limit).follow();
        } catch (CancellationException e) {
            return AnalysisResult.unsettled(Analysis.Kind.UNKNOWN, "the analysis was stopped", OptionalLong.empty());
        }
    }

    /** Whether a History pattern fits a list and has no boundary, state 6, so that only its live cells matter. */
    private static boolean hasOnlyMarks(Cells cells) {
        if (!CellSet.canHold(cells.summary())) {
            return false;
        }
        long[] boundaries = {0};
        cells.summary()
                .box()
                .ifPresent(box -> cells.forEachLeaf(box, (_, _, leaf) -> {
                    for (int row = 0; row < Leaf.SIDE; row++) {
                        boundaries[0] |= leaf.word(1, row) & leaf.word(2, row);
                    }
                }));
        return boundaries[0] == 0;
    }

    private AnalysisResult follow() {
        try (EngineRun run = engines.open(start, phase)) {
            if (reader.isPresent() && run.population() > 0 && bearsAtCorners()) {
                return AnalysisResult.unsettled(
                        Analysis.Kind.GROWING,
                        "under this rule every pattern spreads at the speed of light",
                        OptionalLong.empty());
            }
            long mostCells = Math.max(MANY_CELLS, MANY_TIMES * Math.min(run.population(), Long.MAX_VALUE / MANY_TIMES));
            var limits =
                    new StabilityDetector.Limits(limit, mostCells, Long.MAX_VALUE, 0, engines.isUnbounded() ? 2 : 0);
            var watch = new StabilityDetector(reader, engines, phase, limits);
            Summary first = run.summary();
            // Brent's method: each state is kept for longer than the one before.
            Summary kept = first;
            long keptAt = 0;
            Outcome fate = watch.observe(run, true);
            while (fate == null || (fate == Outcome.Open.OUT_OF_TIME && run.generation() < limit)) {
                run.advance(run.generation() < SINGLE_STEPS || fate != null ? 1 : RunningPattern.STRIDE);
                long now = run.generation();
                engines.monitor().progress((double) now / (double) limit);
                if (now % phases == 0
                        && motion.between(first, run.summary(), now).isPresent()) {
                    return periodic(motion.leastPeriod(start, phase, now), 0, Optional.empty());
                }
                if (now % RunningPattern.STRIDE != 0) {
                    continue;
                }
                if (motion.between(kept, run.summary(), now - keptAt).isPresent()) {
                    return returned(run, keptAt);
                }
                if (now >= keptAt + Math.max(RunningPattern.STRIDE, keptAt / 2)) {
                    kept = run.summary();
                    keptAt = now;
                }
                fate = watch.observe(run, false);
            }
            return verdict(fate, run);
        }
    }

    /** Whether a lone cell gives birth at two opposite corners. The outermost cells of any pattern then do so for ever. */
    private boolean bearsAtCorners() {
        return (table.lives(NeighbourhoodTable.bit(-1, -1)) && table.lives(NeighbourhoodTable.bit(1, 1)))
                || (table.lives(NeighbourhoodTable.bit(-1, 1)) && table.lives(NeighbourhoodTable.bit(1, -1)));
    }

    private AnalysisResult verdict(Outcome fate, EngineRun run) {
        return switch (fate) {
            case Outcome.Settled(Ash ash) -> settled(ash);
            case Outcome.Growing(int degree, long period, long gain) ->
                AnalysisResult.unsettled(
                        Analysis.Kind.GROWING,
                        degree == 1
                                ? "its population grows by " + gain + " every " + period + " generations"
                                : "its population grows with the square of time",
                        OptionalLong.of(period));
            case Outcome.Open _
            when run.population() == 0 -> {
                var empty = new PatternRepeat(phases, 0, 0);
                yield periodic(empty, firstOfCycle(empty, run.generation()), Optional.empty());
            }
            case Outcome.Open.OUT_OF_TIME ->
                reader.isEmpty() || CellSet.canHold(run.summary())
                        ? outOfTime()
                        : AnalysisResult.unsettled(
                                Analysis.Kind.UNKNOWN,
                                "it has not come back as a whole by generation " + limit
                                        + ", and its cells are too many or too far apart to be parted into objects",
                                OptionalLong.empty());
            case Outcome.Open.OUT_OF_ROOM ->
                AnalysisResult.unsettled(
                        Analysis.Kind.UNKNOWN,
                        "it has " + run.population() + " cells at generation " + run.generation()
                                + ", and no regular growth: it may be exploding",
                        OptionalLong.empty());
        };
    }

    private AnalysisResult outOfTime() {
        return AnalysisResult.unsettled(
                Analysis.Kind.UNKNOWN,
                "it is not seen to settle, or to grow regularly, by generation " + limit,
                OptionalLong.empty());
    }

    /** The run has come back to its state at an earlier generation. */
    private AnalysisResult returned(EngineRun run, long earlier) {
        PatternRepeat cycle = motion.leastPeriod(run.cells(), phase, run.generation() - earlier);
        return ash(run.shape(), run.generation(), cycle)
                .map(this::settled)
                .orElseGet(() -> periodic(cycle, firstOfCycle(cycle, earlier), Optional.empty()));
    }

    private Optional<Ash> ash(Optional<CellSet> cells, long generation, PatternRepeat cycle) {
        int horizon = (int) Math.min(2 * cycle.period() + RunningPattern.STRIDE, StabilityDetector.MOST_HORIZON);
        return reader.flatMap(ash -> cells.flatMap(shape -> ash.read(shape, generation, horizon)));
    }

    /** The first generation that is in a cycle, given one that is. */
    private long firstOfCycle(PatternRepeat cycle, long inCycle) {
        long low = -1;
        long high = inCycle;
        Cells known = start;
        while (high - low > 1) {
            long middle = low + (high - low) / 2;
            long knownAt = Math.max(low, 0);
            Cells cells = engines.after(known, phaseAt(knownAt), middle - knownAt);
            if (motion.repeats(cells, phaseAt(middle), cycle)) {
                high = middle;
            } else {
                low = middle;
                known = cells;
            }
        }
        return high;
    }

    private int phaseAt(long generation) {
        return (int) ((phase + generation) % phases);
    }

    private AnalysisResult settled(Ash ash) {
        long lifespan = ash.lifespan(generation -> CellSet.of(engines.after(start, phase, generation)));
        if (lifespan > limit) {
            return outOfTime();
        }
        Optional<PatternRepeat> cycle = ash.cycle();
        if (cycle.isPresent()) {
            return periodic(cycle.get(), lifespan, Optional.of(ash));
        }
        OptionalLong none = OptionalLong.empty();
        return new AnalysisResult(
                Analysis.Kind.STABILIZES,
                "it parts into objects that never meet",
                none,
                none,
                none,
                Optional.empty(),
                OptionalLong.of(lifespan),
                Optional.of(BigInteger.valueOf(ash.at(lifespan).size())),
                objects(ash));
    }

    /** The verdict on a pattern that is periodic as a whole from its lifespan on. */
    private AnalysisResult periodic(PatternRepeat whole, long lifespan, Optional<Ash> known) {
        Cells cells =
                known.map(ash -> ash.at(lifespan).toCells()).orElseGet(() -> engines.after(start, phase, lifespan));
        BigInteger population = cells.summary().population();
        OptionalLong none = OptionalLong.empty();
        if (population.signum() == 0) {
            return new AnalysisResult(
                    Analysis.Kind.DIES,
                    "no cell is left",
                    none,
                    none,
                    none,
                    Optional.empty(),
                    OptionalLong.of(lifespan),
                    Optional.of(population),
                    Optional.of(Map.of()));
        }
        PatternRepeat cycle = motion.throughTwists(cells, phaseAt(lifespan), whole);
        Optional<CellSet> shape =
                reader.filter(_ -> CellSet.canHold(cells.summary())).map(_ -> CellSet.of(cells));
        Analysis.Kind kind = lifespan > 0
                ? Analysis.Kind.STABILIZES
                : cycle.moves()
                        ? Analysis.Kind.SPACESHIP
                        : cycle.period() > 1 ? Analysis.Kind.OSCILLATOR : Analysis.Kind.STILL_LIFE;
        return new AnalysisResult(
                kind,
                cycle.period() > 1
                        ? "it comes back every " + cycle.period() + " generations"
                        : cycle.moves() ? "it moves in every generation" : "no cell changes",
                OptionalLong.of(cycle.period()),
                OptionalLong.of(cycle.dx()),
                OptionalLong.of(cycle.dy()),
                shape.filter(_ -> lifespan == 0).flatMap(live -> apgcode(live, cycle)),
                lifespan == 0 ? none : OptionalLong.of(lifespan),
                Optional.of(population),
                known.or(() -> ash(shape, lifespan, cycle)).flatMap(Analyzer::objects));
    }

    private Optional<String> apgcode(CellSet cells, PatternRepeat cycle) {
        long extent = (long) cells.right() - cells.left() + cells.bottom() - cells.top();
        if (cycle.period() > MOST_CELLS_NAMED / (cells.size() + extent / 8)) {
            return Optional.empty();
        }
        var orbit = new Orbit(cells, table);
        orbit.trace((int) cycle.period());
        return orbit.period() == 0
                ? Optional.empty()
                : Optional.of(new ApgcodeWriter(table).of(orbit).apgcode());
    }

    private static Optional<Map<String, Long>> objects(Ash ash) {
        if (ash.cellsOfLargestOrbit() > MOST_CELLS_NAMED) {
            return Optional.empty();
        }
        var counts = new HashMap<String, Long>();
        ash.forEachObject(apgcode -> counts.merge(apgcode, 1L, Long::sum));
        return Optional.of(ObjectOrder.commonestFirst(counts));
    }
}

package dev.lockstep.life.analysis;

import dev.lockstep.life.Box;
import dev.lockstep.life.Engine;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.rule.Topology;
import java.math.BigInteger;
import java.util.Optional;

/**
 * Finds the period and displacement with which a pattern repeats, on any grid.
 *
 * <p>A grid with joined edges makes that harder. A spaceship there also comes back to its starting place, as if it
 * oscillated, and its bounding box jumps when it crosses a seam. Its true period and displacement are found by also
 * running its cells on the unbounded plane.
 *
 * <p>On a grid of triangles, a move with an odd dx + dy turns every cell upside down, so it is never a repeat.
 */
final class DisplacementCheck {
    /**
     * The runs on the grid and on the plane are compared at least this often, to stop one that explodes on the plane.
     */
    private static final int COMPARE_EVERY = 64;

    private final RunFactory runFactory;
    private final Topology grid;
    private final int phases;
    private final int range;
    private final boolean triangular;

    DisplacementCheck(RunFactory runFactory) {
        this.runFactory = runFactory;
        grid = runFactory.grid();
        phases = runFactory.transition().phases();
        range = runFactory.transition().range();
        triangular = runFactory.transition().dependsOnParity();
    }

    /** Moves cells to the origin, or away from the seams, if the grid lets them evolve the same there. */
    Cells centred(Cells cells) {
        Optional<Box> box = cells.summary().box();
        if (grid.isPlane() && box.isPresent()) {
            BigInteger x = box.get().x();
            BigInteger y = box.get().y();
            return cells.translate(
                    (triangular && x.add(y).testBit(0) ? x.add(BigInteger.ONE) : x).negate(), y.negate());
        }
        return torusShift(cells).map(torus -> torus.centred(cells)).orElse(cells);
    }

    private Optional<TorusShift> torusShift(Cells cells) {
        return TorusShift.holding(cells, grid, triangular);
    }

    /**
     * The repeat, if the later cells are the earlier ones, perhaps moved. A move counts only if it is no faster than
     * light, and the grid looks the same after it: on a torus, or along an axis with no end.
     */
    Optional<PatternRepeat> between(Summary earlier, Summary later, long period) {
        return PatternRepeat.between(earlier, later, period)
                .filter(found -> found.isWithinLightSpeed(range) && (!triangular || found.keepsParity()))
                .filter(found -> TorusShift.looksTheSameEverywhere(grid, triangular)
                        || ((found.dx() == 0 || grid.width() == 0) && (found.dy() == 0 || grid.height() == 0)));
    }

    /**
     * Whether cells, stepped from the rule's {@code phase}, repeat after the cycle's period. They may cross a seam on
     * the way.
     */
    boolean repeats(Cells cells, int phase, PatternRepeat cycle) {
        Summary later = runFactory.after(cells, phase, cycle.period()).summary();
        return between(cells.summary(), later, cycle.period()).isPresent()
                || (cycle.moves() && hasMoved(cells, later, cycle));
    }

    private boolean hasMoved(Cells cells, Summary later, PatternRepeat cycle) {
        return cells.summary().population().equals(later.population())
                && torusShift(cells)
                        .filter(torus -> torus.moved(cells, cycle.dx(), cycle.dy())
                                .summary()
                                .equals(later))
                        .isPresent();
    }

    /**
     * The minimal period and its displacement, for cells that {@link #between} has seen repeat after {@code multiple}
     * generations.
     */
    PatternRepeat minimalPeriod(Cells cells, int phase, long multiple) {
        Optional<TorusShift> torus = torusShift(cells);
        Optional<PatternRepeat> alone = torus.flatMap(shift -> onThePlane(shift.centred(cells), phase, multiple))
                .filter(cycle -> repeats(cells, phase, cycle));
        if (alone.isPresent()) {
            return alone.get();
        }
        // On a torus, a pattern that did not repeat on the plane wraps all the way round, as a wave does. It may move
        // onto a copy of itself and only then back, so twice the multiple is searched.
        long longest = torus.isPresent() ? 2 * multiple : multiple;
        Optional<PatternRepeat> byBox = Optional.empty();
        try (EngineRun run = runFactory.open(cells, phase)) {
            for (long period = phases; period <= longest; period += phases) {
                if (longest % period != 0) {
                    continue;
                }
                run.advance(period - run.generation());
                Optional<PatternRepeat> found = between(cells.summary(), run.summary(), period);
                byBox = byBox.isPresent() ? byBox : found;
                if (torus.isPresent() && !cells.summary().equals(run.summary())) {
                    found = torus.get().move(cells, run.cells(), period, range);
                }
                if (found.isPresent()) {
                    return found.get();
                }
            }
        }
        return byBox.orElseThrow();
    }

    /**
     * Recognises a spaceship on a grid with twisted edges. If the cells are one spaceship throughout their cycle, this
     * returns the ship's own period and displacement, and otherwise the given cycle.
     *
     * <p>A twisted edge turns a ship. So the displacement is the one that it has in these cells or, if they lie on a
     * seam, where it is clear of the seams.
     */
    PatternRepeat throughTwists(Cells cells, int phase, PatternRepeat cycle) {
        if (grid.kind() == Topology.Kind.PLANE || grid.kind() == Topology.Kind.TORUS || cycle.period() == phases) {
            return cycle;
        }
        // A ship may come back mirrored after an odd number of half periods, so its period divides twice the cycle's.
        long multiple = 2 * cycle.period();
        return onThePlane(cells, phase, multiple)
                .filter(PatternRepeat::moves)
                .or(() -> onThePlane(smallest(cells, phase, cycle.period()), phase, multiple))
                .filter(ship -> ship.moves() && keepsPopulation(cells, phase, ship.period(), cycle.period()))
                .orElse(cycle);
    }

    /**
     * Halves the cycle of a pattern under alternating rules, if both rules take it through the same cells. A block that neither
     * rule changes is then a still life, although the rule itself comes back only in every second generation.
     */
    PatternRepeat acrossPhases(Cells cells, int phase, PatternRepeat cycle) {
        var half = new PatternRepeat(cycle.period() / 2, cycle.dx() / 2, cycle.dy() / 2);
        if (half.period() % 2 == 0 || cycle.dx() % 2 != 0 || cycle.dy() % 2 != 0) {
            return cycle;
        }
        Cells start = centred(cells);
        try (EngineRun behind = runFactory.open(start, phase);
                EngineRun ahead = runFactory.open(start, phase)) {
            ahead.advance(half.period());
            while (behind.generation() < half.period()) {
                if (!between(behind.summary(), ahead.summary(), half.period()).equals(Optional.of(half))) {
                    return cycle;
                }
                behind.advance(1);
                ahead.advance(1);
            }
        }
        return half;
    }

    /**
     * The cells of the first generation in a cycle whose bounding box is smallest, among those with the same rule
     * phase.
     */
    private Cells smallest(Cells cells, int phase, long period) {
        Cells best = cells;
        BigInteger minExtent = extent(cells.summary());
        try (EngineRun run = runFactory.open(cells, phase)) {
            while (run.generation() < period) {
                run.advance(phases);
                if (extent(run.summary()).compareTo(minExtent) < 0) {
                    best = run.cells();
                    minExtent = extent(run.summary());
                }
            }
        }
        return best;
    }

    private static BigInteger extent(Summary cells) {
        return cells.box().map(box -> box.width().add(box.height())).orElse(BigInteger.ZERO);
    }

    private boolean keepsPopulation(Cells cells, int phase, long period, long generations) {
        try (EngineRun run = runFactory.open(cells, phase)) {
            long population = run.population();
            while (run.generation() < generations && run.population() == population) {
                run.advance(period);
            }
            return run.population() == population;
        }
    }

    /**
     * Runs cells on the unbounded plane, and returns their repeat there if its period divides {@code multiple}. It
     * gives up when the population differs from that on the grid.
     */
    private Optional<PatternRepeat> onThePlane(Cells cells, int phase, long multiple) {
        RunFactory unbounded = runFactory.withGrid(Topology.UNBOUNDED);
        Engine engine = unbounded.supports(Engine.SPARSE) ? Engine.SPARSE : Engine.AUTO;
        try (EngineRun joined = runFactory.open(cells, phase);
                EngineRun plane = unbounded.withEngine(engine).open(cells, phase)) {
            for (long now = phases; now <= multiple; now += phases) {
                if (multiple % now != 0 && now % COMPARE_EVERY != 0) {
                    continue;
                }
                joined.advance(now - joined.generation());
                plane.advance(now - plane.generation());
                if (joined.population() != plane.population()) {
                    break;
                }
                Optional<PatternRepeat> found = PatternRepeat.between(cells.summary(), plane.summary(), now)
                        .filter(repeat -> !triangular || repeat.keepsParity());
                if (found.isPresent()) {
                    return found;
                }
            }
            return Optional.empty();
        }
    }
}

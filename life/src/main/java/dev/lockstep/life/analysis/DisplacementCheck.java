package dev.lockstep.life.analysis;

import dev.lockstep.life.Engine;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.rule.Topology;
import java.math.BigInteger;
import java.util.Optional;

/**
 * Tells whether a pattern comes back moved, on any grid.
 *
 * <p>Where edges are joined, a spaceship also comes back to its own place, and its box jumps as it crosses a seam. Its
 * true period and move are then found by running its cells on the unbounded plane as well.
 */
final class DisplacementCheck {
    /** The two runs are compared at least this often, which ends one that explodes on the plane. */
    private static final int CHECK_EVERY = 64;

    private final RunFactory engines;
    private final Topology grid;
    private final int phases;

    DisplacementCheck(RunFactory engines) {
        this.engines = engines;
        grid = engines.grid();
        phases = engines.transition().phases();
    }

    /** The return, if the later box holds the earlier cells, moved in a way that makes no difference on this grid. */
    Optional<PatternRepeat> between(Summary earlier, Summary later, long period) {
        return PatternRepeat.between(earlier, later, period)
                .filter(found -> Math.max(Math.abs(found.dx()), Math.abs(found.dy())) <= period)
                .filter(found -> grid.kind() == Topology.Kind.TORUS
                        || ((found.dx() == 0 || grid.width() == 0) && (found.dy() == 0 || grid.height() == 0)));
    }

    /** Whether cells that start with the rule's table {@code phase} are in a cycle, even across a seam. */
    boolean repeats(Cells cells, int phase, PatternRepeat cycle) {
        Summary later = engines.after(cells, phase, cycle.period()).summary();
        return between(cells.summary(), later, cycle.period()).isPresent()
                || (cycle.moves() && hasMoved(cells, later, cycle));
    }

    private boolean hasMoved(Cells cells, Summary later, PatternRepeat cycle) {
        return cells.summary().population().equals(later.population())
                && TorusShift.holding(cells, grid)
                        .filter(torus -> torus.moved(cells, cycle.dx(), cycle.dy())
                                .summary()
                                .equals(later))
                        .isPresent();
    }

    /** The least period of cells that {@link #between} has seen return after a multiple of it, with their move. */
    PatternRepeat leastPeriod(Cells cells, int phase, long multiple) {
        Optional<TorusShift> torus = TorusShift.holding(cells, grid);
        Optional<PatternRepeat> alone = torus.flatMap(round -> onThePlane(round.centred(cells), phase, multiple))
                .filter(cycle -> repeats(cells, phase, cycle));
        if (alone.isPresent()) {
            return alone.get();
        }
        // What is left on a torus reaches round it, as a wave does. It may jump to a copy of itself, and then back.
        long longest = torus.isPresent() ? 2 * multiple : multiple;
        Optional<PatternRepeat> byBox = Optional.empty();
        try (EngineRun run = engines.open(cells, phase)) {
            for (long period = phases; period <= longest; period += phases) {
                if (longest % period != 0) {
                    continue;
                }
                run.advance(period - run.generation());
                Optional<PatternRepeat> found = between(cells.summary(), run.summary(), period);
                byBox = byBox.isPresent() ? byBox : found;
                if (torus.isPresent() && !cells.summary().equals(run.summary())) {
                    found = torus.get().move(cells, run.cells(), period);
                }
                if (found.isPresent()) {
                    return found.get();
                }
            }
        }
        return byBox.orElseThrow();
    }

    /**
     * On a grid with twisted edges, the spaceship that cells are all through their cycle; or else that cycle. A twist
     * turns a ship, so its move is the one that it has in these cells, or else where it is clear of the seams.
     */
    PatternRepeat throughTwists(Cells cells, int phase, PatternRepeat cycle) {
        if (grid.kind() == Topology.Kind.PLANE || grid.kind() == Topology.Kind.TORUS || cycle.period() == phases) {
            return cycle;
        }
        // A ship may come back mirrored, which half of its own period makes up for.
        long multiple = 2 * cycle.period();
        return onThePlane(cells, phase, multiple)
                .filter(PatternRepeat::moves)
                .or(() -> onThePlane(smallest(cells, phase, cycle.period()), phase, multiple))
                .filter(ship -> ship.moves() && keepsPopulation(cells, phase, ship.period(), cycle.period()))
                .orElse(cycle);
    }

    /** The first of the generations in a cycle, with the same table, whose box is smallest. */
    private Cells smallest(Cells cells, int phase, long period) {
        Cells best = cells;
        BigInteger least = extent(cells.summary());
        try (EngineRun run = engines.open(cells, phase)) {
            while (run.generation() < period) {
                run.advance(phases);
                if (extent(run.summary()).compareTo(least) < 0) {
                    best = run.cells();
                    least = extent(run.summary());
                }
            }
        }
        return best;
    }

    private static BigInteger extent(Summary cells) {
        return cells.box().map(box -> box.width().add(box.height())).orElse(BigInteger.ZERO);
    }

    private boolean keepsPopulation(Cells cells, int phase, long period, long generations) {
        try (EngineRun run = engines.open(cells, phase)) {
            long population = run.population();
            while (run.generation() < generations && run.population() == population) {
                run.advance(period);
            }
            return run.population() == population;
        }
    }

    /** The cycle of cells on the unbounded plane, if it divides a multiple and they have the grid's populations. */
    private Optional<PatternRepeat> onThePlane(Cells cells, int phase, long multiple) {
        try (EngineRun joined = engines.open(cells, phase);
                EngineRun plane =
                        engines.only(Engine.SPARSE).on(Topology.UNBOUNDED).open(cells, phase)) {
            for (long now = phases; now <= multiple; now += phases) {
                if (multiple % now != 0 && now % CHECK_EVERY != 0) {
                    continue;
                }
                joined.advance(now - joined.generation());
                plane.advance(now - plane.generation());
                if (joined.population() != plane.population()) {
                    break;
                }
                Optional<PatternRepeat> found = PatternRepeat.between(cells.summary(), plane.summary(), now);
                if (found.isPresent()) {
                    return found;
                }
            }
            return Optional.empty();
        }
    }
}

package dev.lockstep.life;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Clipper;
import dev.lockstep.life.cells.Overlay;
import dev.lockstep.life.rule.RuleFamily;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.Transition;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/** Checks cells against a rule's grid and states, and adapts them to it, for edits, the algebra of patterns and changes of rule. */
final class RuleFit {
    /** The families whose states above 1 are dying cells. */
    private static final Set<RuleFamily> DECAYING =
            Set.of(RuleFamily.LIFE_LIKE, RuleFamily.GENERATIONS, RuleFamily.HIGHER_RANGE);

    /** Von Neumann's resting confluent state, which stands in for the crossings that his rule lacks. */
    private static final int CONFLUENT = 25;

    private RuleFit() {}

    /** Returns the cells that lie on the rule's grid. */
    static Cells clip(Cells cells, RuleSpec rule) {
        Topology grid = rule.topology();
        if (grid.isPlane()) {
            return cells;
        }
        BigInteger side = BigInteger.ONE.shiftLeft(cells.level());
        return Clipper.clip(
                cells,
                new Box(
                        grid.width() == 0 ? cells.x() : BigInteger.valueOf(grid.left()),
                        grid.height() == 0 ? cells.y() : BigInteger.valueOf(grid.top()),
                        grid.width() == 0 ? side : BigInteger.valueOf(grid.width()),
                        grid.height() == 0 ? side : BigInteger.valueOf(grid.height())));
    }

    /**
     * Puts cells that have been moved or turned on the rule's grid. They wrap round a torus without a shift, if their box is no
     * larger than it.
     *
     * @throws RuleException if some cells lie outside any other grid
     */
    static Cells place(Cells cells, RuleSpec rule) {
        Cells placed = Torus.of(rule.topology())
                .filter(torus -> torus.fits(cells))
                .map(torus -> torus.wrap(cells))
                .orElse(cells);
        requireOnGrid(placed, rule);
        return placed;
    }

    /** Centres cells along each axis on which they stick out of the grid. Triangles keep pointing the same way. */
    static Cells centreIfOutside(Cells cells, RuleSpec rule) {
        Topology grid = rule.topology();
        Box box = cells.summary().box().orElse(null);
        if (box == null) {
            return cells;
        }
        BigInteger dx = shiftOnto(box.x(), box.width(), grid.left(), grid.width());
        BigInteger dy = shiftOnto(box.y(), box.height(), grid.top(), grid.height());
        if (!rule.transition().dependsOnParity() || !dx.add(dy).testBit(0)) {
            return cells.translate(dx, dy);
        }
        BigInteger one = BigInteger.ONE;
        List<Cells> beside = List.of(
                cells.translate(dx.add(one), dy),
                cells.translate(dx.subtract(one), dy),
                cells.translate(dx, dy.add(one)),
                cells.translate(dx, dy.subtract(one)));
        return beside.stream()
                .filter(moved -> countOutside(moved, rule).signum() == 0)
                .findFirst()
                .orElse(beside.getFirst());
    }

    private static BigInteger shiftOnto(BigInteger from, BigInteger length, int gridStart, int gridSide) {
        BigInteger before = from.subtract(BigInteger.valueOf(gridStart));
        BigInteger spare = BigInteger.valueOf(gridSide).subtract(length);
        boolean inside = gridSide == 0 || (before.signum() >= 0 && before.compareTo(spare) <= 0);
        return inside ? BigInteger.ZERO : spare.shiftRight(1).subtract(before);
    }

    /** Moves (0, 0) to the first column and row of the grid, along each axis that has an end. */
    static Cells fromCorner(Cells cells, RuleSpec rule) {
        return cells.translate(
                BigInteger.valueOf(rule.topology().left()),
                BigInteger.valueOf(rule.topology().top()));
    }

    static void requireSame(Rule one, Rule other) {
        if (!one.equals(other)) {
            throw new RuleException(
                    one.toString().equals(other.toString())
                            ? "the patterns have two different rules that are both called " + one
                            : "the patterns have different " + (one.name().equals(other.name()) ? "grids, " : "rules, ")
                                    + one + " and " + other + ": give them the same rule");
        }
    }

    static void requireSamePhase(Pattern one, Pattern other) {
        if (one.phase() != other.phase()) {
            throw new RuleException("under " + one.rule() + " odd and even generations differ, and the patterns are at "
                    + one.generation() + " and " + other.generation() + ": advance one of them by a generation");
        }
    }

    private static BigInteger countOutside(Cells cells, RuleSpec rule) {
        return cells.summary().population().subtract(clip(cells, rule).summary().population());
    }

    static void requireOnGrid(Cells cells, RuleSpec rule) {
        if (rule.topology().isPlane()) {
            return;
        }
        BigInteger outside = countOutside(cells, rule);
        if (outside.signum() > 0) {
            Box box = cells.summary().box().orElseThrow();
            throw new RuleException("the pattern is " + box.width() + "x" + box.height() + ", and " + outside
                    + " of its cells would lie outside the grid of " + rule);
        }
    }

    static void requireStates(Cells cells, RuleSpec rule) {
        int states = rule.transition().states();
        Overlay.mapStates(cells, state -> {
            if (state >= states) {
                throw new RuleException(rule + " has only " + states + " states, so no cell can be in state " + state);
            }
            return state;
        });
    }

    /**
     * Adapts cells to another rule. A state is kept if it means the same in both rules, and otherwise only the live cells are
     * kept, in state 1. The states of a rule file have no known meaning, so they are kept as numbers wherever that can be meant.
     */
    static Cells convert(Cells cells, RuleSpec from, RuleSpec to) {
        Transition source = from.transition();
        int states = to.transition().states();
        if (to.definition().isTable() && (from.definition().isTable() || states == source.states())) {
            requireStates(cells, to);
            return cells;
        }
        IntUnaryOperator onlyLive = state -> source.isAlive(state) ? 1 : 0;
        if (from.definition().isTable() || to.definition().isTable()) {
            return Overlay.mapStates(cells, onlyLive);
        }
        RuleFamily old = RuleFamily.of(from);
        RuleFamily next = RuleFamily.of(to);
        boolean alike = old == next || (DECAYING.contains(old) && DECAYING.contains(next));
        if ((alike && states == source.states()) || (old == RuleFamily.HISTORY && next == RuleFamily.SUPER)) {
            return cells;
        }
        if (old == RuleFamily.SUPER && next == RuleFamily.HISTORY) {
            return Overlay.mapStates(cells, RuleFit::superToHistory);
        }
        boolean vonNeumann = old == RuleFamily.VON_NEUMANN && next == old;
        return Overlay.mapStates(cells, vonNeumann ? state -> state < states ? state : CONFLUENT : onlyLive);
    }

    /** Marks without a trail become plain marks, the other trails become history, and labels vanish. */
    private static int superToHistory(int state) {
        return switch (state) {
            case 0, 1, 2, 3, 4, 5, 6 -> state;
            case 7, 8 -> state - 4;
            case 10, 12 -> 2;
            default -> state % 2;
        };
    }
}

package dev.lockstep.life;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Clipper;
import dev.lockstep.life.cells.Overlay;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.Transition;
import java.math.BigInteger;

/** Checks cells against a rule's grid and states, and adapts them to it, for edits and changes of rule. */
final class RuleFit {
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

    static void requireOnGrid(Cells cells, RuleSpec rule) {
        BigInteger outside = cells.summary()
                .population()
                .subtract(clip(cells, rule).summary().population());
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
     * Adapts cells to another rule. They are unchanged if both rules have the same states, and otherwise only the live
     * ones are kept, in state 1.
     */
    static Cells convert(Cells cells, RuleSpec from, RuleSpec to) {
        Transition source = from.transition();
        boolean sameStates = source.getClass().equals(to.transition().getClass())
                && source.states() == to.transition().states();
        return sameStates ? cells : Overlay.mapStates(cells, state -> source.isAlive(state) ? 1 : 0);
    }
}

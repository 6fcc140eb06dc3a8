package dev.lockstep.life.rule.table;

import dev.lockstep.life.rule.CircuitTransition;
import dev.lockstep.life.rule.DecisionDiagram;
import dev.lockstep.life.rule.NeighbourhoodTable;
import dev.lockstep.life.rule.Offset;
import dev.lockstep.life.rule.Symmetry;
import dev.lockstep.life.rule.Transition;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The function that a table or a tree defines. */
public final class CompiledRule {
    /** The turns and reflections of the grid, besides the identity. */
    static final List<Symmetry> SYMMETRIES = Symmetry.ALL.subList(1, Symmetry.ALL.size());

    private final CellFunction function;
    private final Set<Symmetry> declared;

    private CompiledRule(CellFunction function, Set<Symmetry> declared) {
        this.function = function;
        this.declared = declared;
    }

    /**
     * Builds a rule's graph within the limits.
     *
     * @param declared symmetries that need no proof
     */
    static CompiledRule of(
            SourceLine heading,
            List<Offset> inputs,
            Set<Symmetry> declared,
            Function<CompileBudget, LayeredGraph> builder) {
        CellFunction function;
        try {
            function = new CellFunction(
                    inputs,
                    CompileBudget.requireRoomForEdges(builder.apply(new CompileBudget(CompileBudget.MAX_STEPS))));
        } catch (CompileBudget.ExceededException e) {
            throw heading.error("the rule is too large: " + e.getMessage());
        }
        int afterEmpty = function.next(_ -> 0);
        if (afterEmpty != 0) {
            // Golly runs such a rule, but what it shows depends on how far its quadtree happens to reach.
            throw heading.error("the rule turns an empty cell with empty neighbours into state " + afterEmpty
                    + ", which would fill the plane; in a rule file, empty space must stay empty");
        }
        return new CompiledRule(function, declared);
    }

    /** Returns the rule as a circuit if it has two states, and otherwise as a decision diagram. */
    public Transition toTransition() {
        LayeredGraph graph = function.graph();
        if (graph.states() == 2) {
            return new CircuitTransition.TwoState(List.of(new NeighbourhoodTable(cells ->
                    function.next(cell -> (cells & NeighbourhoodTable.bit(cell.dx(), cell.dy())) == 0 ? 0 : 1) == 1)));
        }
        return new DecisionDiagram(graph.states(), function.inputs(), graph.toEdges(), symmetries());
    }

    /** Returns whether a transition is known to give the same next state for every neighbourhood. */
    public boolean behavesLike(Transition transition) {
        return transition.states() == function.graph().states()
                && CellFunction.of(transition).filter(function::isProvenEqual).isPresent();
    }

    private Set<Symmetry> symmetries() {
        Set<Symmetry> found = new HashSet<>(declared);
        for (Symmetry symmetry : SYMMETRIES) {
            if (!found.contains(symmetry)
                    && (isProductOfTwo(symmetry, found) || function.isProvenEqual(function.after(symmetry)))) {
                found.add(symmetry);
            }
        }
        return found;
    }

    private static boolean isProductOfTwo(Symmetry symmetry, Set<Symmetry> factors) {
        // Every turn and reflection takes this cell to another place.
        var cell = new Offset(1, 2);
        return factors.stream()
                .anyMatch(first -> factors.stream()
                        .anyMatch(second -> cell.after(first).after(second).equals(cell.after(symmetry))));
    }
}

package dev.lockstep.life.rule.table;

import dev.lockstep.life.rule.CircuitTransition;
import dev.lockstep.life.rule.DecisionDiagram;
import dev.lockstep.life.rule.NeighbourhoodTable;
import dev.lockstep.life.rule.Offset;
import dev.lockstep.life.rule.Symmetry;
import dev.lockstep.life.rule.Transition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** A graph, and the cell of the 3×3 square that each of its layers reads. Two of these can be compared as functions. */
record CellFunction(List<Offset> inputs, LayeredGraph graph) {
    private static final List<Offset> SQUARE = TableNeighbourhood.MOORE.inputs();

    /** A proof that would take longer than about a tenth of a second is given up. */
    private static final long MAX_PROOF_STEPS = 12_000_000;

    private static final int SAMPLES = 500;

    /** Converts a transition, if it has one phase, reads the 3×3 square, and is of a kind whose structure is known. */
    static Optional<CellFunction> of(Transition transition) {
        if (transition.range() > 1 || transition.phases() > 1) {
            return Optional.empty();
        }
        var budget = new CompileBudget(CompileBudget.MAX_STEPS);
        int states = transition.states();
        if (transition instanceof DecisionDiagram diagram) {
            List<int[]> layers = IntStream.range(0, diagram.inputs().size())
                    .mapToObj(diagram::layer)
                    .toList();
            LayeredGraph.Edges edges = (layer, node, state) -> layers.get(layer)[(int) node * states + state];
            return Optional.of(
                    new CellFunction(diagram.inputs(), LayeredGraph.explore(states, layers.size(), 0, edges, budget)));
        }
        if (transition instanceof CircuitTransition circuit && states <= Byte.SIZE) {
            return Optional.of(
                    new CellFunction(SQUARE, LayeredGraph.explore(states, SQUARE.size(), 0, edges(circuit), budget)));
        }
        return Optional.empty();
    }

    /** A node's key holds the centre's state, above a bit that says whether it is blocked, above the live cells so far. */
    private static LayeredGraph.Edges edges(CircuitTransition circuit) {
        int blocked = NeighbourhoodTable.SIZE;
        return (layer, node, state) -> {
            int bit = NeighbourhoodTable.bit(
                    SQUARE.get(layer).dx(), SQUARE.get(layer).dy());
            int key = layer == 0 ? state * 2 * blocked : (int) node;
            key |= circuit.isAlive(state) ? bit : 0;
            key |= circuit.blocks(state) && (circuit.blockers() & bit) != 0 ? blocked : 0;
            boolean lives = circuit.tables().getFirst().lives(key & NeighbourhoodTable.FULL);
            return layer + 1 < SQUARE.size() ? key : circuit.next(key / (2 * blocked), lives, (key & blocked) != 0);
        };
    }

    int next(ToIntFunction<Offset> stateAt) {
        int node = 0;
        for (int layer = 0; layer < inputs.size(); layer++) {
            node = graph.follow(layer, node, stateAt.applyAsInt(inputs.get(layer)));
        }
        return node;
    }

    /** Returns the function that is this one turned or mirrored. */
    CellFunction after(Symmetry symmetry) {
        return new CellFunction(
                inputs.stream().map(input -> input.after(symmetry)).toList(), graph);
    }

    /** Returns whether two functions with the same states are equal. If the proof would take too long, it says no. */
    boolean isProvenEqual(CellFunction other) {
        if (differsOnSamples(other)) {
            return false;
        }
        var budget = new CompileBudget(MAX_PROOF_STEPS);
        try {
            CellFunction wide = withInputs(other.inputs, budget);
            return wide.graph.isSameFunction(other.withInputs(inputs, budget).inOrder(wide.inputs, budget));
        } catch (CompileBudget.ExceededException e) {
            return false;
        }
    }

    /** Tries some neighbourhoods, which is much quicker than a proof. Half their cells are empty, as in most transitions. */
    private boolean differsOnSamples(CellFunction other) {
        var random = new SplittableRandom(1);
        int[] cells = new int[SQUARE.size()];
        ToIntFunction<Offset> stateAt = cell -> cells[3 * cell.dy() + cell.dx() + 4];
        for (int sample = 0; sample < SAMPLES; sample++) {
            for (int cell = 0; cell < cells.length; cell++) {
                cells[cell] = random.nextBoolean() ? 0 : random.nextInt(graph.states());
            }
            if (next(stateAt) != other.next(stateAt)) {
                return true;
            }
        }
        return false;
    }

    /** Adds a layer that changes nothing for each of the cells that is not read yet. */
    private CellFunction withInputs(List<Offset> cells, CompileBudget budget) {
        List<Offset> all = new ArrayList<>(cells);
        all.removeAll(inputs);
        int added = all.size();
        all.addAll(inputs);
        LayeredGraph.Edges edges =
                (layer, node, state) -> layer < added ? 0 : graph.follow(layer - added, (int) node, state);
        return added == 0
                ? this
                : new CellFunction(all, LayeredGraph.explore(graph.states(), all.size(), 0, edges, budget));
    }

    /** Returns the graph that reads the same cells in another order. */
    private LayeredGraph inOrder(List<Offset> wanted, CompileBudget budget) {
        List<Offset> order = new ArrayList<>(inputs);
        LayeredGraph sorted = graph;
        long mark = budget.mark();
        for (int place = 0; place < wanted.size(); place++) {
            for (int layer = order.indexOf(wanted.get(place)); layer > place; layer--) {
                sorted = budget.releaseTo(mark, sorted.swap(layer - 1, budget));
                Collections.swap(order, layer - 1, layer);
            }
        }
        return sorted;
    }
}

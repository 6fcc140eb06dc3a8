package dev.lockstep.life.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/**
 * Reads a two-state table one cell at a time, starting with the centre. A rule that adds states to the table keeps a
 * <em>node</em> of this walk in place of the cells that it has seen alive, which leaves it far fewer cases to tell apart.
 */
final class TableWalk {
    private final NeighbourhoodTable table;
    private final Neighbourhood neighbourhood;
    private final List<Offset> inputs = new ArrayList<>(List.of(new Offset(0, 0)));
    private final List<int[]> layers;

    TableWalk(NeighbourhoodTable table, Neighbourhood neighbourhood) {
        this.table = table;
        this.neighbourhood = neighbourhood;
        for (int dy = -1; dy <= 1; dy++) {
            for (int dx = -1; dx <= 1; dx++) {
                if ((neighbourhood.mask & NeighbourhoodTable.bit(dx, dy)) != 0) {
                    inputs.add(new Offset(dx, dy));
                }
            }
        }
        layers = DiagramBuilder.layers(2, inputs.size(), new DiagramBuilder.Reader() {
            @Override
            public long read(long alive, int input, int state) {
                Offset cell = inputs.get(input);
                return state == 0 ? alive : alive | NeighbourhoodTable.bit(cell.dx(), cell.dy());
            }

            @Override
            public int result(long alive) {
                return table.lives((int) alive) ? 1 : 0;
            }
        });
    }

    /** The node after one more input. The first node is 0. The last is 1 if the cell lives, and otherwise 0. */
    int next(int node, int input, boolean alive) {
        return layers.get(input)[2 * node + (alive ? 1 : 0)];
    }

    /** Builds a rule that reads the same cells in the same order, and treats all neighbours alike but for this table. */
    DecisionDiagram diagram(int states, DiagramBuilder.Reader rule, IntPredicate alive) {
        var symmetries = Symmetry.ALL.stream()
                .filter(symmetry -> table.has(symmetry)
                        && NeighbourhoodTable.transform(neighbourhood.mask, symmetry) == neighbourhood.mask)
                .collect(Collectors.toSet());
        return new DecisionDiagram(
                states, inputs, DiagramBuilder.layers(states, inputs.size(), rule), symmetries, alive);
    }
}

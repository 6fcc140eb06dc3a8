package dev.lockstep.life.rule.table;

import dev.lockstep.life.rule.Offset;
import dev.lockstep.life.rule.Symmetry;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Compiles the transitions of a table. Each becomes a graph of its own, and the graphs are joined in pairs, so that the earlier
 * one wins. Every graph is reduced at once, which keeps it near the size that its function needs.
 */
final class TableCompiler {
    /** A transition. */
    record Row(List<Term> inputs, Term output) {}

    private final int states;
    private final List<Offset> inputs;
    private final List<Row> rows;

    /** Is empty under {@code permute}. */
    private final List<int[]> images;

    TableCompiler(int states, TableNeighbourhood neighbourhood, String symmetry, List<Row> rows) {
        this.states = states;
        this.rows = rows;
        inputs = neighbourhood.inputs();
        images = symmetry.equals(TableNeighbourhood.PERMUTE) ? List.of() : neighbourhood.images(symmetry);
    }

    CompiledRule compile(SourceLine heading) {
        Set<Symmetry> declared =
                CompiledRule.SYMMETRIES.stream().filter(this::declares).collect(Collectors.toSet());
        return CompiledRule.of(heading, inputs, declared, budget -> {
            LayeredGraph unchanged = LayeredGraph.explore(
                    states, inputs.size(), 0, (layer, centre, state) -> layer == 0 ? state : centre, budget);
            return rows.isEmpty() ? unchanged : join(0, rows.size(), budget).orElse(unchanged, budget);
        });
    }

    private LayeredGraph join(int from, int to, CompileBudget budget) {
        if (to - from == 1) {
            return new RowMatcher(states, rows.get(from), images, budget).build();
        }
        long mark = budget.mark();
        int middle = (from + to) >>> 1;
        LayeredGraph joined = join(from, middle, budget).orElse(join(middle, to, budget), budget);
        return budget.releaseTo(mark, CompileBudget.requireRoomForEdges(joined));
    }

    /** Returns whether a turn or reflection of the grid is among the table's own symmetries. */
    private boolean declares(Symmetry symmetry) {
        int[] moved = inputs.stream()
                .mapToInt(input -> inputs.indexOf(input.after(symmetry)))
                .toArray();
        return images.isEmpty()
                ? Arrays.stream(moved).allMatch(input -> input >= 0)
                : images.stream().anyMatch(image -> Arrays.equals(image, moved));
    }
}

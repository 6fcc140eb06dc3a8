package dev.lockstep.life.kernel.gpu;

import static java.util.stream.Collectors.joining;

import dev.lockstep.life.rule.DecisionDiagram;
import dev.lockstep.life.rule.Offset;
import dev.lockstep.life.rule.RangeCount;
import dev.lockstep.life.rule.RangeCount.Neighbour;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Writes the header of a {@link GpuRule} that has no circuit: the rule's numbers as tables, for {@code cell-by-cell.cuh}. */
final class CellByCellSource {
    /** About how many instructions it takes to read one plane of one neighbour of one cell. */
    static final int GATES_PER_READ = 8;

    private CellByCellSource() {}

    static String of(RangeCount rule) {
        List<Neighbour> neighbours = rule.neighbours();
        int maxSum = neighbours.stream().mapToInt(Neighbour::weight).sum();
        return header(
                "#define RANGE_COUNT\n",
                rule.states(),
                neighbours.stream().map(Neighbour::offset).toList(),
                table("WEIGHTS", neighbours.stream().mapToInt(Neighbour::weight))
                        + table("BIRTH", IntStream.rangeClosed(0, maxSum).map(sum -> rule.isBorn(sum) ? 1 : 0))
                        + table("SURVIVAL", IntStream.rangeClosed(0, maxSum).map(sum -> rule.survives(sum) ? 1 : 0)));
    }

    static String of(DecisionDiagram rule) {
        int[][] layers =
                IntStream.range(0, rule.inputs().size()).mapToObj(rule::layer).toArray(int[][]::new);
        int[] starts = new int[layers.length];
        for (int i = 1; i < starts.length; i++) {
            starts[i] = starts[i - 1] + layers[i - 1].length;
        }
        return header(
                "#define DECISION_DIAGRAM\n",
                rule.states(),
                rule.inputs(),
                table("LAYER_STARTS", Arrays.stream(starts))
                        + table("EDGES", Arrays.stream(layers).flatMapToInt(Arrays::stream)));
    }

    private static String header(String kind, int states, List<Offset> inputs, String tables) {
        return kind
                + "constexpr int STATES = " + states + ", INPUTS = " + inputs.size() + ";\n"
                + table("INPUT_X", inputs.stream().mapToInt(Offset::dx))
                + table("INPUT_Y", inputs.stream().mapToInt(Offset::dy))
                + tables
                + KernelSources.text(CellByCellSource.class, "cell-by-cell.cuh");
    }

    private static String table(String name, IntStream values) {
        return values.mapToObj(Integer::toString)
                .collect(joining(",", "__device__ const int " + name + "[] = {", "};\n"));
    }
}

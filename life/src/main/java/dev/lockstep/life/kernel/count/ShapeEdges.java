package dev.lockstep.life.kernel.count;

import dev.lockstep.life.kernel.count.SumField.Term;
import dev.lockstep.life.rule.Weights;
import java.util.ArrayList;
import java.util.List;

/**
 * The cells by which a cell's sum differs from the sum of the cell above it. For a solid shape those are its lower edge,
 * which is added, and the cells just over its upper edge, which are subtracted. A planner takes straight runs of them out,
 * and adds what is left one by one.
 */
final class ShapeEdges {
    /** Cells of equal weight in a line. The first is the leftmost of a row, or the highest of a diagonal. */
    record Run(int dx, int dy, int stepX, int stepY, int length, int weight) {
        /** The term for the cell that is a number of steps from the first, with a multiple of the run's weight. */
        Term term(int steps, int factor) {
            return new Term(SumPlan.CELLS, dx + steps * stepX, dy + steps * stepY, factor * weight);
        }
    }

    private final int range;

    /** The rows from one above the neighbourhood on. */
    private final int[][] rows;

    ShapeEdges(Weights weights) {
        range = weights.range();
        rows = new int[2 * range + 2][2 * range + 1];
        for (int dy = -range - 1; dy <= range; dy++) {
            for (int dx = -range; dx <= range; dx++) {
                rows[dy + range + 1][dx + range] = weights.at(dx, dy) - weights.at(dx, dy + 1);
            }
        }
    }

    /** Finds the longest runs in a direction that have at least the given length. They stay until they are removed. */
    List<Run> runs(int stepX, int stepY, int minLength) {
        var runs = new ArrayList<Run>();
        for (int dy = -range - 1; dy <= range; dy++) {
            for (int dx = -range; dx <= range; dx++) {
                int weight = at(dx, dy);
                if (weight != 0 && at(dx - stepX, dy - stepY) != weight) {
                    int length = 1;
                    while (at(dx + length * stepX, dy + length * stepY) == weight) {
                        length++;
                    }
                    if (length >= minLength) {
                        runs.add(new Run(dx, dy, stepX, stepY, length, weight));
                    }
                }
            }
        }
        return runs;
    }

    void remove(Run run) {
        for (int i = 0; i < run.length; i++) {
            rows[run.dy + i * run.stepY + range + 1][run.dx + i * run.stepX + range] = 0;
        }
    }

    /** A term for each cell that has not been removed. */
    List<Term> rest() {
        var terms = new ArrayList<Term>();
        for (int dy = -range - 1; dy <= range; dy++) {
            for (int dx = -range; dx <= range; dx++) {
                if (at(dx, dy) != 0) {
                    terms.add(new Term(SumPlan.CELLS, dx, dy, at(dx, dy)));
                }
            }
        }
        return terms;
    }

    private int at(int dx, int dy) {
        return Math.abs(dx) > range || dy < -range - 1 || dy > range ? 0 : rows[dy + range + 1][dx + range];
    }
}

package dev.lockstep.life.kernel.cpu;

import dev.lockstep.life.kernel.count.CellLogic;
import dev.lockstep.life.kernel.count.SumField.Carry;
import dev.lockstep.life.kernel.count.SumPlan;
import dev.lockstep.life.kernel.count.SumPlanner;
import dev.lockstep.life.rule.RangeCount;
import dev.lockstep.life.rule.Transition;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The CPU code of a rule that counts over a range. It steps a {@link RangeWindow} of any size by one generation, where a
 * {@link ColumnKernel} can look only one word aside. Threads share it.
 */
public final class RangeKernel {
    private final RangeCount rule;

    /** The program of all cells or, on a grid of triangles, those of the even and of the odd cells. */
    private final List<RangeProgram> programs;

    /** If {@code bits} is present, it uses vectors of that width from the start, whatever the work and the CPU. */
    public RangeKernel(Transition transition, OptionalInt bits) {
        this((RangeCount) transition, bits, SumPlanner::best);
    }

    RangeKernel(RangeCount rule, OptionalInt bits, BiFunction<CellLogic, SumPlanner.Costs, SumPlan> planner) {
        this.rule = rule;
        programs = Stream.of(rule, rule.onOddCells())
                .distinct()
                .map(own -> {
                    var logic = new CellLogic(own);
                    return new RangeProgram(own, logic, planner.apply(logic, SumPlanner.Costs.CPU), bits);
                })
                .toList();
    }

    /** Whether a transition has a kernel of this kind. */
    public static boolean serves(Transition transition) {
        return transition instanceof RangeCount;
    }

    /** The words that a window needs on either side of the cells that it steps. */
    public static int haloWords(int range) {
        return Math.ceilDiv(range, Long.SIZE);
    }

    int range() {
        return rule.range();
    }

    int planes() {
        return rule.planes();
    }

    List<RangeProgram> programs() {
        return programs;
    }

    /** The narrowest row that it works with. A vector that runs along a diagonal must not read what it is about to write. */
    public int minWords() {
        boolean diagonal = programs.stream()
                .flatMap(program -> program.plan().fields().stream())
                .anyMatch(field -> field.carry() == Carry.FROM_ABOVE_RIGHT);
        return (diagonal ? 2 : 1) * ColumnKernel.MAX_LANES;
    }
}

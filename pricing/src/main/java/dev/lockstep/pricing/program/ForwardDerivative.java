package dev.lockstep.pricing.program;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Forward-mode automatic differentiation. After each recorded operation that depends on a chosen input, it records the
 * operation's derivative with respect to that input.
 */
final class ForwardDerivative {
    private final ProgramRecorder recorder;
    private final Real by;
    private final Real zero;
    private final Map<Real, Real> slopes = new HashMap<>();

    ForwardDerivative(ProgramRecorder recorder, Real by) {
        this.recorder = recorder;
        this.by = by;
        this.zero = recorder.constant(0);
        slopes.put(by, recorder.constant(1));
    }

    /** Replays the recorded operations with their derivatives between them, and returns the derivative of a result. */
    Real interleave(List<Real> nodes, Consumer<Real> replay, Real result) {
        Set<Real> dependent = dependent(nodes);
        for (Real node : nodes) {
            replay.accept(node);
            if (dependent.contains(node) && !node.equals(by)) {
                slopes.put(node, differentiate(node));
            }
        }
        return slope(result);
    }

    /**
     * Finds the operations that depend on the input. A variable depends on everything that is ever written to it, even
     * later in a loop, so the search repeats until it finds nothing new.
     */
    private Set<Real> dependent(List<Real> nodes) {
        var dependent = new HashSet<>(List.of(by));
        for (int before = 0; before != dependent.size(); ) {
            before = dependent.size();
            for (Real node : nodes) {
                // No derivative flows through the operands of a comparison or the index of a table.
                int first = node.op == Op.CHOOSE ? 2 : node.op == Op.LOOKUP ? 1 : 0;
                if (!Collections.disjoint(dependent, node.operands.subList(first, node.operands.size()))) {
                    dependent.add(node);
                    if (node.op == Op.WRITE) {
                        dependent.add(node.operands.getFirst());
                    }
                }
            }
        }
        return dependent;
    }

    private Real differentiate(Real node) {
        List<Real> operands = node.operands;
        Real a = operands.getFirst();
        Real b = operands.get(Math.min(1, operands.size() - 1));
        return switch (node.op) {
            case VARIABLE, READ -> recorder.add(node.op, slope(a));
            case WRITE -> recorder.add(Op.WRITE, slope(a), slope(b));
            case ADD ->
                slopes.containsKey(a) && slopes.containsKey(b)
                        ? slope(a).plus(slope(b))
                        : slopes.getOrDefault(a, slope(b));
            case SUBTRACT -> slopes.containsKey(b) ? slope(a).minus(slope(b)) : slope(a);
            case MULTIPLY -> chain(a, b, chain(b, a, zero));
            case FMA -> chain(a, b, chain(b, a, slope(operands.get(2))));
            case DIVIDE -> (slopes.containsKey(b) ? slope(a).minus(node.times(slope(b))) : slope(a)).over(b);
            case SQRT -> slope(a).over(node.times(2));
            case EXP -> slope(a).times(node);
            case LOG -> slope(a).over(a);
            case CHOOSE -> a.ifAbove(b, slope(operands.get(2)), slope(operands.get(3)));
            default -> throw new IllegalStateException(node.op + " has no derivative");
        };
    }

    /** Adds an operand's derivative, times a factor, to a sum. */
    private Real chain(Real operand, Real factor, Real sum) {
        return slopes.containsKey(operand) ? slope(operand).fma(factor, sum) : sum;
    }

    private Real slope(Real node) {
        return slopes.getOrDefault(node, zero);
    }
}

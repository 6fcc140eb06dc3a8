package dev.lockstep.life.kernel.count;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds logic from the two gates of a full adder: the parity and the majority of three values. With a constant for one
 * value, they are exclusive or, and, and or. Equal gates are shared, and gates with a known result are left out.
 *
 * <p>A <em>signal</em> is twice the number of a node, plus 1 if it stands for the node's complement. Node 0 is the constant
 * {@link #FALSE}.
 *
 * @param <T> what the device needs to know to load an input
 */
public final class BitCircuit<T> {
    public static final int FALSE = 0;
    public static final int TRUE = 1;

    /** An input or a gate. A gate's signals are in ascending order, so a constant among them comes first. */
    public sealed interface Node<T> {}

    /** A word that is loaded. */
    public record Input<T>(T source) implements Node<T> {}

    /** The exclusive or of three signals, none of which is a complement. */
    public record Parity<T>(int a, int b, int c) implements Node<T> {}

    /** True where at least two of three signals are. */
    public record Majority<T>(int a, int b, int c) implements Node<T> {}

    private final List<Node<T>> nodes = new ArrayList<>(List.of(new Parity<>(FALSE, FALSE, FALSE)));
    private final Map<Node<T>, Integer> signals = new HashMap<>();

    public static int not(int signal) {
        return signal ^ 1;
    }

    public static boolean isComplement(int signal) {
        return (signal & 1) != 0;
    }

    public static boolean isConstant(int signal) {
        return signal <= TRUE;
    }

    /** The number of a signal's node. */
    public static int number(int signal) {
        return signal >> 1;
    }

    public Node<T> node(int signal) {
        return nodes.get(number(signal));
    }

    public int input(T source) {
        return signalOf(new Input<>(source));
    }

    public int parity(int a, int b, int c) {
        int complement = (a ^ b ^ c) & 1;
        int[] sorted = {a & ~1, b & ~1, c & ~1};
        Arrays.sort(sorted);
        if (sorted[0] == sorted[1] || sorted[1] == sorted[2]) {
            return sorted[0] ^ sorted[1] ^ sorted[2] ^ complement;
        }
        return signalOf(new Parity<>(sorted[0], sorted[1], sorted[2])) ^ complement;
    }

    public int majority(int a, int b, int c) {
        int[] sorted = {a, b, c};
        Arrays.sort(sorted);
        if (sorted[0] == sorted[1] || sorted[1] == sorted[2]) {
            return sorted[1];
        }
        if (sorted[0] == not(sorted[1])) {
            return sorted[2];
        }
        return sorted[1] == not(sorted[2]) ? sorted[0] : signalOf(new Majority<>(sorted[0], sorted[1], sorted[2]));
    }

    public int and(int a, int b) {
        return majority(FALSE, a, b);
    }

    public int or(int a, int b) {
        return majority(TRUE, a, b);
    }

    public int xor(int a, int b) {
        return parity(FALSE, a, b);
    }

    /** Takes {@code ifSet} where the selector is set, and {@code ifClear} elsewhere. */
    public int choose(int selector, int ifSet, int ifClear) {
        if (isConstant(ifSet)) {
            return ifSet == TRUE ? or(selector, ifClear) : and(not(selector), ifClear);
        }
        if (isConstant(ifClear)) {
            return choose(not(selector), ifClear, ifSet);
        }
        return xor(ifClear, and(selector, xor(ifSet, ifClear)));
    }

    /** Returns a signal for each node that the outputs depend on, in an order in which they can be evaluated. */
    public List<Integer> neededFor(int... outputs) {
        boolean[] needed = new boolean[nodes.size()];
        for (int output : outputs) {
            needed[number(output)] = true;
        }
        var list = new ArrayList<Integer>();
        for (int number = nodes.size() - 1; number > 0; number--) {
            if (needed[number]) {
                list.add(2 * number);
                for (int operand : operands(nodes.get(number))) {
                    needed[number(operand)] = true;
                }
            }
        }
        return list.reversed();
    }

    private int[] operands(Node<T> node) {
        return switch (node) {
            case Input<T> _ -> new int[0];
            case Parity<T>(int a, int b, int c) -> new int[] {a, b, c};
            case Majority<T>(int a, int b, int c) -> new int[] {a, b, c};
        };
    }

    private int signalOf(Node<T> node) {
        return signals.computeIfAbsent(node, _ -> {
            nodes.add(node);
            return 2 * (nodes.size() - 1);
        });
    }
}

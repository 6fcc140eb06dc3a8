package dev.lockstep.life.cells;

import static java.math.BigInteger.ONE;

import dev.lockstep.life.Box;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** Combines two trees cell by cell, in time proportional to the number of distinct nodes where both have cells. */
public final class Overlay {
    private enum Operation {
        INSIDE,
        OUTSIDE,
        UNION
    }

    private record Pair(Node base, Node other) {}

    private final Operation operation;
    private final Map<Pair, Node> cache = new HashMap<>();

    private Overlay(Operation operation) {
        this.operation = operation;
    }

    /** Returns the cells of the base at the positions where the mask has a cell. */
    public static Cells selectByMask(Cells base, Cells mask) {
        return new Overlay(Operation.INSIDE).combine(base, mask);
    }

    /** Erases the base wherever the mask has a cell, and adds other cells, which must all lie under the mask. */
    public static Cells replace(Cells base, Cells mask, Cells cells) {
        return union(new Overlay(Operation.OUTSIDE).combine(base, mask), cells);
    }

    /** Returns the cells of two trees that have no position in common. */
    public static Cells union(Cells base, Cells other) {
        return new Overlay(Operation.UNION).combine(base, other);
    }

    /** Returns the cells after a function has been applied to every state but 0. */
    public static Cells mapStates(Cells cells, IntUnaryOperator next) {
        return new Cells(mapStates(cells.root(), next, new HashMap<>()), cells.level(), cells.x(), cells.y());
    }

    private static Node mapStates(Node node, IntUnaryOperator next, Map<Node, Node> cache) {
        Node result = node.isEmpty() ? node : cache.get(node);
        if (result == null) {
            result = node instanceof Leaf leaf
                    ? mapStates(leaf, next)
                    : Branch.of(
                            mapStates(node.quarter(0), next, cache),
                            mapStates(node.quarter(1), next, cache),
                            mapStates(node.quarter(2), next, cache),
                            mapStates(node.quarter(3), next, cache));
            cache.put(node, result);
        }
        return result;
    }

    private static Node mapStates(Leaf leaf, IntUnaryOperator next) {
        if (leaf.planes() == 1 && next.applyAsInt(1) == 1) {
            return leaf;
        }
        long[] words = new long[Byte.SIZE * Leaf.SIDE];
        for (int y = 0; y < Leaf.SIDE; y++) {
            for (long rest = leaf.occupied(y); rest != 0; rest &= rest - 1) {
                int x = Long.numberOfTrailingZeros(rest);
                for (int bits = next.applyAsInt(leaf.state(x, y)); bits != 0; bits &= bits - 1) {
                    words[Integer.numberOfTrailingZeros(bits) * Leaf.SIDE + y] |= 1L << x;
                }
            }
        }
        return Leaf.of(words);
    }

    /** Combines two trees on the base's node boundaries, so that only the other tree has to be realigned. */
    private Cells combine(Cells base, Cells other) {
        Box box = other.summary().box().orElse(null);
        if (box == null || base.root().isEmpty()) {
            return switch (operation) {
                case INSIDE -> Cells.EMPTY;
                case OUTSIDE -> base;
                case UNION -> box == null ? base : other;
            };
        }
        Cells wide = base;
        while (!contains(wide, box)) {
            wide = widened(wide, box.x().compareTo(wide.x()) < 0, box.y().compareTo(wide.y()) < 0);
        }
        Node placed = Realigner.square(other, wide.x(), wide.y(), wide.level());
        return new Cells(combine(wide.root(), placed), wide.level(), wide.x(), wide.y());
    }

    private static boolean contains(Cells cells, Box box) {
        BigInteger side = ONE.shiftLeft(cells.level());
        return box.x().compareTo(cells.x()) >= 0
                && box.y().compareTo(cells.y()) >= 0
                && box.x().add(box.width()).compareTo(cells.x().add(side)) <= 0
                && box.y().add(box.height()).compareTo(cells.y().add(side)) <= 0;
    }

    private static Cells widened(Cells cells, boolean westward, boolean northward) {
        BigInteger side = ONE.shiftLeft(cells.level());
        Node[] quarters = {Node.EMPTY, Node.EMPTY, Node.EMPTY, Node.EMPTY};
        quarters[(northward ? 2 : 0) + (westward ? 1 : 0)] = cells.root();
        return new Cells(
                Branch.of(quarters[0], quarters[1], quarters[2], quarters[3]),
                cells.level() + 1,
                westward ? cells.x().subtract(side) : cells.x(),
                northward ? cells.y().subtract(side) : cells.y());
    }

    private Node combine(Node base, Node other) {
        if (base.isEmpty() || other.isEmpty()) {
            return switch (operation) {
                case INSIDE -> Node.EMPTY;
                case OUTSIDE -> base;
                case UNION -> other.isEmpty() ? base : other;
            };
        }
        var pair = new Pair(base, other);
        Node result = cache.get(pair);
        if (result == null) {
            result = base instanceof Leaf leaf
                    ? combineLeaves(leaf, (Leaf) other)
                    : Branch.of(
                            combine(base.quarter(0), other.quarter(0)),
                            combine(base.quarter(1), other.quarter(1)),
                            combine(base.quarter(2), other.quarter(2)),
                            combine(base.quarter(3), other.quarter(3)));
            cache.put(pair, result);
        }
        return result;
    }

    private Node combineLeaves(Leaf base, Leaf other) {
        long[] words = new long[Math.max(base.planes(), other.planes()) * Leaf.SIDE];
        for (int i = 0; i < words.length; i++) {
            int y = i % Leaf.SIDE;
            long word = base.word(i / Leaf.SIDE, y);
            words[i] = switch (operation) {
                case INSIDE -> word & other.occupied(y);
                case OUTSIDE -> word & ~other.occupied(y);
                case UNION -> word | other.word(i / Leaf.SIDE, y);
            };
        }
        return Leaf.of(words);
    }
}

package dev.lockstep.life.cells;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.lockstep.life.Box;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/** Clips a tree to a box, in time proportional to the number of distinct nodes on the box's edges. */
public final class Clipper {
    /** The range of a node that is kept along one axis, counted from the node's corner. */
    private record Span(BigInteger from, BigInteger to) {
        Span within(BigInteger offset, BigInteger side) {
            return new Span(from.subtract(offset).max(ZERO), to.subtract(offset).min(side));
        }

        boolean isEmpty() {
            return from.compareTo(to) >= 0;
        }

        boolean covers(BigInteger side) {
            return from.signum() == 0 && to.equals(side);
        }
    }

    private record Cut(Node node, Span columns, Span rows) {}

    private final Map<Cut, Node> cache = new HashMap<>();

    private Clipper() {}

    /** Returns the cells that lie in the box. Nodes that are wholly inside it are shared with the original. */
    public static Cells clip(Cells cells, Box box) {
        BigInteger side = ONE.shiftLeft(cells.level());
        Span columns = new Span(box.x(), box.x().add(box.width())).within(cells.x(), side);
        Span rows = new Span(box.y(), box.y().add(box.height())).within(cells.y(), side);
        Node root = new Clipper().clip(cells.root(), cells.level(), columns, rows);
        return new Cells(root, cells.level(), cells.x(), cells.y());
    }

    private Node clip(Node node, int level, Span columns, Span rows) {
        BigInteger side = ONE.shiftLeft(level);
        if (node.isEmpty() || columns.isEmpty() || rows.isEmpty()) {
            return Node.EMPTY;
        }
        if (columns.covers(side) && rows.covers(side)) {
            return node;
        }
        var cut = new Cut(node, columns, rows);
        Node result = cache.get(cut);
        if (result == null) {
            result = node instanceof Leaf leaf ? clipLeaf(leaf, columns, rows) : clipBranch(node, level, columns, rows);
            cache.put(cut, result);
        }
        return result;
    }

    private Node clipBranch(Node node, int level, Span columns, Span rows) {
        BigInteger half = ONE.shiftLeft(level - 1);
        Span west = columns.within(ZERO, half);
        Span east = columns.within(half, half);
        Span north = rows.within(ZERO, half);
        Span south = rows.within(half, half);
        return Branch.of(
                clip(node.quarter(0), level - 1, west, north),
                clip(node.quarter(1), level - 1, east, north),
                clip(node.quarter(2), level - 1, west, south),
                clip(node.quarter(3), level - 1, east, south));
    }

    private static Node clipLeaf(Leaf leaf, Span columns, Span rows) {
        long mask = (-1L << columns.from.intValue()) & (-1L >>> (Leaf.SIDE - columns.to.intValue()));
        long[] words = new long[leaf.planes() * Leaf.SIDE];
        for (int plane = 0; plane < leaf.planes(); plane++) {
            for (int y = rows.from.intValue(); y < rows.to.intValue(); y++) {
                words[plane * Leaf.SIDE + y] = leaf.word(plane, y) & mask;
            }
        }
        return Leaf.of(words);
    }
}

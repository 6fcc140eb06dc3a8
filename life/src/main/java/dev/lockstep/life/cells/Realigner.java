package dev.lockstep.life.cells;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/**
 * Rebuilds a tree with its node boundaries at another offset, and keeps shared subtrees shared.
 *
 * <p>A new node overlaps a 2×2 block of old nodes of its own level, and its offset within that block is the same for
 * all nodes of the level. So the block alone determines the new node, and each distinct block is computed once.
 */
public final class Realigner {
    /**
     * Blocks up to this level are not cached. They are cheap to compute again, and on a dense board they never recur.
     */
    private static final int SMALL_LEVEL = Leaf.LEVEL + 1;

    private record Block(Node nw, Node ne, Node sw, Node se) {
        /** Returns one of the 4×4 quarters of the block's nodes. */
        Node quarter(int column, int row) {
            Node node = row < 2 ? (column < 2 ? nw : ne) : (column < 2 ? sw : se);
            return node.quarter(row % 2 * 2 + column % 2);
        }

        /** Returns the block of the level below whose north-west node is the given quarter. */
        Block inner(int column, int row) {
            return new Block(
                    quarter(column, row),
                    quarter(column + 1, row),
                    quarter(column, row + 1),
                    quarter(column + 1, row + 1));
        }
    }

    private final BigInteger dx;
    private final BigInteger dy;
    private final int alignedLevel;
    private final Map<Block, Node> cache = new HashMap<>();

    private Realigner(BigInteger dx, BigInteger dy) {
        this.dx = dx;
        this.dy = dy;
        alignedLevel = dx.or(dy).signum() == 0 ? Integer.MAX_VALUE : dx.or(dy).getLowestSetBit();
    }

    /**
     * Returns the node with a side of 2^level whose top-left cell is at (x, y). The level must be at least a leaf's.
     */
    public static Node square(Cells cells, BigInteger x, BigInteger y, int level) {
        BigInteger dx = x.subtract(cells.x());
        BigInteger dy = y.subtract(cells.y());
        int top = Math.max(Math.max(level, cells.level()), Math.max(dx.bitLength(), dy.bitLength()));
        Node root = cells.root();
        for (int grown = cells.level(); grown < top; grown++) {
            root = Branch.of(root, Node.EMPTY, Node.EMPTY, Node.EMPTY);
        }
        // A negative offset starts in an empty node before the root. Its two's complement bits then give the way down.
        Node[] nodes = {Node.EMPTY, Node.EMPTY, Node.EMPTY, Node.EMPTY};
        nodes[(dy.signum() < 0 ? 2 : 0) + (dx.signum() < 0 ? 1 : 0)] = root;
        var block = new Block(nodes[0], nodes[1], nodes[2], nodes[3]);
        for (; top > level; top--) {
            block = block.inner(bit(dx, top - 1), bit(dy, top - 1));
        }
        return new Realigner(dx, dy).shift(block, level);
    }

    /**
     * Returns the same cells under the smallest root that is centred on (x, y), which means that its top-left cell is
     * at (x − 2^(level−1), y − 2^(level−1)).
     */
    public static Cells centredOn(Cells cells, BigInteger x, BigInteger y) {
        int level = cells.summary()
                .box()
                .map(box -> Math.max(
                        levelToHold(box.x().subtract(x), box.width()),
                        levelToHold(box.y().subtract(y), box.height())))
                .orElse(Leaf.LEVEL);
        BigInteger half = ONE.shiftLeft(level - 1);
        return new Cells(
                square(cells, x.subtract(half), y.subtract(half), level), level, x.subtract(half), y.subtract(half));
    }

    private static int levelToHold(BigInteger start, BigInteger length) {
        int bits = Math.max(start.bitLength(), start.add(length).subtract(ONE).bitLength());
        return Math.max(Leaf.LEVEL, bits + 1);
    }

    private static int bit(BigInteger value, int index) {
        return value.testBit(index) ? 1 : 0;
    }

    private Node shift(Block block, int level) {
        if (level <= alignedLevel
                || (block.nw.isEmpty() && block.ne.isEmpty() && block.sw.isEmpty() && block.se.isEmpty())) {
            return block.nw;
        }
        if (level == Leaf.LEVEL) {
            return shiftLeaves(block);
        }
        Node result = cache.get(block);
        if (result == null) {
            int column = bit(dx, level - 1);
            int row = bit(dy, level - 1);
            result = Branch.of(
                    shift(block.inner(column, row), level - 1),
                    shift(block.inner(column + 1, row), level - 1),
                    shift(block.inner(column, row + 1), level - 1),
                    shift(block.inner(column + 1, row + 1), level - 1));
            if (level > SMALL_LEVEL) {
                cache.put(block, result);
            }
        }
        return result;
    }

    private Node shiftLeaves(Block block) {
        int right = dx.intValue() & (Leaf.SIDE - 1);
        int down = dy.intValue() & (Leaf.SIDE - 1);
        int planes = Math.max(
                Math.max(Leaf.planes(block.nw), Leaf.planes(block.ne)),
                Math.max(Leaf.planes(block.sw), Leaf.planes(block.se)));
        long[] words = new long[planes * Leaf.SIDE];
        for (int i = 0; i < words.length; i++) {
            int y = i % Leaf.SIDE + down;
            long west = Leaf.word(y < Leaf.SIDE ? block.nw : block.sw, i / Leaf.SIDE, y % Leaf.SIDE);
            long east = Leaf.word(y < Leaf.SIDE ? block.ne : block.se, i / Leaf.SIDE, y % Leaf.SIDE);
            words[i] = right == 0 ? west : west >>> right | east << (Leaf.SIDE - right);
        }
        return Leaf.of(words);
    }
}

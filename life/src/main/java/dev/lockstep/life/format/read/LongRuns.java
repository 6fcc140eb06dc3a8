package dev.lockstep.life.format.read;

import dev.lockstep.life.cells.Branch;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.format.FormatLimits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/**
 * Builds a tree from runs that cross whole leaves, at coordinates that are not negative. Where the same runs cross a
 * node from side to side, its left and right halves are the same object. So a striped or solid area takes memory in
 * proportion to its outline, just as it takes space in its file.
 */
final class LongRuns {
    private static final int RUN_BYTES = 64;
    private static final int BRANCH_BYTES = 48;

    /** The cells of a row from {@code left} up to {@code right}, which are both multiples of a leaf's side. */
    private record Run(long left, long right, long y, int state) {}

    private final LongConsumer onAllocation;
    private final List<Run> runs = new ArrayList<>();

    /** The leaves made so far. A key has one character for each row, which holds that row's state. */
    private final Map<String, Node> leaves = new HashMap<>();

    private long coordinateBits;

    /** Reports each allocation, in bytes, to {@code onAllocation}, which may throw to enforce a limit. */
    LongRuns(LongConsumer onAllocation) {
        this.onAllocation = onAllocation;
    }

    void add(long left, long right, long y, int state) {
        onAllocation.accept(RUN_BYTES);
        runs.add(new Run(left, right, y, state));
        coordinateBits |= (right - 1) | y;
    }

    Cells build() {
        int level = Math.max(Leaf.LEVEL, Long.SIZE - Long.numberOfLeadingZeros(coordinateBits));
        return new Cells(node(runs, 0, 0, level), level, BigInteger.ZERO, BigInteger.ZERO);
    }

    /** Builds the node at (x, y) from the runs that reach into it. */
    private Node node(List<Run> inside, long x, long y, int level) {
        if (inside.isEmpty()) {
            return Node.EMPTY;
        }
        if (level == Leaf.LEVEL) {
            return leaf(inside, y);
        }
        onAllocation.accept(BRANCH_BYTES);
        long half = 1L << (level - 1);
        boolean striped = inside.stream().allMatch(run -> run.left <= x && run.right >= x + 2 * half);
        Node nw = quarter(inside, x, y, level - 1);
        Node sw = quarter(inside, x, y + half, level - 1);
        return Branch.of(
                nw,
                striped ? nw : quarter(inside, x + half, y, level - 1),
                sw,
                striped ? sw : quarter(inside, x + half, y + half, level - 1));
    }

    private Node quarter(List<Run> candidates, long x, long y, int level) {
        long side = 1L << level;
        var inside = new ArrayList<Run>();
        for (Run run : candidates) {
            if (run.y >= y && run.y < y + side && run.left < x + side && run.right > x) {
                inside.add(run);
            }
        }
        return node(inside, x, y, level);
    }

    private Node leaf(List<Run> inside, long top) {
        char[] states = new char[Leaf.SIDE];
        inside.forEach(run -> states[(int) (run.y - top)] = (char) run.state);
        return leaves.computeIfAbsent(new String(states), _ -> {
            long[] words = new long[Byte.SIZE * Leaf.SIDE];
            for (int i = 0; i < words.length; i++) {
                words[i] = -(states[i % Leaf.SIDE] >> (i / Leaf.SIDE) & 1L);
            }
            Leaf leaf = (Leaf) Leaf.of(words);
            onAllocation.accept((long) leaf.planes() * FormatLimits.LEAF_PLANE_BYTES);
            return leaf;
        });
    }
}

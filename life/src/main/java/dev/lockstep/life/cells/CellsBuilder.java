package dev.lockstep.life.cells;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects cells in any order, at coordinates of less than 2^61 either way, straight into the leaves of a tree. */
public final class CellsBuilder {
    private static final long[] NO_WORDS = {};

    /** A node under construction: words at the level of the leaves, quarters above it. */
    private static final class Draft {
        long[] words = NO_WORDS;

        @Nullable
        Draft @Nullable [] quarters;

        Draft quarter(int index) {
            if (quarters == null) {
                quarters = new Draft[4];
            }
            Draft quarter = quarters[index];
            if (quarter == null) {
                quarter = new Draft();
                quarters[index] = quarter;
            }
            return quarter;
        }
    }

    /** The four quadrants around (0, 0) grow separately, outwards. */
    private final Draft root = new Draft();

    private int level = Leaf.LEVEL + 1;
    private long tiles;

    /** How many planes of leaves it holds, at 512 bytes each. */
    public long tiles() {
        return tiles;
    }

    /** Gives a state to a cell that had none. */
    public void set(long x, long y, int state) {
        for (int plane = 0; state >> plane != 0; plane++) {
            if ((state >> plane & 1) != 0) {
                or(x >> Leaf.LEVEL, y, plane, 1L << x);
            }
        }
    }

    /** Sets bits in one plane of the 64 cells that start at (64 · column, y). */
    public void or(long column, long y, int plane, long bits) {
        Draft leaf = leafAt(column << Leaf.LEVEL, y);
        if (leaf.words.length <= plane * Leaf.SIDE) {
            tiles += plane + 1 - leaf.words.length / Leaf.SIDE;
            leaf.words = Arrays.copyOf(leaf.words, (plane + 1) * Leaf.SIDE);
        }
        leaf.words[plane * Leaf.SIDE + (int) (y & (Leaf.SIDE - 1))] |= bits;
    }

    private Draft leafAt(long x, long y) {
        while (((x ^ x >> 63) | (y ^ y >> 63)) >> (level - 1) != 0) {
            grow();
        }
        long half = 1L << (level - 1);
        Draft node = root;
        for (int bit = level - 1; bit >= Leaf.LEVEL; bit--) {
            node = node.quarter((int) (((y + half) >> bit & 1) << 1 | ((x + half) >> bit & 1)));
        }
        return node;
    }

    private void grow() {
        @Nullable Draft[] old = root.quarters;
        root.quarters = null;
        for (int i = 0; old != null && i < 4; i++) {
            if (old[i] != null) {
                @Nullable Draft[] wider = new Draft[4];
                wider[3 - i] = old[i];
                root.quarter(i).quarters = wider;
            }
        }
        level++;
    }

    /** The cells so far, which leaves the builder empty. */
    public Cells build() {
        BigInteger corner = BigInteger.ONE.shiftLeft(level - 1).negate();
        tiles = 0;
        return new Cells(freeze(root), level, corner, corner);
    }

    private static Node freeze(@Nullable Draft draft) {
        if (draft == null) {
            return Node.EMPTY;
        }
        @Nullable Draft[] quarters = draft.quarters;
        // Letting go of each draft as it is frozen keeps the peak near the size of one tree.
        draft.quarters = null;
        return quarters == null
                ? Leaf.of(draft.words)
                : Branch.of(freeze(quarters[0]), freeze(quarters[1]), freeze(quarters[2]), freeze(quarters[3]));
    }
}

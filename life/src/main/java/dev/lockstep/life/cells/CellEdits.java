package dev.lockstep.life.cells;

import dev.lockstep.life.Box;
import java.math.BigInteger;
import java.util.Optional;

/**
 * An edit as a flat list of distinct cells, each with its new state, which may be 0. An engine applies it in place
 * by swapping each state with its own, which leaves the earlier states in the list for an undo.
 */
public final class CellEdits {
    /** The number of longs for each cell: its x, its y and its state. */
    public static final int FIELDS = 3;

    /** A list of this many cells takes 192 MiB. */
    private static final int MAX_CELLS = 1 << 23;

    /** Sizes and offsets are limited to this, so that their sums stay below the engines' limit of 2^61. */
    private static final int MAX_COORDINATE_BITS = 60;

    private final Box box;
    private final Cells mask;
    private final Cells states;

    /** The position of the box's top-left cell in the list that was made last. */
    private long listedX;

    private long listedY;
    private int filled;

    private CellEdits(Box box, Cells mask, Cells states) {
        this.box = box;
        this.mask = mask;
        this.states = states;
    }

    /**
     * Lists the positions where a mask has a cell, each with its state in {@code states}. It returns nothing if there
     * are no such positions, or if they are too many or too far apart.
     */
    public static Optional<CellEdits> of(Cells mask, Cells states) {
        BigInteger size = mask.summary().population();
        return mask.summary()
                .box()
                .filter(box -> size.compareTo(BigInteger.valueOf(MAX_CELLS)) <= 0
                        && box.width().max(box.height()).bitLength() < MAX_COORDINATE_BITS)
                .map(box -> new CellEdits(box, mask, states));
    }

    private void add(long[] fields, long left, long top, Leaf leaf, boolean present) {
        for (int y = 0; y < Leaf.SIDE; y++) {
            for (long rest = leaf.occupied(y); rest != 0; rest &= rest - 1) {
                int x = Long.numberOfTrailingZeros(rest);
                fields[filled++] = left + x;
                fields[filled++] = top + y;
                fields[filled++] = present ? leaf.state(x, y) : 0;
            }
        }
    }

    /**
     * Returns the list with positions counted from (left, top), or nothing if the cells are too far from
     * there.
     */
    public Optional<long[]> relativeTo(BigInteger left, BigInteger top) {
        BigInteger dx = box.x().subtract(left);
        BigInteger dy = box.y().subtract(top);
        if (Math.max(dx.bitLength(), dy.bitLength()) >= MAX_COORDINATE_BITS) {
            return Optional.empty();
        }
        listedX = dx.longValue();
        listedY = dy.longValue();
        filled = 0;
        long[] fields = new long[FIELDS * mask.summary().population().intValue()];
        states.forEachLeaf(box, (x, y, leaf) -> add(fields, listedX + x, listedY + y, leaf, true));
        Overlay.replace(mask, states, Cells.EMPTY)
                .forEachLeaf(box, (x, y, leaf) -> add(fields, listedX + x, listedY + y, leaf, false));
        return Optional.of(fields);
    }

    /** Returns the cells at the list's positions, in the states that an engine left in the last array from {@link #relativeTo}. */
    public Cells withStates(long[] fields) {
        var cells = new CellsBuilder();
        // The cells of one word follow each other in the list, and those in state 1 go to the builder together.
        long word = 0;
        for (int i = 0; i < fields.length; i += FIELDS) {
            long x = fields[i] - listedX;
            long y = fields[i + 1] - listedY;
            int state = (int) fields[i + 2];
            if (state > 1) {
                cells.set(x, y, state);
            }
            word |= (state == 1 ? 1L : 0) << x;
            int next = i + FIELDS;
            boolean endsWord = next == fields.length
                    || fields[next + 1] - listedY != y
                    || ((fields[next] - listedX) ^ x) >> Leaf.LEVEL != 0;
            if (endsWord && word != 0) {
                cells.or(x >> Leaf.LEVEL, y, 0, word);
                word = 0;
            }
        }
        return cells.build().translate(box.x(), box.y());
    }
}

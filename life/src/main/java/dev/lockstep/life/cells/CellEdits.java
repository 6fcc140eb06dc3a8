package dev.lockstep.life.cells;

import dev.lockstep.life.Box;
import java.math.BigInteger;
import java.util.Optional;

/** A few distinct cells, each with a state that may be 0, which an engine can swap with its own. */
public final class CellEdits {
    /** A cell is its x, its y and its state. */
    public static final int FIELDS = 3;

    /** More cells than this are quicker to load as a tree. */
    private static final int MOST_CELLS = 1 << 20;

    /** With engines' own coordinates, a list's must stay below 2^61. */
    private static final int MOST_BITS = 60;

    private final Box box;

    /** Positions count from the corner of the box. */
    private final long[] fields;

    private int filled;

    private CellEdits(Box box, int size) {
        this.box = box;
        fields = new long[FIELDS * size];
    }

    /** The places where a mask has a cell, with their states in other cells, unless they are none, many or far apart. */
    public static Optional<CellEdits> of(Cells mask, Cells states) {
        BigInteger size = mask.summary().population();
        return mask.summary()
                .box()
                .filter(box -> size.compareTo(BigInteger.valueOf(MOST_CELLS)) <= 0
                        && box.width().max(box.height()).bitLength() < MOST_BITS)
                .map(box -> {
                    var list = new CellEdits(box, size.intValue());
                    states.forEachLeaf(box, (x, y, leaf) -> list.add(x, y, leaf, true));
                    Overlay.replace(mask, states, Cells.EMPTY)
                            .forEachLeaf(box, (x, y, leaf) -> list.add(x, y, leaf, false));
                    return list;
                });
    }

    private void add(long left, long top, Leaf leaf, boolean present) {
        for (int y = 0; y < Leaf.SIDE; y++) {
            for (long rest = leaf.occupied(y); rest != 0; rest &= rest - 1) {
                int x = Long.numberOfTrailingZeros(rest);
                fields[filled++] = left + x;
                fields[filled++] = top + y;
                fields[filled++] = present ? leaf.state(x, y) : 0;
            }
        }
    }

    /** The cells with their positions counted from (left, top), or nothing if they are too far from there. */
    public Optional<long[]> from(BigInteger left, BigInteger top) {
        BigInteger dx = box.x().subtract(left);
        BigInteger dy = box.y().subtract(top);
        if (Math.max(dx.bitLength(), dy.bitLength()) >= MOST_BITS) {
            return Optional.empty();
        }
        long[] moved = fields.clone();
        for (int i = 0; i < moved.length; i += FIELDS) {
            moved[i] += dx.longValue();
            moved[i + 1] += dy.longValue();
        }
        return Optional.of(moved);
    }

    /** The same places, with the states of an array that {@link #from} gave. */
    public Cells withStates(long[] swapped) {
        var cells = new CellsBuilder();
        for (int i = 0; i < fields.length; i += FIELDS) {
            cells.set(fields[i], fields[i + 1], (int) swapped[i + 2]);
        }
        return cells.build().translate(box.x(), box.y());
    }
}

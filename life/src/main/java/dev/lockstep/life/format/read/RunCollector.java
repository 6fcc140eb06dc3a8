package dev.lockstep.life.format.read;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Overlay;
import dev.lockstep.life.format.FormatLimits;
import java.util.Locale;

/**
 * Collects runs of cells from a reader into a tree. It packs them into 64-bit words first, and enforces the limits on
 * memory and coordinates.
 */
final class RunCollector {
    /** For a run of this length or more, only the ends are written as words. The middle goes to {@link LongRuns}. */
    private static final int LONG_RUN = 4 * Leaf.SIDE;

    private final TextInput input;
    private final LongRuns longRuns = new LongRuns(this::checkHeap);
    private long longRunCells;
    private long longRunBytes;
    private final CellsBuilder builder = new CellsBuilder();

    // The word being filled. The first plane has a field of its own, because most files use no other.
    private long column;
    private long row;
    private long firstPlane;
    private final long[] higherPlanes = new long[Byte.SIZE];
    private int statesSeen;

    RunCollector(TextInput input) {
        this.input = input;
    }

    /** Sets {@code length} cells from (x, y) rightwards to a state other than 0. */
    void run(long x, long y, long length, int state) throws ContentException {
        if (length < LONG_RUN) {
            draw(x, y, length, state);
        } else {
            longRun(x, y, length, state);
        }
    }

    private void longRun(long x, long y, long length, int state) throws ContentException {
        longRunCells += length;
        if (longRunCells > FormatLimits.MAX_RLE_CELLS) {
            throw input.error(String.format(
                    Locale.ROOT,
                    "the runs have more than %,d live cells; such a pattern needs macrocell",
                    FormatLimits.MAX_RLE_CELLS));
        }
        long left = (x + Leaf.SIDE) & -Leaf.SIDE;
        long right = (x + length) & -Leaf.SIDE;
        draw(x, y, left - x, state);
        longRuns.add(left, right, y, state);
        draw(right, y, x + length - right, state);
    }

    Cells build() throws ContentException {
        flush();
        Cells middles = longRuns.build();
        return Overlay.union(builder.build(), middles);
    }

    private void draw(long x, long y, long length, int state) throws ContentException {
        for (long at = x, end = x + length; at < end; ) {
            if (at >> Leaf.LEVEL != column || y != row) {
                flush();
                column = at >> Leaf.LEVEL;
                row = y;
            }
            long count = Math.min(end - at, Leaf.SIDE - (at & (Leaf.SIDE - 1)));
            long bits = (-1L >>> (Leaf.SIDE - count)) << at;
            if (state == 1) {
                firstPlane |= bits;
            } else {
                paint(bits, state);
            }
            at += count;
        }
    }

    private void paint(long bits, int state) {
        statesSeen |= state;
        firstPlane |= bits & -(state & 1);
        for (int plane = 1; state >> plane != 0; plane++) {
            higherPlanes[plane] |= bits & -(state >> plane & 1);
        }
    }

    private void flush() throws ContentException {
        if (Math.abs(column) > (FormatLimits.MAX_COORDINATE >> Leaf.LEVEL)
                || Math.abs(row) > FormatLimits.MAX_COORDINATE) {
            throw input.error("a cell lies more than 10^18 from the origin");
        }
        // The highest plane goes first, so that the leaf's words are allocated once.
        for (int plane = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(statesSeen); plane > 0; plane--) {
            if (higherPlanes[plane] != 0) {
                builder.or(column, row, plane, higherPlanes[plane]);
                higherPlanes[plane] = 0;
            }
        }
        if (firstPlane != 0) {
            builder.or(column, row, 0, firstPlane);
            firstPlane = 0;
        }
        statesSeen = 0;
        checkHeap(0);
    }

    private void checkHeap(long bytes) {
        longRunBytes += bytes;
        HeapCheck.require(builder.leafPlanes() * FormatLimits.LEAF_PLANE_BYTES + longRunBytes, input);
    }
}

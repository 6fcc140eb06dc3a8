package dev.lockstep.life.format.read;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.format.Limits;
import java.util.ArrayList;
import java.util.List;

/** Takes runs of cells from a reader, and passes them to the tree a word at a time, within the limits on memory. */
final class Canvas {
    /** Enough for a solid 65,536² board, whose RLE is tiny. Beyond that, each tile must be paid for by a byte. */
    private static final long FREE_TILES = 1_100_000;

    /** Runs this long wait until all are known, so that a file of absurd ones is refused before any is drawn. */
    private static final int LONG_RUN = 1 << 12;

    private record Run(long x, long y, long length, int state) {}

    private final TextInput input;
    private final List<Run> longRuns = new ArrayList<>();
    private long longRunWords;
    private final CellsBuilder builder = new CellsBuilder();

    // The word being filled. The first plane has a field of its own, because most files use no other.
    private long column;
    private long row;
    private long firstPlane;
    private final long[] higherPlanes = new long[Byte.SIZE];
    private int statesSeen;

    Canvas(TextInput input) {
        this.input = input;
    }

    /** Gives a state other than 0 to cells from (x, y) rightwards. */
    void run(long x, long y, long length, int state) throws ContentException {
        if (length < LONG_RUN) {
            draw(x, y, length, state);
            return;
        }
        longRuns.add(new Run(x, y, length, state));
        longRunWords += length / Long.SIZE;
        if (longRunWords > FREE_TILES * Leaf.SIDE + input.bytesRead()) {
            throw tooMuch();
        }
    }

    Cells build() throws ContentException {
        for (Run run : longRuns) {
            draw(run.x, run.y, run.length, run.state);
        }
        flush();
        return builder.build();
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
        if (Math.abs(column) > (Limits.MAX_COORDINATE >> Leaf.LEVEL) || Math.abs(row) > Limits.MAX_COORDINATE) {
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
        if (builder.tiles() > FREE_TILES + input.bytesRead()) {
            throw tooMuch();
        }
        Heap.require(builder.tiles() * Heap.TILE_BYTES, input);
    }

    private ContentException tooMuch() {
        return input.error("the runs cover too much space for a file of this size; such a pattern needs macrocell");
    }
}

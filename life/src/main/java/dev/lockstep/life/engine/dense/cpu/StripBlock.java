package dev.lockstep.life.engine.dense.cpu;

import static dev.lockstep.life.kernel.x86.StripFunctions.STRIPS;

import dev.lockstep.life.engine.UnfoldedGrid;
import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.engine.dense.cpu.CacheBlock.Area;
import dev.lockstep.life.kernel.cpu.ColumnKernel;
import dev.lockstep.life.kernel.cpu.DenseKernels;
import dev.lockstep.life.kernel.x86.StripFunctions;
import dev.lockstep.life.rule.Transition;

/**
 * Does the work of a {@link CacheBlock} with machine code, in the layout of {@link StripFunctions}.
 *
 * <p>The copy has a halo of one row for each generation above and below, and of one word on either side. A block of whole
 * rows whose ends are dead or joined to each other has no side words. Instead, the column past each end is set before each
 * generation.
 */
final class StripBlock implements BlockStepper {
    /** The rows move up and down by two, and have one more row on either side. */
    private static final int SPARE_ROWS = 4;

    private static final int FIRST_WORD = StripFunctions.RESERVED_WORDS + ColumnKernel.MAX_LANES;

    private final DenseKernels kernels;
    private final UnfoldedGrid unfolded;
    private final int planes;
    private final int phases;
    private final int pitch;
    private final int rowWords;
    private final long[] words;

    /** The words of halo on each side. */
    private final int side;

    /** The index of the first word of the first row, and the rows in each strip. */
    private int origin;

    private int stripRows;

    StripBlock(DenseKernels kernels, UnfoldedGrid unfolded, Transition transition, CacheBlocking blocking) {
        this.kernels = kernels;
        this.unfolded = unfolded;
        planes = transition.planes();
        phases = transition.phases();
        pitch = CacheBlock.pitch(planes);
        rowWords = STRIPS * planes * pitch;
        side = blocking.hasWholeRows(unfolded) ? 0 : 1;
        int rows = Math.ceilDiv(blocking.rows() + 2 * blocking.halo(), STRIPS) + SPARE_ROWS;
        words = new long[FIRST_WORD + ColumnKernel.MAX_LANES + rows * rowWords];
    }

    @Override
    public void advance(UnfoldedBoard from, BitRows to, Area area, int phase) {
        StripFunctions functions = kernels.machineCode().orElseThrow();
        int reach = from.reach();
        int width = area.words() + 2 * side;
        stripRows = Math.ceilDiv(area.rows() + 2 * reach, STRIPS);
        origin = FIRST_WORD + functions.firstAligned(words) + (SPARE_ROWS - 1) * rowWords;
        for (int row = 0; row < area.rows() + 2 * reach; row++) {
            for (int plane = 0; plane < planes; plane++) {
                from.read(area.top() - reach + row, plane, area.firstWord() - side, width, words, plainRow(row, plane));
            }
        }
        functions.transpose(words, origin, stripRows, width);
        for (int generation = 0; generation < reach; generation++) {
            if (unfolded.hasDeadEdges()) {
                clearRow(reach - area.top() - 1, width);
                clearRow(reach - area.top() + unfolded.height(), width);
            }
            functions.joinStrips(words, origin, stripRows, width);
            setColumnsPastTheEnds(area);
            boolean moveUp = generation % 2 == 0;
            functions.step(words, origin, stripRows, width, (phase + generation) % phases, moveUp);
            origin += (moveUp ? -2 : 2) * rowWords;
        }
        functions.transpose(words, origin, stripRows, width);
        boolean last = area.firstWord() + area.words() == BitRows.words(unfolded.width());
        for (int row = 0; row < area.rows(); row++) {
            for (int plane = 0; plane < planes; plane++) {
                int first = plainRow(reach + row, plane) + side;
                words[first + area.words() - 1] &= last ? to.lastWordMask() : -1;
                to.write(area.top() + row, plane, area.firstWord(), words, first, area.words());
            }
        }
    }

    /** Where a row of the block lies while the lines are not transposed. */
    private int plainRow(int row, int plane) {
        return origin + row % stripRows * rowWords + (row / stripRows * planes + plane) * pitch;
    }

    /** Clears a row of cells, if the block has it. */
    private void clearRow(int row, int width) {
        if (row < 0 || row >= STRIPS * stripRows) {
            return;
        }
        long others = ~(0x0101010101010101L << (row / stripRows));
        for (int line = 0; line < STRIPS * planes; line++) {
            int first = origin + row % stripRows * rowWords + line * pitch;
            for (int i = first; i < first + width; i++) {
                words[i] &= others;
            }
        }
    }

    /** Sets the column before the board's first and the one after its last, unless the halo holds them. */
    private void setColumnsPastTheEnds(Area area) {
        if (side > 0 && !unfolded.hasDeadEdges()) {
            return;
        }
        long joined = unfolded.hasDeadEdges() ? 0 : 0xFF;
        int first = side * Long.SIZE;
        long end = first + unfolded.width() - (long) area.firstWord() * Long.SIZE;
        if (area.firstWord() == 0) {
            copyColumn(joined == 0 ? first : (int) end - 1, first - 1, joined);
        }
        if (end < (area.words() + 2L * side) * Long.SIZE + 1 - side) {
            copyColumn(first, (int) end, joined);
        }
    }

    /** Copies a column of the block, which is one byte in each row, through a mask. */
    private void copyColumn(int from, int to, long mask) {
        // Shifting a long uses only the low six bits of its distance.
        int fromShift = from & -Byte.SIZE;
        int toShift = to & -Byte.SIZE;
        for (int plane = 0; plane < planes; plane++) {
            int source = wordOfColumn(from, plane);
            int target = wordOfColumn(to, plane);
            for (int at = -rowWords; at <= stripRows * rowWords; at += rowWords) {
                long cells = words[source + at] >>> fromShift & mask;
                words[target + at] = (words[target + at] & ~(0xFFL << toShift)) | cells << toShift;
            }
        }
    }

    private int wordOfColumn(int column, int plane) {
        return origin + (Math.floorMod(column, STRIPS) * planes + plane) * pitch + Math.floorDiv(column, Long.SIZE);
    }
}

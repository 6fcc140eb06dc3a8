package dev.lockstep.life.format.write;

import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.RowWalker;
import dev.lockstep.life.format.FormatLimits;
import java.io.IOException;

/**
 * Encodes rows of cells as the body of an RLE file. It finds runs a word at a time, from the places where bits change.
 */
final class RunEncoder implements RowWalker.Visitor {
    private static final int LINE_LENGTH = 70;
    private static final int LETTERS = 24;

    private final TextBuffer out;
    private final boolean twoStates;

    /** The output line so far, with room for the item that overflows it. */
    private final byte[] line = new byte[LINE_LENGTH + 16];

    private int length;
    private long row;

    /** The start and the state of the run that has not ended yet. */
    private long runStart;

    private int runState;

    /** The x just after the last word that was visited. */
    private long reached;

    RunEncoder(TextBuffer out, int states) {
        this.out = out;
        twoStates = states == 2;
    }

    @Override
    public void visit(long x, long y, Leaf leaf, int leafRow) throws IOException {
        if (y != row || x != reached) {
            endLiveRun();
        }
        if (y != row) {
            item(y - row, 0, '$');
            row = y;
            runStart = 0;
        }
        long changes = runState >> leaf.planes() == 0 ? 0 : 1;
        for (int plane = 0; plane < leaf.planes(); plane++) {
            long word = leaf.word(plane, leafRow);
            changes |= word ^ (word << 1 | (runState >> plane & 1));
        }
        for (; changes != 0; changes &= changes - 1) {
            int bit = Long.numberOfTrailingZeros(changes);
            run(x + bit - runStart, runState);
            runStart = x + bit;
            runState = twoStates ? runState ^ 1 : leaf.state(bit, leafRow);
        }
        reached = x + Leaf.SIDE;
    }

    void finish() throws IOException {
        endLiveRun();
        item(1, 0, '!');
        out.put(line, length);
        out.put('\n');
    }

    private void endLiveRun() throws IOException {
        if (runState != 0) {
            run(reached - runStart, runState);
            runStart = reached;
            runState = 0;
        }
    }

    private void run(long count, int state) throws IOException {
        long rest = count;
        for (; rest > FormatLimits.MAX_LIVE_RUN && state != 0; rest -= FormatLimits.MAX_LIVE_RUN) {
            run(FormatLimits.MAX_LIVE_RUN, state);
        }
        if (rest == 0) {
            return;
        }
        if (twoStates) {
            item(rest, 0, 'b' + state * ('o' - 'b'));
        } else if (state == 0) {
            item(rest, 0, '.');
        } else {
            item(rest, state > LETTERS ? 'o' + (state - 1) / LETTERS : 0, 'A' + (state - 1) % LETTERS);
        }
    }

    private void item(long count, int prefix, int symbol) throws IOException {
        int start = length;
        int end = start;
        if (count < 10) {
            // A count of 1 is dropped by overwriting it, because in a soup a branch on the count would be
            // unpredictable.
            line[end] = (byte) ('0' + count);
            end += (int) ((1 - count) >>> 63);
        } else {
            end += TextBuffer.digits(count);
            TextBuffer.writeDigits(count, line, end);
        }
        if (prefix != 0) {
            line[end++] = (byte) prefix;
        }
        line[end++] = (byte) symbol;
        if (end > LINE_LENGTH) {
            out.put(line, start);
            out.put('\n');
            end -= start;
            System.arraycopy(line, start, line, 0, end);
        }
        length = end;
    }
}

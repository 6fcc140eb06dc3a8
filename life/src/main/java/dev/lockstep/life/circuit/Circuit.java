package dev.lockstep.life.circuit;

import dev.lockstep.life.rule.NeighbourhoodTable;

/**
 * The logic gates that compute one generation of a rule, in two stages so that neighbouring cells share work.
 *
 * <p>The 3×3 square is seen as three parallel lines of three cells. The netlist {@code line} reads the bit planes of a
 * line's first, middle and last cell, and gives a few <em>signals</em>, such as the bits of the line's sum. An engine
 * runs it once for each line, and uses the result for three cells. The netlist {@code cell} reads the signals of the
 * line before, of the cell's own line and of the line after, and gives the bit planes of the next state.
 */
public record Circuit(Netlist line, Netlist cell) {
    public static final int BEFORE = 0;
    public static final int OWN = 1;
    public static final int AFTER = 2;

    /** Which way the lines run. The first cell, and the line before, are those to the left or above. */
    public enum Lines {
        ROWS,
        COLUMNS;

        /** Returns {@link NeighbourhoodTable}'s bit for the cell at these offsets along the lines and across them. */
        int bit(int along, int across) {
            return this == ROWS ? NeighbourhoodTable.bit(along, across) : NeighbourhoodTable.bit(across, along);
        }
    }

    public int planes() {
        return cell.outputs().size();
    }

    public int signals() {
        return line.outputs().size();
    }

    /** Returns whether {@code cell} reads a signal of the line {@link #BEFORE}, {@link #OWN} or {@link #AFTER}. */
    public boolean reads(int whichLine, int signal) {
        return cell.reads(whichLine * signals() + signal);
    }

    /** Encodes the circuit as two lines of numbers, for the disk cache. */
    public String encode() {
        return line.encode() + "\n" + cell.encode();
    }

    static Circuit decode(String text) {
        String[] steps = text.split("\n", -1);
        return new Circuit(Netlist.decode(steps[0]), Netlist.decode(steps[1]));
    }

    /** Returns how many gates it takes to step one word of cells. */
    public int gates() {
        return line.gates().size() + cell.gates().size();
    }
}

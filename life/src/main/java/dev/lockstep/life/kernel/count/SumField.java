package dev.lockstep.life.kernel.count;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A number for each cell, which is a weighted sum of numbers of earlier fields nearby. It is one step of a {@link SumPlan}.
 *
 * @param planes the bits that it is stored in
 * @param signed whether it is in two's complement
 */
public record SumField(List<Term> terms, Carry carry, int planes, boolean signed) {
    /** A multiple of the number that an earlier field has at an offset from the cell. */
    public record Term(int field, int dx, int dy, int weight) {}

    /** Which of the field's own numbers in the row above is added too. That makes it a running sum. */
    public enum Carry {
        NONE(0),
        FROM_ABOVE(0),
        FROM_ABOVE_LEFT(-1),
        FROM_ABOVE_RIGHT(1);

        private final int dx;

        Carry(int dx) {
            this.dx = dx;
        }

        /** The offset of that number along the row. */
        public int dx() {
            return dx;
        }
    }

    public SumField {
        terms = List.copyOf(terms);
    }

    /** A field whose numbers lie from {@code min}, which is at most 0, to {@code max}. */
    static SumField holding(List<Term> terms, Carry carry, long min, long max) {
        return min < 0
                ? new SumField(terms, carry, signedPlanes(min, max), true)
                : new SumField(terms, carry, CellLogic.planesFor(max), false);
    }

    /** The planes for numbers from {@code min} to {@code max} in two's complement. */
    public static int signedPlanes(long min, long max) {
        return CellLogic.planesFor(Math.max(max, -min - 1)) + 1;
    }

    public boolean isRunning() {
        return carry != Carry.NONE;
    }

    /** The same sum with weights that are powers of two, sorted so that terms of one field and weight are together. */
    public List<Term> binaryTerms() {
        var binary = new ArrayList<Term>();
        for (Term term : terms) {
            for (int rest = Math.abs(term.weight); rest != 0; rest &= rest - 1) {
                int weight = Integer.signum(term.weight) * Integer.lowestOneBit(rest);
                binary.add(new Term(term.field, term.dx, term.dy, weight));
            }
        }
        binary.sort(Comparator.comparingInt(Term::field).thenComparingInt(Term::weight));
        return binary;
    }
}

package dev.lockstep.life.kernel.count;

import java.util.List;

/**
 * A way to compute each cell's sum over a neighbourhood, as a list of fields. Field {@link #CELLS} holds the weights of
 * the cells' states, and has no terms. The last field holds the sums.
 *
 * <p>A device computes the fields of a <em>window</em>, which is a rectangle with a halo of the rule's range. It treats the
 * window's rows as one long line, so an offset that leaves a row enters the next. It also treats all that comes before the
 * window as empty, and starts {@link #leadRows} above the first row that it wants, where every field is still 0. Then each
 * running sum is exact along the whole line, and no code looks at an edge. Only the sums in the halo are of no use.
 *
 * <p>A term of field {@link #CELLS} may be up to 2 cells beyond the range. A term of any other field is in the cell's own
 * row, and not to its right.
 */
public record SumPlan(List<SumField> fields, int range) {
    public static final int CELLS = 0;

    public SumPlan {
        fields = List.copyOf(fields);
    }

    public SumField last() {
        return fields.getLast();
    }

    /** How many rows are computed above the first one that is wanted. */
    public int leadRows() {
        return last().isRunning() ? 2 * range + 1 : 0;
    }

    /** The number of bits that are added for each cell, which is about the number of full adders. */
    public int bitsAdded() {
        int bits = 0;
        for (SumField field : fields) {
            bits += field.isRunning() ? field.planes() : 0;
            for (SumField.Term term : field.terms()) {
                bits += fields.get(term.field()).planes() * Integer.bitCount(Math.abs(term.weight()));
            }
        }
        return bits;
    }

    /** The planes of the fields between the first and the last, which have to be stored. */
    public int storedPlanes() {
        return fields.subList(1, fields.size() - 1).stream()
                .mapToInt(SumField::planes)
                .sum();
    }
}

package dev.lockstep.life.analysis;

import dev.lockstep.life.rule.NeighbourhoodTable;
import dev.lockstep.life.rule.Symmetry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/**
 * Writes the canonical apgcode of a still life, oscillator or spaceship. {@code format.Apgcode} describes and reads the
 * code.
 */
final class ApgcodeWriter {
    private static final int STRIP = 5;
    private static final int MAX_GAP = 39;
    private static final Comparator<String> SHORTEST_FIRST =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    /** An apgcode, and the cells in the phase and orientation that it encodes. */
    record Name(String apgcode, CellSet shape) {}

    /** The rotations and reflections that the rule is symmetric under. Only those give the same object. */
    private final List<Symmetry> orientations = new ArrayList<>();

    ApgcodeWriter(NeighbourhoodTable table) {
        for (int x : new int[] {1, -1}) {
            for (int y : new int[] {1, -1}) {
                orientations.add(new Symmetry(x, 0, 0, y));
                orientations.add(new Symmetry(0, x, y, 0));
            }
        }
        orientations.removeIf(symmetry -> !table.has(symmetry));
    }

    /**
     * Names a closed orbit with no preperiod. The canonical code is the shortest over all phases and orientations, and
     * of those the first in ASCII order.
     */
    Name of(Orbit orbit) {
        CellSet best = orbit.phase(0).atOrigin();
        String bestCode = encode(best);
        for (int t = 0; t < orbit.period(); t++) {
            for (Symmetry orientation : orientations) {
                CellSet shape = orbit.phase(t).turned(orientation).atOrigin();
                String code = encode(shape);
                if (SHORTEST_FIRST.compare(code, bestCode) < 0) {
                    best = shape;
                    bestCode = code;
                }
            }
        }
        String prefix =
                orbit.moves() ? "xq" + orbit.period() : orbit.period() > 1 ? "xp" + orbit.period() : "xs" + best.size();
        return new Name(prefix + "_" + bestCode, best);
    }

    /**
     * Encodes a shape at the origin in the extended Wechsler format: strips of five rows, with a character for each
     * column.
     */
    private static String encode(CellSet shape) {
        var code = new StringBuilder();
        int next = 0;
        for (int top = 0; next < shape.size(); top += STRIP) {
            var columns = new TreeMap<Integer, Integer>();
            for (; next < shape.size() && CellSet.y(shape.at(next)) < top + STRIP; next++) {
                columns.merge(CellSet.x(shape.at(next)), 1 << (CellSet.y(shape.at(next)) - top), Integer::sum);
            }
            code.append(top == 0 ? "" : "z");
            int written = 0;
            for (var column : columns.entrySet()) {
                appendGap(code, column.getKey() - written);
                code.append(Character.forDigit(column.getValue(), Character.MAX_RADIX));
                written = column.getKey() + 1;
            }
        }
        return code.toString();
    }

    private static void appendGap(StringBuilder code, int columns) {
        code.repeat("yz", columns / MAX_GAP);
        int rest = columns % MAX_GAP;
        switch (rest) {
            case 0 -> {}
            case 1 -> code.append('0');
            case 2 -> code.append('w');
            case 3 -> code.append('x');
            default -> code.append('y').append(Character.forDigit(rest - 4, Character.MAX_RADIX));
        }
    }
}

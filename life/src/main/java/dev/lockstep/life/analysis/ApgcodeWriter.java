package dev.lockstep.life.analysis;

import dev.lockstep.life.format.Apgcode;
import java.util.Comparator;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Writes the canonical apgcode of a still life, oscillator or spaceship. {@code format.Apgcode} describes and reads the
 * code.
 */
final class ApgcodeWriter {
    private static final int STRIP = 5;
    private static final int MAX_GAP = 39;

    /** Catagolue encodes only the phases whose box, with a border of one cell, has at most this area. */
    private static final int MAX_AREA = 40_000;

    /** Catagolue's longest code, without its prefix. */
    private static final int MAX_LENGTH = 1280;

    private static final Comparator<String> SHORTEST_FIRST =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    /** An apgcode, and the cells in the phase and orientation that it encodes. */
    record Name(String apgcode, CellSet shape) {}

    private final SumRule rule;
    private final boolean limitsSize;

    /** Makes a writer. If it limits the size, an object that Catagolue finds too large gets a name without cells. */
    ApgcodeWriter(SumRule rule, boolean limitsSize) {
        this.rule = rule;
        this.limitsSize = limitsSize;
    }

    /**
     * Names a closed orbit with no preperiod. The canonical code is the shortest over all phases and over the orientations
     * that the rule is symmetric under, and of those the first in ASCII order.
     */
    Name of(Orbit orbit) {
        CellSet best = orbit.phase(0).atOrigin();
        String bestCode = null;
        for (int t = 0; t < orbit.period(); t++) {
            for (int i = 0; i < rule.symmetries().size() && fits(orbit.phase(t)); i++) {
                CellSet shape = orbit.phase(t).turned(rule.symmetries().get(i)).atOrigin();
                String code = encode(shape);
                if (bestCode == null || SHORTEST_FIRST.compare(code, bestCode) < 0) {
                    best = shape;
                    bestCode = code;
                }
            }
        }
        String kind =
                orbit.moves() ? "q" + orbit.period() : orbit.period() > 1 ? "p" + orbit.period() : "s" + best.size();
        boolean oversized = bestCode == null || (limitsSize && bestCode.length() > MAX_LENGTH);
        return new Name(oversized ? "ov_" + kind : "x" + kind + "_" + bestCode, best);
    }

    private boolean fits(CellSet phase) {
        return !limitsSize || (phase.right() - phase.left() + 3L) * (phase.bottom() - phase.top() + 3L) <= MAX_AREA;
    }

    /** Encodes a shape at the origin, with a layer for each bit up to the highest that its states use. */
    private String encode(CellSet shape) {
        int[] layers = new int[shape.size()];
        int used = 1;
        for (int i = 0; i < layers.length; i++) {
            layers[i] = Apgcode.layersOf(shape.state(i), rule.transition().states());
            used |= layers[i];
        }
        var code = new StringBuilder();
        for (int layer = 0; used >> layer != 0; layer++) {
            code.append(layer == 0 ? "" : "_").append(encodeLayer(shape, layers, layer));
        }
        return code.toString();
    }

    /** Writes one layer in the extended Wechsler format: strips of five rows, with a character for each column. */
    private static String encodeLayer(CellSet shape, int[] layers, int layer) {
        var code = new StringBuilder();
        int next = 0;
        int written = 0;
        for (int strip = 0; next < shape.size(); strip++) {
            var columns = new TreeMap<Integer, Integer>();
            for (; next < shape.size() && shape.y(next) < STRIP * (strip + 1); next++) {
                if ((layers[next] >> layer & 1) != 0) {
                    columns.merge(shape.x(next), 1 << (shape.y(next) - STRIP * strip), Integer::sum);
                }
            }
            if (!columns.isEmpty()) {
                code.repeat('z', strip - written);
                written = strip;
                appendColumns(code, columns);
            }
        }
        return code.isEmpty() ? "0" : code.toString();
    }

    private static void appendColumns(StringBuilder code, SortedMap<Integer, Integer> columns) {
        int written = 0;
        for (var column : columns.entrySet()) {
            appendGap(code, column.getKey() - written);
            code.append(Character.forDigit(column.getValue(), Character.MAX_RADIX));
            written = column.getKey() + 1;
        }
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

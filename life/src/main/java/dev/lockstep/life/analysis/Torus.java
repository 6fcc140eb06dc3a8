package dev.lockstep.life.analysis;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.rule.Topology;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** On a torus every place is alike, so a pattern can be moved away from the seams, where its box shows how it moves. */
final class Torus {
    private record Cell(long x, long y, int state) {}

    private Torus() {}

    /** Whether the grid is a torus or a tube whose edges are not shifted. */
    static boolean isPlain(Topology grid) {
        return grid.kind() == Topology.Kind.TORUS && grid.shiftX() == 0 && grid.shiftY() == 0;
    }

    /** Whether no cell is in the first or the last column or row, from where it could cross a seam. */
    static boolean isClearOfSeams(Summary cells, Topology grid) {
        return cells.box().stream()
                .allMatch(box ->
                        isClear(box.x(), box.width(), grid.width()) && isClear(box.y(), box.height(), grid.height()));
    }

    private static boolean isClear(BigInteger first, BigInteger length, int side) {
        return side == 0
                || (first.longValue() > -(side / 2) && first.add(length).longValue() < side - side / 2);
    }

    /** The cells, rolled so that the widest empty band in each direction is centred on the seam. */
    static Cells centred(Cells cells, Topology grid) {
        var live = new ArrayList<Cell>();
        cells.summary()
                .box()
                .ifPresent(box -> cells.forEachLeaf(box, (left, top, leaf) -> {
                    for (int y = 0; y < Leaf.SIDE; y++) {
                        for (long rest = leaf.occupied(y); rest != 0; rest &= rest - 1) {
                            int x = Long.numberOfTrailingZeros(rest);
                            live.add(new Cell(
                                    box.x().longValue() + left + x, box.y().longValue() + top + y, leaf.state(x, y)));
                        }
                    }
                }));
        LongUnaryOperator across = roll(live.stream().mapToLong(Cell::x), grid.width());
        LongUnaryOperator down = roll(live.stream().mapToLong(Cell::y), grid.height());
        var builder = new CellsBuilder();
        live.forEach(cell -> builder.set(across.applyAsLong(cell.x), down.applyAsLong(cell.y), cell.state));
        return builder.build();
    }

    private static LongUnaryOperator roll(LongStream places, int side) {
        long[] sorted = places.sorted().toArray();
        long widest = 0;
        long middle = 0;
        for (int i = 0; side > 0 && i < sorted.length; i++) {
            long gap = (i + 1 < sorted.length ? sorted[i + 1] : sorted[0] + side) - sorted[i];
            if (gap > widest) {
                widest = gap;
                middle = sorted[i] + (gap + 1) / 2;
            }
        }
        long first = middle;
        return place -> side == 0 ? place : (long) Math.floorMod(place - first, side) - side / 2;
    }
}

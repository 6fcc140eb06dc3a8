package dev.lockstep.life.analysis;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.rule.Topology;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Translates cells on a torus or a tube, whose joined edges may be shifted. Every place on such a grid is alike, so a
 * pattern evolves the same wherever it is moved.
 *
 * @param triangular whether cells are triangles, so that only moves with an even dx + dy are allowed
 */
record TorusShift(Topology grid, boolean triangular) {
    private static final BigInteger MAX_CELLS = BigInteger.ONE.shiftLeft(22);

    /** Coordinates of this many bits can be added within a long. */
    private static final int MAX_BITS = 60;

    private record Cell(long x, long y, int state) {}

    /**
     * Returns an instance if the grid is a torus or a tube, and the cells are few and near enough to be moved one by
     * one.
     */
    static Optional<TorusShift> holding(Cells cells, Topology grid, boolean triangular) {
        Summary summary = cells.summary();
        boolean near = summary.box().stream()
                .flatMap(box -> Stream.of(box.x(), box.y(), box.width(), box.height()))
                .allMatch(length -> length.bitLength() < MAX_BITS);
        return looksTheSameEverywhere(grid, triangular)
                        && near
                        && summary.population().compareTo(MAX_CELLS) <= 0
                ? Optional.of(new TorusShift(grid, triangular))
                : Optional.empty();
    }

    /** Whether the grid is a torus or a tube. If it has triangles, they must point up and down in turn across each seam too. */
    static boolean looksTheSameEverywhere(Topology grid, boolean triangular) {
        boolean seamsKeepParity =
                ((grid.width() + grid.shiftY()) & 1) == 0 && ((grid.height() + grid.shiftX()) & 1) == 0;
        return grid.kind() == Topology.Kind.TORUS && (!triangular || seamsKeepParity);
    }

    Cells moved(Cells cells, long dx, long dy) {
        return tree(moved(list(cells), dx, dy));
    }

    /** Moves the cells away from the seams, so that the widest empty band in each direction is centred on a seam. */
    Cells centred(Cells cells) {
        // Crossing a shifted seam moves a cell along it too, so that direction is rolled first.
        List<Cell> live = list(cells);
        return tree(grid.shiftX() == 0 ? centredDown(centredAcross(live)) : centredAcross(centredDown(live)));
    }

    private List<Cell> centredAcross(List<Cell> cells) {
        return moved(cells, roll(cells, Cell::x, grid.width()), 0);
    }

    private List<Cell> centredDown(List<Cell> cells) {
        return moved(cells, 0, roll(cells, Cell::y, grid.height()));
    }

    private long roll(List<Cell> cells, ToLongFunction<Cell> coordinate, int side) {
        long[] sorted = cells.stream().mapToLong(coordinate).sorted().toArray();
        long widest = 0;
        long middle = 0;
        for (int i = 0; side > 0 && i < sorted.length; i++) {
            long gap = (i + 1 < sorted.length ? sorted[i + 1] : sorted[0] + side) - sorted[i];
            if (gap > widest) {
                widest = gap;
                middle = sorted[i] + (gap + 1) / 2;
            }
        }
        long distance = -(side / 2) - middle;
        return triangular ? distance & ~1 : distance;
    }

    /**
     * Finds the shortest displacement, of at most {@code range} cells in a generation, that takes cells to the
     * different ones of a period later. There is none if the opposite displacement does so too, since such a pattern
     * only oscillates.
     */
    Optional<PatternRepeat> move(Cells earlier, Cells later, long period, int range) {
        if (!earlier.summary().population().equals(later.summary().population())) {
            return Optional.empty();
        }
        List<Cell> to = list(later);
        Set<Cell> targets = new HashSet<>(to);
        // Try the cells that have changed first, because they rule out a wrong displacement soonest.
        List<Cell> from = list(earlier);
        from.sort(Comparator.comparing(targets::contains));
        Cell anchor = from.getFirst();
        return to.stream()
                .map(cell -> wrapped(cell.x - anchor.x, cell.y - anchor.y, 0))
                .filter(step -> new PatternRepeat(period, step.x, step.y).isWithinLightSpeed(range))
                .filter(step -> !triangular || new PatternRepeat(period, step.x, step.y).keepsParity())
                .sorted(Comparator.comparingLong((Cell step) -> step.x * step.x + step.y * step.y)
                        .thenComparingLong(Cell::y)
                        .thenComparingLong(Cell::x))
                .filter(step -> mapsOnto(from, step.x, step.y, targets))
                .findFirst()
                .filter(step -> !mapsOnto(from, -step.x, -step.y, targets))
                .map(step -> new PatternRepeat(period, step.x, step.y));
    }

    private boolean mapsOnto(List<Cell> cells, long dx, long dy, Set<Cell> targets) {
        return cells.stream().allMatch(cell -> targets.contains(wrapped(cell.x + dx, cell.y + dy, cell.state)));
    }

    private List<Cell> moved(List<Cell> cells, long dx, long dy) {
        return cells.stream()
                .map(cell -> wrapped(cell.x + dx, cell.y + dy, cell.state))
                .toList();
    }

    /** Maps a position onto the grid. At most one pair of edges is shifted. */
    private Cell wrapped(long x, long y, int state) {
        long shiftedX = x + wraps(y, grid.height()) * grid.shiftX();
        long shiftedY = y + wraps(x, grid.width()) * grid.shiftY();
        return new Cell(
                shiftedX - wraps(shiftedX, grid.width()) * grid.width(),
                shiftedY - wraps(shiftedY, grid.height()) * grid.height(),
                state);
    }

    private static long wraps(long coordinate, int side) {
        return side == 0 ? 0 : Math.floorDiv(coordinate + side / 2, side);
    }

    private static List<Cell> list(Cells cells) {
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
        return live;
    }

    private static Cells tree(List<Cell> cells) {
        var builder = new CellsBuilder();
        cells.forEach(cell -> builder.set(cell.x, cell.y, cell.state));
        return builder.build();
    }
}

package dev.lockstep.life.analysis;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.rule.NeighbourhoodTable;
import dev.lockstep.life.rule.Symmetry;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The live cells of a two-state pattern, as an immutable sorted list of coordinates. It suits patterns that are small
 * or scattered. {@link #canHold} says whether a pattern is within its limits.
 */
public final class CellSet {
    private static final int MAX_COORDINATE = 1 << 28;
    private static final int MAX_CELLS = 1 << 22;

    /** A cell is stored as the number y · ROW + x. So cells sort in reading order, and an addition moves them. */
    static final long ROW = 1L << 32;

    /** The two columns of a neighbourhood that remain in it when it moves one cell to the right. */
    private static final int KEPT_COLUMNS = 0b011_011_011;

    private final long[] cells;
    private final int left;
    private final int right;
    private final int hash;

    private CellSet(long[] cells) {
        this.cells = cells;
        int min = Integer.MAX_VALUE;
        int max = Integer.MIN_VALUE;
        long mixed = 0;
        for (long cell : cells) {
            min = Math.min(min, x(cell));
            max = Math.max(max, x(cell));
            mixed = Long.rotateLeft((mixed + cell + 1) * 0x9E3779B97F4A7C15L, 29);
        }
        left = cells.length == 0 ? 0 : min;
        right = cells.length == 0 ? -1 : max;
        hash = Long.hashCode(mixed);
    }

    /** Collects the cells of a set. They may come in any order, and more than once. */
    public static final class Builder {
        private long[] cells;
        private int size;
        private boolean sorted = true;

        public Builder(int expected) {
            cells = new long[Math.max(expected, 1)];
        }

        public Builder add(int x, int y) {
            return add(cell(x, y));
        }

        /** Adds the cells of a row whose bit 0 is at (x, y). */
        public Builder addRow(long bits, int x, int y) {
            for (long rest = bits; rest != 0; rest &= rest - 1) {
                add(x + Long.numberOfTrailingZeros(rest), y);
            }
            return this;
        }

        public Builder add(CellSet shape, int dx, int dy) {
            for (long cell : shape.cells) {
                add(cell + cell(dx, dy));
            }
            return this;
        }

        Builder add(long cell) {
            if (size == cells.length) {
                cells = Arrays.copyOf(cells, 2 * size);
            }
            sorted &= size == 0 || cells[size - 1] < cell;
            cells[size++] = cell;
            return this;
        }

        /** Returns the set. The builder must not be used again. */
        public CellSet build() {
            if (!sorted) {
                Arrays.sort(cells, 0, size);
                int distinct = 1;
                for (int i = 1; i < size; i++) {
                    if (cells[i] != cells[distinct - 1]) {
                        cells[distinct++] = cells[i];
                    }
                }
                size = distinct;
            }
            return new CellSet(size == cells.length ? cells : Arrays.copyOf(cells, size));
        }
    }

    /** Whether a pattern has few enough cells, near enough to the origin, to be listed. */
    static boolean canHold(Summary cells) {
        return cells.population().compareTo(BigInteger.valueOf(MAX_CELLS)) <= 0
                && cells.box().stream()
                        .flatMap(box -> Stream.of(box.x(), box.y(), box.width(), box.height()))
                        .allMatch(length -> length.abs().compareTo(BigInteger.valueOf(MAX_COORDINATE)) < 0);
    }

    /** Lists the cells in an odd state, which are the live ones of a two-state or a History rule. */
    public static CellSet of(Cells tree) {
        var builder = new Builder(tree.summary().population().intValueExact());
        tree.summary()
                .box()
                .ifPresent(box -> tree.forEachLeaf(box, (x, y, leaf) -> {
                    for (int row = 0; row < Leaf.SIDE; row++) {
                        builder.addRow(leaf.word(0, row), (int) (box.x().longValue() + x), (int)
                                (box.y().longValue() + y + row));
                    }
                }));
        return builder.build();
    }

    public Cells toCells() {
        var builder = new CellsBuilder();
        for (long cell : cells) {
            builder.set(x(cell), y(cell), 1);
        }
        return builder.build();
    }

    static long cell(int x, int y) {
        return y * ROW + x;
    }

    static int x(long cell) {
        return (int) cell;
    }

    static int y(long cell) {
        return (int) ((cell + ROW / 2) >> Integer.SIZE);
    }

    public int size() {
        return cells.length;
    }

    long at(int index) {
        return cells[index];
    }

    /** The index of the first cell that is not before this one in reading order. */
    int firstFrom(long cell) {
        int found = Arrays.binarySearch(cells, cell);
        return found >= 0 ? found : ~found;
    }

    public int left() {
        return left;
    }

    public int right() {
        return right;
    }

    public int top() {
        return cells.length == 0 ? 0 : y(cells[0]);
    }

    public int bottom() {
        return cells.length == 0 ? -1 : y(cells[cells.length - 1]);
    }

    /**
     * The cells as a bitmap with column x in bit x. They must lie in columns 0 to 31 and rows 0 to {@code height - 1}.
     */
    public int[] rows(int height) {
        int[] rows = new int[height];
        for (long cell : cells) {
            rows[y(cell)] |= 1 << x(cell);
        }
        return rows;
    }

    public CellSet moved(int dx, int dy) {
        return dx == 0 && dy == 0 ? this : new Builder(size()).add(this, dx, dy).build();
    }

    /** The same cells, moved so that the top-left corner of their bounding box is (0, 0). */
    public CellSet atOrigin() {
        return moved(-left, -top());
    }

    CellSet turned(Symmetry symmetry) {
        var builder = new Builder(size());
        for (long cell : cells) {
            builder.add(symmetry.x(x(cell), y(cell)), symmetry.y(x(cell), y(cell)));
        }
        return builder.build();
    }

    /** The next generation. */
    public CellSet step(NeighbourhoodTable table) {
        var next = new Builder(size() + size() / 4);
        step(cells, cells.length, table, next);
        return next.build();
    }

    /**
     * The populations of this generation and all later ones. It steps between two reused lists, to allocate nothing on
     * the way.
     */
    LongStream populations(NeighbourhoodTable table) {
        Builder[] lists = {new Builder(size()).add(this, 0, 0), new Builder(size())};
        return LongStream.iterate(size(), _ -> {
            Builder now = lists[0];
            Builder next = lists[1];
            next.size = 0;
            step(now.cells, now.size, table, next);
            lists[0] = next;
            lists[1] = now;
            return next.size;
        });
    }

    /**
     * Steps a sorted list. Three cursors walk it a row apart, and shift one column at a time into a 3×3 neighbourhood.
     */
    private static void step(long[] cells, int size, NeighbourhoodTable table, Builder next) {
        int above = 0;
        int own = 0;
        int below = 0;
        int neighbourhood = 0;
        long column = 0;
        while (above < size || (neighbourhood & KEPT_COLUMNS) != 0) {
            long fromAbove = above < size ? cells[above] + ROW : Long.MAX_VALUE;
            long fromOwn = own < size ? cells[own] : Long.MAX_VALUE;
            long fromBelow = below < size ? cells[below] - ROW : Long.MAX_VALUE;
            neighbourhood = (neighbourhood & KEPT_COLUMNS) << 1;
            column = neighbourhood != 0 ? column + 1 : Math.min(fromAbove, Math.min(fromOwn, fromBelow));
            if (fromAbove == column) {
                neighbourhood |= NeighbourhoodTable.bit(1, -1);
                above++;
            }
            if (fromOwn == column) {
                neighbourhood |= NeighbourhoodTable.bit(1, 0);
                own++;
            }
            if (fromBelow == column) {
                neighbourhood |= NeighbourhoodTable.bit(1, 1);
                below++;
            }
            if (table.lives(neighbourhood)) {
                next.add(column - 1);
            }
        }
    }

    /**
     * Joins every two cells that are at most {@code distance} apart along both axes.
     * Cell i is member {@code first + i}.
     */
    void joinNear(int distance, DisjointSets partition, int first) {
        for (int up = 0; up <= distance; up++) {
            int from = 0;
            for (int i = 0; i < cells.length; i++) {
                long centre = cells[i] - up * ROW;
                while (cells[from] < centre - distance) {
                    from++;
                }
                for (int j = from; j < i && cells[j] <= centre + distance; j++) {
                    partition.join(first + i, first + j);
                }
            }
        }
    }

    /** Splits the cells into {@code count} sets. Cell i goes into set {@code labels[i]}. */
    List<CellSet> split(int[] labels, int count) {
        int[] sizes = new int[count];
        for (int i = 0; i < cells.length; i++) {
            sizes[labels[i]]++;
        }
        long[][] parts = new long[count][];
        Arrays.setAll(parts, label -> new long[sizes[label]]);
        for (int i = cells.length - 1; i >= 0; i--) {
            parts[labels[i]][--sizes[labels[i]]] = cells[i];
        }
        var shapes = new ArrayList<CellSet>(count);
        for (long[] part : parts) {
            shapes.add(new CellSet(part));
        }
        return shapes;
    }

    /** Whether some cell touches, or shares a neighbour with, a cell of another set that is moved by (dx, dy). */
    boolean isNear(CellSet other, long dx, long dy) {
        if (size() == 0
                || other.size() == 0
                || other.left + dx > right + 2
                || other.right + dx < left - 2
                || other.top() + dy > bottom() + 2
                || other.bottom() + dy < top() - 2) {
            return false;
        }
        if (other.size() > size()) {
            return other.isNear(this, -dx, -dy);
        }
        for (long cell : other.cells) {
            for (int row = -2; row <= 2; row++) {
                long centre = cell + (dy + row) * ROW + dx;
                int found = firstFrom(centre - 2);
                if (found < cells.length && cells[found] <= centre + 2) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CellSet shape && hash == shape.hash && Arrays.equals(cells, shape.cells);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}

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
 * The live cells of a two-state pattern, as a sorted list. It suits patterns that are small or scattered, and
 * that it {@link #canHold}.
 */
public final class CellSet {
    private static final int REACH = 1 << 28;
    private static final int MOST_CELLS = 1 << 22;

    /** A cell is the number y · ROW + x, so cells sort in reading order and move by addition. */
    static final long ROW = 1L << 32;

    /** The two columns of a neighbourhood that remain in it when it moves one cell to the right. */
    private static final int KEPT_COLUMNS = 0b011_011_011;

    private final long[] cells;
    private final int left;
    private final int right;
    private final int hash;

    private CellSet(long[] cells) {
        this.cells = cells;
        int least = Integer.MAX_VALUE;
        int most = Integer.MIN_VALUE;
        long mixed = 0;
        for (long cell : cells) {
            least = Math.min(least, x(cell));
            most = Math.max(most, x(cell));
            mixed = Long.rotateLeft((mixed + cell + 1) * 0x9E3779B97F4A7C15L, 29);
        }
        left = cells.length == 0 ? 0 : least;
        right = cells.length == 0 ? -1 : most;
        hash = Long.hashCode(mixed);
    }

    /** Collects cells in any order, and with repeats. */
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

        /** The shape. The builder must not be used again. */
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

    static boolean canHold(Summary cells) {
        return cells.population().compareTo(BigInteger.valueOf(MOST_CELLS)) <= 0
                && cells.box().stream()
                        .flatMap(box -> Stream.of(box.x(), box.y(), box.width(), box.height()))
                        .allMatch(length -> length.abs().compareTo(BigInteger.valueOf(REACH)) < 0);
    }

    /** The cells in an odd state, which are the live ones of a two-state or a History rule. */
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

    /** The place in the list of the first cell that is not before this one. */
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

    /** The rows of a shape that lies within 32 columns and so many rows of (0, 0), with column x in bit x. */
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

    /** The same, with the corner of its box at (0, 0). */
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

    /** The populations of this generation and the later ones, which leave no garbage. */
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

    /** Three cursors walk the list a row apart, and feed a neighbourhood a column at a time. */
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

    /** Joins each two cells that are at most so far apart each way. Cell i is member {@code first + i}. */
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

    /** The cells of each label, from 0 to {@code count - 1}. Cell i has {@code labels[i]}. */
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

    /** Whether some cell touches, or shares a neighbour with, one of another shape after that is moved. */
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

package dev.lockstep.life;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.cells.Overlay;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;

/**
 * A set of cell positions with a new state for each, to be applied by {@link InteractiveUniverse#edit}. Edits are
 * immutable.
 */
public final class Edit {
    private static final int MAX_SPREAD_BITS = 60;

    /**
     * The position of one cell and its new state.
     *
     * @param x the cell's column
     * @param y the cell's row
     * @param state from 0 to 255, where 0 erases the cell
     */
    public record Cell(BigInteger x, BigInteger y, int state) {
        public Cell {
            if (state < 0 || state > 255) {
                throw new IllegalArgumentException("a state is from 0 to 255, not " + state);
            }
        }

        /** Makes a cell from coordinates that fit a {@code long}. */
        public static Cell of(long x, long y, int state) {
            return new Cell(BigInteger.valueOf(x), BigInteger.valueOf(y), state);
        }
    }

    /**
     * Has a cell at every position that the edit sets. It is needed because {@code cells} cannot show erased positions.
     */
    final Cells mask;

    final Cells cells;

    Edit(Cells mask, Cells cells) {
        this.mask = mask;
        this.cells = cells;
    }

    /**
     * Makes an edit that sets the given cells, such as those of a pen stroke. If a position is given twice, the later
     * state wins.
     *
     * @throws IllegalArgumentException if the cells are more than 2^60 apart
     */
    public static Edit of(List<Cell> changes) {
        if (changes.isEmpty()) {
            return new Edit(Cells.EMPTY, Cells.EMPTY);
        }
        Cell first = changes.getFirst();
        var mask = new CellsBuilder();
        var cells = new CellsBuilder();
        var seen = new HashSet<List<Long>>();
        for (Cell cell : changes.reversed()) {
            long x = offset(cell.x, first.x);
            long y = offset(cell.y, first.y);
            if (seen.add(List.of(x, y))) {
                mask.set(x, y, 1);
                cells.set(x, y, cell.state);
            }
        }
        return new Edit(mask.build().translate(first.x, first.y), cells.build().translate(first.x, first.y));
    }

    private static long offset(BigInteger position, BigInteger origin) {
        BigInteger offset = position.subtract(origin);
        if (offset.bitLength() > MAX_SPREAD_BITS) {
            throw new IllegalArgumentException("a stroke cannot be more than 2^" + MAX_SPREAD_BITS + " cells long");
        }
        return offset.longValue();
    }

    /**
     * Makes an edit that adds a pattern's cells, with the top-left corner of their bounding box at (x, y). The
     * pattern's empty cells do not erase what lies under them.
     */
    public static Edit paste(Pattern pattern, BigInteger x, BigInteger y) {
        Cells moved = pattern.box()
                .map(box -> pattern.cells().translate(x.subtract(box.x()), y.subtract(box.y())))
                .orElse(Cells.EMPTY);
        return new Edit(moved, moved);
    }

    /**
     * Returns one edit that has the effect of this edit followed by the next. For example, {@code
     * undoOfLater.then(undoOfEarlier)} undoes two edits at once.
     */
    public Edit then(Edit next) {
        return new Edit(Overlay.replace(mask, next.mask, next.mask), Overlay.replace(cells, next.mask, next.cells));
    }

    /** Returns whether the edit puts every cell that it sets in state 0. */
    public boolean onlyErases() {
        return cells.summary().population().signum() == 0;
    }

    /** Returns how many cells the edit sets, including those that it erases. */
    public BigInteger size() {
        return mask.summary().population();
    }
}

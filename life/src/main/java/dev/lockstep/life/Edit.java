package dev.lockstep.life;

import dev.lockstep.life.cells.CellArrays;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Overlay;
import java.math.BigInteger;
import java.util.List;

/**
 * A set of cell positions with a new state for each, to be applied by {@link InteractiveUniverse#edit} or {@link Pattern#with}. Edits are
 * immutable.
 */
public final class Edit {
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
     */
    public static Edit of(List<Cell> changes) {
        return new Edit(
                CellArrays.of(changes.stream()
                        .map(cell -> new Cell(cell.x(), cell.y(), 1))
                        .toList()),
                CellArrays.of(changes));
    }

    /** Makes an edit that puts all cells of a box in one state, from 0 to 255. State 0 clears the box. */
    public static Edit fill(Box box, int state) {
        return new Edit(Cells.filled(box, 1), Cells.filled(box, new Cell(box.x(), box.y(), state).state()));
    }

    /**
     * Makes an edit that adds a pattern's cells, with the top-left corner of their bounding box at (x, y). The
     * pattern's empty cells do not erase what lies under them.
     */
    public static Edit paste(Pattern pattern, BigInteger x, BigInteger y) {
        Cells moved = pattern.box()
                .map(box -> pattern.tree().translate(x.subtract(box.x()), y.subtract(box.y())))
                .orElse(Cells.EMPTY);
        return new Edit(moved, moved);
    }

    /** Makes an edit that adds a pattern's cells in their own places. */
    public static Edit put(Pattern pattern) {
        return new Edit(pattern.tree(), pattern.tree());
    }

    /** Makes an edit that empties each place where a pattern has a cell. */
    public static Edit erase(Pattern pattern) {
        return new Edit(pattern.tree(), Cells.EMPTY);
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

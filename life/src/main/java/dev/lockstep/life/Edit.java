package dev.lockstep.life;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.cells.Overlay;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;

/** New states for some cells, which {@link InteractiveUniverse#edit} applies. An edit never changes. */
public final class Edit {
    private static final int MAX_SPREAD_BITS = 60;

    /** A cell, and the state that it is to have: 0 erases it. */
    public record Cell(BigInteger x, BigInteger y, int state) {
        public Cell {
            if (state < 0 || state > 255) {
                throw new IllegalArgumentException("a state is from 0 to 255, not " + state);
            }
        }

        public static Cell of(long x, long y, int state) {
            return new Cell(BigInteger.valueOf(x), BigInteger.valueOf(y), state);
        }
    }

    /** Has a cell at each place that is set. */
    final Cells mask;

    final Cells cells;

    Edit(Cells mask, Cells cells) {
        this.mask = mask;
        this.cells = cells;
    }

    /**
     * Sets these cells, as a stroke does. Of two for one place, the later counts.
     *
     * @throws IllegalArgumentException if they are more than 2^60 apart
     */
    public static Edit of(List<Cell> stroke) {
        if (stroke.isEmpty()) {
            return new Edit(Cells.EMPTY, Cells.EMPTY);
        }
        Cell first = stroke.getFirst();
        var mask = new CellsBuilder();
        var cells = new CellsBuilder();
        var seen = new HashSet<List<Long>>();
        for (Cell cell : stroke.reversed()) {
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

    /** Adds a pattern's cells, with the top-left corner of their box at (x, y). Its empty cells erase nothing. */
    public static Edit paste(Pattern pattern, BigInteger x, BigInteger y) {
        Cells moved = pattern.box()
                .map(box -> pattern.cells().translate(x.subtract(box.x()), y.subtract(box.y())))
                .orElse(Cells.EMPTY);
        return new Edit(moved, moved);
    }

    /** One edit that does what this and then the next do. So {@code undoOfLater.then(undoOfEarlier)} undoes both. */
    public Edit then(Edit next) {
        return new Edit(Overlay.replace(mask, next.mask, next.mask), Overlay.replace(cells, next.mask, next.cells));
    }

    /** Whether every cell that it sets is to be in state 0. */
    public boolean onlyErases() {
        return cells.summary().population().signum() == 0;
    }

    /** How many cells it sets. */
    public BigInteger size() {
        return mask.summary().population();
    }
}

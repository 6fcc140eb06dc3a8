package dev.lockstep.life.census.cpu;

import dev.lockstep.life.analysis.Shape;
import dev.lockstep.life.analysis.World;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.census.Ships;
import dev.lockstep.life.census.SoupMaker;
import java.util.Optional;

/** One soup: its board, and the ships that are off it. A {@link Rack} steps its windows. */
final class Dish implements World {
    /** Ships are looked for after every so many generations. */
    private static final int LIFT_EVERY = 4 * STRIDE;

    final Board board = new Board();
    private final Flight flight;
    private long generation;

    Dish(Ships ships) {
        flight = new Flight(board, ships);
    }

    /** Starts a soup from a {@link SoupMaker}. */
    void fill(int[] rows) {
        board.clear();
        flight.clear();
        generation = 0;
        int corner = -SoupMaker.SIDE / 2;
        board.use(corner, corner, SoupMaker.SIDE, SoupMaker.SIDE);
        for (int row = 0; row < rows.length; row++) {
            board.flip(corner, corner + row, Integer.toUnsignedLong(rows[row]));
        }
    }

    /** Lays the windows of the next stride. Returns false if the soup has outgrown the board, which can then only be read. */
    boolean beginStride() {
        return flight.land(generation) && board.layWindows();
    }

    /** Returns whether this stride has ended all change on the board. */
    boolean endStride() {
        board.swap();
        flight.advance();
        generation += STRIDE;
        for (int window = 0; generation % LIFT_EVERY == 0 && window < board.windows(); window++) {
            flight.lift(board.seedX(window), board.seedY(window), generation);
        }
        return board.windows() > 0 && board.isQuiet();
    }

    @Override
    public long generation() {
        return generation;
    }

    @Override
    public long population() {
        return (long) board.population() + flight.population();
    }

    @Override
    public Optional<Shape> shape() {
        var builder = new Shape.Builder((int) population());
        board.addTo(builder);
        flight.addTo(builder);
        return Optional.of(builder.build());
    }

    @Override
    public Cells cells() {
        return shape().orElseThrow().toCells();
    }
}

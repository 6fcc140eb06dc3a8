package dev.lockstep.life.engine.hashlife.cpu;

import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/** Builds patterns of Life's spaceships: gliders on the diagonals, and lightweight spaceships along rows and columns. */
final class Fleet {
    private record Cell(int x, int y) {}

    /** It flies to the south-east. */
    private static final String[] GLIDER = {".o.", "..o", "ooo"};

    /** It flies to the east. */
    private static final String[] LIGHTWEIGHT = {"o..o.", "....o", "o...o", ".oooo"};

    private final Map<Cell, Integer> states = new HashMap<>();
    private int state = 1;

    /** Gives the cells that are added from now on this state. */
    Fleet inState(int newState) {
        state = newState;
        return this;
    }

    /**
     * Adds one spaceship.
     *
     * @param ahead how many cells it lies ahead of the origin, in its direction of flight
     * @param aside how many cells it lies to the east of the origin's line, or to the south if it flies along a row
     * @param age how many generations it has already flown from there
     */
    Fleet ship(Velocity velocity, int ahead, int aside, int age) {
        int sx = Integer.signum(velocity.dx);
        int sy = Integer.signum(velocity.dy);
        for (Cell cell : aged(sx == 0 || sy == 0 ? LIGHTWEIGHT : GLIDER, age)) {
            int x = sx == 0 ? cell.y() : sx * cell.x();
            int y = sx == 0 ? sy * cell.x() : sy == 0 ? cell.y() : sy * cell.y();
            states.put(new Cell(x + sx * ahead + (sy == 0 ? 0 : aside), y + sy * ahead + (sy == 0 ? aside : 0)), state);
        }
        return this;
    }

    /** Adds spaceships on one lane, at random distances from each other and in random phases. */
    Fleet stream(Velocity velocity, int from, int to, int aside, SplittableRandom random) {
        for (int ahead = from; ahead < to; ahead += random.nextInt(10, 40)) {
            ship(velocity, ahead, aside, random.nextInt(4));
        }
        return this;
    }

    /** Adds a square of random cells. */
    Fleet soup(int x, int y, int side, SplittableRandom random) {
        for (int i = 0; i < side * side; i++) {
            if (random.nextBoolean()) {
                states.put(new Cell(x + i % side, y + i / side), state);
            }
        }
        return this;
    }

    Job job(String rule, int threads) {
        var cells = new CellsBuilder();
        states.forEach((cell, itsState) -> cells.set(cell.x(), cell.y(), itsState));
        return Jobs.of(rule, new InitialState.Given(cells.build()), 0, threads);
    }

    private static Set<Cell> aged(String[] rows, int generations) {
        Set<Cell> alive = new HashSet<>();
        for (int y = 0; y < rows.length; y++) {
            for (int x = rows[y].indexOf('o'); x >= 0; x = rows[y].indexOf('o', x + 1)) {
                alive.add(new Cell(x, y));
            }
        }
        for (int generation = 0; generation < generations; generation++) {
            alive = next(alive);
        }
        return alive;
    }

    private static Set<Cell> next(Set<Cell> alive) {
        Map<Cell, Integer> aliveInSquare = new HashMap<>();
        for (Cell cell : alive) {
            for (int i = 0; i < 9; i++) {
                aliveInSquare.merge(new Cell(cell.x() + i % 3 - 1, cell.y() + i / 3 - 1), 1, Integer::sum);
            }
        }
        Set<Cell> next = new HashSet<>();
        aliveInSquare.forEach((cell, count) -> {
            if (count == 3 || (count == 4 && alive.contains(cell))) {
                next.add(cell);
            }
        });
        return next;
    }
}

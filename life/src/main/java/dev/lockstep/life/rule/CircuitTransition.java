package dev.lockstep.life.rule;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A transition of range 1 that the circuit compiler can turn into a few logic gates on bit planes.
 *
 * <p>Every such family has the same three parts, which is all that the compiler knows of them. Some states count as
 * alive. A {@link NeighbourhoodTable} says, from the live cells of the 3×3 square, whether the centre lives. That answer
 * then moves the cell from its state to the next. A family may also have states that block the cells around them.
 */
public sealed interface CircuitTransition extends Transition {
    /** The table of each {@linkplain #phases phase}. */
    List<NeighbourhoodTable> tables();

    /** Whether a cell in this state blocks its neighbours. */
    default boolean blocks(int state) {
        return false;
    }

    /** The cells of the 3×3 square that can block its centre, in a {@link NeighbourhoodTable}'s numbering. */
    default int blockers() {
        return 0;
    }

    /** The next state of a cell, given whether the table lets it live and whether any of its {@link #blockers} blocks. */
    int next(int state, boolean lives, boolean blocked);

    @Override
    default int next(int phase, int[][] states, int x, int y) {
        int alive = aliveBits(states[y - 1], x) << 6 | aliveBits(states[y], x) << 3 | aliveBits(states[y + 1], x);
        boolean blocked = blockers() != 0
                && ((blockingBits(states[y - 1], x) << 6
                                        | blockingBits(states[y], x) << 3
                                        | blockingBits(states[y + 1], x))
                                & blockers())
                        != 0;
        return next(states[y][x], tables().get(phase).lives(alive), blocked);
    }

    /** Three bits, from left to right, that say which of a cell and its two neighbours in a row are alive. */
    private int aliveBits(int[] row, int x) {
        return (isAlive(row[x - 1]) ? 1 : 0) << 2 | (isAlive(row[x]) ? 1 : 0) << 1 | (isAlive(row[x + 1]) ? 1 : 0);
    }

    private int blockingBits(int[] row, int x) {
        return (blocks(row[x - 1]) ? 1 : 0) << 2 | (blocks(row[x]) ? 1 : 0) << 1 | (blocks(row[x + 1]) ? 1 : 0);
    }

    @Override
    default int range() {
        return 1;
    }

    @Override
    default int phases() {
        return tables().size();
    }

    @Override
    default boolean has(Symmetry symmetry) {
        return NeighbourhoodTable.transform(blockers(), symmetry) == blockers()
                && tables().stream().allMatch(table -> table.has(symmetry));
    }

    /** Dead or alive. */
    record TwoState(List<NeighbourhoodTable> tables) implements CircuitTransition {
        /**
         * Runs a table as Golly does, which never stores a live background. If empty space comes alive and stays so,
         * every generation is stored complemented. If it comes alive and dies again, the odd generations are.
         */
        static TwoState of(NeighbourhoodTable table) {
            if (!table.lives(0)) {
                return new TwoState(List.of(table));
            }
            if (table.lives(NeighbourhoodTable.FULL)) {
                return new TwoState(
                        List.of(new NeighbourhoodTable(cells -> !table.lives(cells ^ NeighbourhoodTable.FULL))));
            }
            return new TwoState(List.of(
                    new NeighbourhoodTable(cells -> !table.lives(cells)),
                    new NeighbourhoodTable(cells -> table.lives(cells ^ NeighbourhoodTable.FULL))));
        }

        /** What another transition of range 1 does to live cells, among cells that are all in states 0 and 1. */
        public static TwoState underlying(Transition rule) {
            return new TwoState(IntStream.range(0, rule.phases())
                    .mapToObj(phase ->
                            new NeighbourhoodTable(alive -> rule.isAlive(rule.next(phase, square(alive), 1, 1))))
                    .toList());
        }

        private static int[][] square(int alive) {
            int[][] cells = new int[3][3];
            for (int dy = -1; dy <= 1; dy++) {
                for (int dx = -1; dx <= 1; dx++) {
                    cells[1 + dy][1 + dx] = (alive & NeighbourhoodTable.bit(dx, dy)) == 0 ? 0 : 1;
                }
            }
            return cells;
        }

        @Override
        public int states() {
            return 2;
        }

        @Override
        public boolean isAlive(int state) {
            return state == 1;
        }

        @Override
        public int next(int state, boolean lives, boolean blocked) {
            return lives ? 1 : 0;
        }
    }

    /** State 1 is alive. A cell that does not survive counts up through the other states before it is empty again. */
    record Generations(List<NeighbourhoodTable> tables, int states) implements CircuitTransition {
        @Override
        public boolean isAlive(int state) {
            return state == 1;
        }

        @Override
        public int next(int state, boolean lives, boolean blocked) {
            if (state <= 1 && lives) {
                return 1;
            }
            return state == 0 ? 0 : (state + 1) % states;
        }
    }

    /**
     * A two-state rule that remembers where cells have lived, and carries marks. Odd states are alive.
     *
     * @param blockers the rule's neighbourhood and the centre
     */
    record History(List<NeighbourhoodTable> tables, int blockers) implements CircuitTransition {
        private static final int ON = 1;
        private static final int WAS_ON = 2;
        private static final int MARKED_ON = 3;
        private static final int MARKED_OFF = 4;

        /** The only state that changes which cells live. */
        public static final int BOUNDARY = 6;

        @Override
        public int states() {
            return BOUNDARY + 1;
        }

        @Override
        public boolean isAlive(int state) {
            return state % 2 == 1;
        }

        @Override
        public boolean blocks(int state) {
            return state == BOUNDARY;
        }

        /** A boundary kills its live neighbours, but does not keep them from being born. */
        @Override
        public int next(int state, boolean lives, boolean blocked) {
            if (isAlive(state)) {
                int dead = state == ON ? WAS_ON : MARKED_OFF;
                return lives && !blocked ? state : dead;
            }
            if (!lives || state == BOUNDARY) {
                return state;
            }
            return state == MARKED_OFF ? MARKED_ON : ON;
        }
    }
}

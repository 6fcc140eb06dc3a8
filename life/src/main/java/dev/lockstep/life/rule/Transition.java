package dev.lockstep.life.rule;

import java.util.List;

/**
 * A cell's next state, from its own and its eight neighbours'. Empty space always stays empty.
 *
 * <p>Every family has the same three parts, which is all that the circuit compiler knows of them: some states count
 * as alive, a {@link NeighbourhoodTable} gives a verdict on the live cells of the 3×3 square, and the verdict moves the cell from
 * its state to the next. A family may also have states that block the cells around them.
 */
public sealed interface Transition {
    int states();

    /** The tables used in turn: the one at index {@code generation % size} steps from that generation. */
    List<NeighbourhoodTable> tables();

    /** Whether the table sees a cell in this state as alive. */
    boolean isAlive(int state);

    /** Whether a cell in this state blocks its neighbours. */
    default boolean blocks(int state) {
        return false;
    }

    /** The cells of the 3×3 square that can block its centre, in a {@link NeighbourhoodTable}'s numbering. */
    default int blockers() {
        return 0;
    }

    /** The next state of a cell, given the table's verdict and whether any of its {@link #blockers} blocks. */
    int next(int state, boolean lives, boolean blocked);

    /** How many bits a state takes. */
    default int planes() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(states() - 1);
    }

    default boolean has(Symmetry symmetry) {
        return NeighbourhoodTable.transform(blockers(), symmetry) == blockers()
                && tables().stream().allMatch(table -> table.has(symmetry));
    }

    /** Whether odd generations are stored complemented, as under B0 without S8. */
    default boolean strobes() {
        return tables().size() > 1;
    }

    /** Dead or alive. */
    record TwoState(List<NeighbourhoodTable> tables) implements Transition {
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
    record Generations(NeighbourhoodTable table, int states) implements Transition {
        @Override
        public List<NeighbourhoodTable> tables() {
            return List.of(table);
        }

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
    record History(NeighbourhoodTable table, int blockers) implements Transition {
        private static final int ON = 1;
        private static final int WAS_ON = 2;
        private static final int MARKED_ON = 3;
        private static final int MARKED_OFF = 4;
        private static final int BOUNDARY = 6;

        @Override
        public int states() {
            return BOUNDARY + 1;
        }

        @Override
        public List<NeighbourhoodTable> tables() {
            return List.of(table);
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

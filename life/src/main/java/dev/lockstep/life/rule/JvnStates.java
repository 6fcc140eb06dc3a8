package dev.lockstep.life.rule;

/**
 * The states of von Neumann's automaton and its variants, numbered as in Golly.
 *
 * <p>A <em>transmission</em> cell, or arrow, passes a pulse to the cell that it points at. It is <em>ordinary</em> or
 * <em>special</em>, and <em>excited</em> while it holds a pulse. A <em>confluent</em> cell fires two generations after all its
 * ordinary inputs have. A ground cell that is hit by a pulse becomes <em>sensitised</em>, and the next three or four bits of
 * the signal choose what it turns into. Directions are numbered anticlockwise from the east.
 */
final class JvnStates {
    static final int GROUND = 0;

    /** The sensitised states are 1 to 8. In binary, each is the bits that it has received, starting with the first pulse. */
    static final int LAST_SENSITISED = 8;

    static final int ORDINARY = 9;
    static final int SPECIAL = 17;

    /** What an arrow's state is larger by when it is excited. */
    static final int EXCITED = 4;

    static final int CONFLUENT = 25;

    /** What a confluent state is larger by when it will fire in the next generation, and when it fires now. */
    static final int FIRES_NEXT = 1;

    static final int FIRES_NOW = 2;

    /** The states after this one are crossings that carry a horizontal pulse, a vertical one, and both. */
    static final int LAST_OF_JVN29 = 28;

    static final int HORIZONTAL = 1;
    static final int VERTICAL = 2;

    static final int DIRECTIONS = 4;

    private JvnStates() {}

    static boolean isArrow(int state) {
        return state >= ORDINARY && state < CONFLUENT;
    }

    static boolean isSpecial(int state) {
        return state >= SPECIAL && state < CONFLUENT;
    }

    static boolean isExcited(int arrow) {
        return ((arrow - ORDINARY) & EXCITED) != 0;
    }

    static int direction(int arrow) {
        return (arrow - ORDINARY) % DIRECTIONS;
    }

    /** The arrow of the same kind and direction that holds no pulse. */
    static int quiet(int arrow) {
        return isExcited(arrow) ? arrow - EXCITED : arrow;
    }

    static int axis(int direction) {
        return direction % 2 == 0 ? HORIZONTAL : VERTICAL;
    }

    /** Whether this is a confluent state that sends a pulse along an axis. */
    static boolean fires(int state, int axis) {
        return state > LAST_OF_JVN29 ? ((state - LAST_OF_JVN29) & axis) != 0 : state >= CONFLUENT + FIRES_NOW;
    }

    /** The state of a crossing that has received pulses along these axes. */
    static int crossing(int axes) {
        return axes == 0 ? CONFLUENT : LAST_OF_JVN29 + axes;
    }

    /** The next state of a confluent cell that is no crossing. */
    static int delayed(int confluent, boolean allInputsExcited) {
        return CONFLUENT + ((confluent - CONFLUENT) & FIRES_NEXT) * FIRES_NOW + (allInputsExcited ? FIRES_NEXT : 0);
    }
}

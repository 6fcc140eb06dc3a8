package dev.lockstep.life.rule;

/**
 * How a cell's next state follows from the cells around it. Empty space, which is state 0, always stays empty.
 *
 * <p>There is a case for each way of computing that. Engines never look at the case. They ask for the {@link #range},
 * which sets the width of their halos, and they get the code that steps cells from the {@code kernel} packages. So a new
 * family of rules is a parser that makes one of these cases and, where it needs more speed, a kernel for it.
 */
public sealed interface Transition permits CircuitTransition, RangeCount, DecisionDiagram {
    /** The largest number of states. */
    int MAX_STATES = 256;

    /** How many states a cell has, from 2 to {@link #MAX_STATES}. */
    int states();

    /** How far a cell looks along each axis. It is also how far a change can spread in one generation. */
    int range();

    /** Whether a cell in this state counts as alive. */
    boolean isAlive(int state);

    /**
     * Whether a pattern that is turned or mirrored in this way evolves as the turned or mirrored original. Answering
     * false is always safe, and only makes some joined grids slower.
     */
    boolean has(Symmetry symmetry);

    /**
     * The next state of one cell. This is the rule's definition, which the reference engine runs and all kernels must equal.
     *
     * @param phase the generation that is being left, modulo {@link #phases}
     * @param states rows of cells. The cell is {@code states[y][x]}, and has at least {@link #range} cells on each side.
     */
    int next(int phase, int[][] states, int x, int y);

    /**
     * The transition of the cells whose x + y is odd, in the pattern's coordinates. It is this one, unless the rule is for a
     * grid of triangles, which point up and down in turn.
     */
    default Transition onOddCells() {
        return this;
    }

    /** Whether {@link #onOddCells} differs, so that moving a pattern by one cell changes how it evolves. */
    default boolean dependsOnParity() {
        return false;
    }

    /** 1, or 2 if even and odd generations are stepped differently, as under B0 without S8 or under alternating rules. */
    default int phases() {
        return 1;
    }

    /** How many bits a state takes. Engines keep each of these bits in a bit plane of its own. */
    default int planes() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(states() - 1);
    }
}

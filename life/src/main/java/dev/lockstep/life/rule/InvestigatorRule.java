package dev.lockstep.life.rule;

/**
 * A two-state rule with the 21 states of Golly's Investigator. States 0 and 1 follow the rule. The others stay as they are or
 * blink, whatever is around them, and act on their neighbours: they count as alive, kill, or force a birth.
 *
 * <p>A summary holds the cell's own state, a node of the {@link TableWalk} and two flags. Once the next state is certain, it
 * holds only that.
 */
final class InvestigatorRule implements DiagramBuilder.Reader {
    private static final int STATES = 21;

    private static final int KILLERS = StateSet.of(2, 3, 6, 7, 14, 16);
    private static final int EGGS = StateSet.of(8, 9, 12, 13, 14);

    /** Beside one of these, a birth needs a neighbour in state 1. */
    private static final int CATALYSTS = StateSet.of(15, 16);

    private static final int ALWAYS_ALIVE = StateSet.of(1, 2, 4, 6, 8, 10, 12) | CATALYSTS;
    private static final int ALIVE_FOR_BIRTH = ALWAYS_ALIVE | StateSet.of(17, 19);
    private static final int ALIVE_FOR_SURVIVAL = ALWAYS_ALIVE | StateSet.of(18, 20);

    /** Each of these states changes places with the one after it in every generation. */
    private static final int BLINKERS = StateSet.of(6, 10, 12, 19);

    private static final int STATE_MASK = 31;
    private static final long CERTAIN = 1 << 5;
    private static final long BESIDE_CATALYST = 1 << 6;
    private static final long BESIDE_STATE_ONE = 1 << 7;
    private static final int NODE_SHIFT = 8;

    private final TableWalk walk;

    private InvestigatorRule(TableWalk walk) {
        this.walk = walk;
    }

    static DecisionDiagram of(NeighbourhoodTable table, Neighbourhood neighbourhood) {
        var walk = new TableWalk(table, neighbourhood);
        return walk.diagram(STATES, new InvestigatorRule(walk), state -> StateSet.contains(ALIVE_FOR_BIRTH, state));
    }

    @Override
    public long read(long summary, int input, int state) {
        if (input == 0) {
            return state > 1 ? CERTAIN | blinked(state) : state | (long) walk.next(0, 0, state == 1) << NODE_SHIFT;
        }
        if ((summary & CERTAIN) != 0) {
            return summary;
        }
        int own = (int) summary & STATE_MASK;
        if (StateSet.contains(own == 0 ? EGGS : KILLERS, state)) {
            return CERTAIN | (1 - own);
        }
        long flags = summary & (BESIDE_CATALYST | BESIDE_STATE_ONE);
        if (own == 0) {
            flags |= state == 1 ? BESIDE_STATE_ONE : StateSet.contains(CATALYSTS, state) ? BESIDE_CATALYST : 0;
        }
        boolean alive = StateSet.contains(own == 0 ? ALIVE_FOR_BIRTH : ALIVE_FOR_SURVIVAL, state);
        return own | flags | (long) walk.next((int) (summary >> NODE_SHIFT), input, alive) << NODE_SHIFT;
    }

    private static int blinked(int state) {
        return StateSet.contains(BLINKERS, state)
                ? state + 1
                : StateSet.contains(BLINKERS, state - 1) ? state - 1 : state;
    }

    @Override
    public int result(long summary) {
        if ((summary & CERTAIN) != 0) {
            return (int) summary & STATE_MASK;
        }
        return (summary & (BESIDE_CATALYST | BESIDE_STATE_ONE)) == BESIDE_CATALYST ? 0 : (int) (summary >> NODE_SHIFT);
    }
}

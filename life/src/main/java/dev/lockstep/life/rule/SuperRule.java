package dev.lockstep.life.rule;

/**
 * A two-state rule with the 26 states of Golly's Super. Odd states are alive. States 0 to 6 are those of History, and the
 * others colour live cells, their trails, and labels. Only a boundary changes which cells live.
 *
 * <p>A summary holds the cell's own state, a node of the {@link TableWalk}, two flags, and the states of the live
 * neighbours as far as they decide the colour of a birth.
 */
final class SuperRule implements DiagramBuilder.Reader {
    private static final int STATES = 26;

    private static final int MARKED_ON = 3;
    private static final int MARKED_OFF = 4;
    private static final int START_ON = 5;
    private static final int BOUNDARY = CircuitTransition.History.BOUNDARY;

    /** A mark that takes away the trail of whatever crosses it. */
    private static final int NO_TRAIL_MARK_ON = 7;

    private static final int NO_TRAIL_MARK_OFF = 8;
    private static final int FIRST_NO_TRAIL = 13;
    private static final int VANISHING_LABEL = 14;

    private static final int COLOURED_TRAILS = StateSet.of(9, 11);
    private static final int NO_TRAILS = StateSet.of(13, 15, 17, 19, 21, 23, 25);
    private static final int ALIVE = StateSet.of(1, 3, 5, 7) | COLOURED_TRAILS | NO_TRAILS;

    /** The dead states that a boundary beside them does not erase. */
    private static final int IGNORE_BOUNDARY = StateSet.of(0, 2, 4, 6, 10, 12);

    /** The dead states in which a birth takes its colour from the neighbours. */
    private static final int INHERIT = ~ALIVE & ~StateSet.of(MARKED_OFF, BOUNDARY, NO_TRAIL_MARK_OFF);

    private static final int STATE_MASK = 31;
    private static final long BLOCKED = 1 << 5;
    private static final long TRIGGERED = 1 << 6;
    private static final int NODE_SHIFT = 8;
    private static final int NODE_MASK = 255;
    private static final int PARENTS_SHIFT = 16;

    private final TableWalk walk;

    private SuperRule(TableWalk walk) {
        this.walk = walk;
    }

    static DecisionDiagram of(NeighbourhoodTable table, Neighbourhood neighbourhood) {
        var walk = new TableWalk(table, neighbourhood);
        return walk.diagram(STATES, new SuperRule(walk), SuperRule::isAlive);
    }

    private static boolean isAlive(int state) {
        return state % 2 == 1;
    }

    @Override
    public long read(long summary, int input, int state) {
        if (input == 0) {
            return state | (long) walk.next(0, 0, isAlive(state)) << NODE_SHIFT;
        }
        int own = (int) summary & STATE_MASK;
        if ((summary & BLOCKED) != 0 || (state == BOUNDARY && !StateSet.contains(IGNORE_BOUNDARY, own))) {
            return own | BLOCKED;
        }
        long triggered = StateSet.contains(triggers(own), state) ? TRIGGERED : summary & TRIGGERED;
        int parents = (int) (summary >> PARENTS_SHIFT);
        if (isAlive(state) && StateSet.contains(INHERIT, own)) {
            parents = simplified(parents | 1 << state);
        }
        return own
                | triggered
                | (long) walk.next(node(summary), input, isAlive(state)) << NODE_SHIFT
                | (long) parents << PARENTS_SHIFT;
    }

    private static int node(long summary) {
        return (int) (summary >> NODE_SHIFT) & NODE_MASK;
    }

    @Override
    public int result(long summary) {
        int own = (int) summary & STATE_MASK;
        if ((summary & BLOCKED) != 0) {
            return own == NO_TRAIL_MARK_ON || !isAlive(own) ? 0 : afterDeath(own);
        }
        boolean lives = node(summary) == 1;
        if (isAlive(own)) {
            return lives ? own : afterDeath(own);
        }
        if (lives && own != BOUNDARY) {
            // Each mark's live state comes just before its dead one.
            return StateSet.contains(INHERIT, own) ? colourOfBirth((int) (summary >> PARENTS_SHIFT)) : own - 1;
        }
        return own == VANISHING_LABEL ? 0 : (summary & TRIGGERED) != 0 ? afterTrigger(own) : own;
    }

    private static int afterDeath(int state) {
        return state >= FIRST_NO_TRAIL ? 0 : state == START_ON ? MARKED_OFF : state + 1;
    }

    /** The neighbours that change a label. */
    private static int triggers(int label) {
        return switch (label) {
            case 16 -> ALIVE | 1 << VANISHING_LABEL;
            case 18, 20, 22 -> 1 << afterTrigger(label);
            case 24 -> ALIVE | 1 << VANISHING_LABEL | 1 << afterTrigger(label);
            default -> 0;
        };
    }

    /** A removable label starts to vanish, a cycling one takes its neighbour's colour, and a hidden one appears. */
    private static int afterTrigger(int label) {
        return switch (label) {
            case 16 -> VANISHING_LABEL;
            case 18 -> 22;
            case 22 -> 20;
            default -> 18;
        };
    }

    /**
     * The state of a new cell whose live neighbours have these states. They pass on a colour if they agree. An ordinary mark
     * is ignored beside a colour without a trail, and a no-trail mark beside a colour with one.
     */
    private static int colourOfBirth(int parents) {
        int colours = parents & (COLOURED_TRAILS | NO_TRAILS);
        int ignored = 1 << ((colours & NO_TRAILS) != 0 ? MARKED_ON : NO_TRAIL_MARK_ON);
        if (Integer.bitCount(colours) == 1 && (parents & ~ignored) == colours) {
            return Integer.numberOfTrailingZeros(colours);
        }
        return (parents & ~(NO_TRAILS | 1 << NO_TRAIL_MARK_ON)) == 0 ? FIRST_NO_TRAIL : 1;
    }

    /** Replaces a set of parents by a fixed one that gives the same colour, whichever parents are added to it. */
    private static int simplified(int parents) {
        if (Integer.bitCount(parents) > 1 && (parents & ~(NO_TRAILS | 1 << NO_TRAIL_MARK_ON)) == 0) {
            return 1 << FIRST_NO_TRAIL | 1 << NO_TRAIL_MARK_ON;
        }
        return parents != 1 << MARKED_ON && colourOfBirth(parents) == 1 ? 1 << 1 : parents;
    }
}

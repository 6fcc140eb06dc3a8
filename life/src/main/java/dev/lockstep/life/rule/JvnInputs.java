package dev.lockstep.life.rule;

import static dev.lockstep.life.rule.JvnStates.CONFLUENT;
import static dev.lockstep.life.rule.JvnStates.DIRECTIONS;
import static dev.lockstep.life.rule.JvnStates.LAST_SENSITISED;
import static dev.lockstep.life.rule.JvnStates.SPECIAL;
import static dev.lockstep.life.rule.JvnStates.axis;
import static dev.lockstep.life.rule.JvnStates.direction;
import static dev.lockstep.life.rule.JvnStates.fires;
import static dev.lockstep.life.rule.JvnStates.isArrow;
import static dev.lockstep.life.rule.JvnStates.isExcited;
import static dev.lockstep.life.rule.JvnStates.isSpecial;

import java.util.List;

/**
 * What a cell of von Neumann's automaton, or of a variant, knows of itself and its four neighbours. It is packed into a
 * summary for {@link DiagramBuilder}. A set of directions has one bit for each, and names the neighbours from which a pulse
 * would travel that way.
 */
record JvnInputs(long summary) {
    /** The cell itself, and then the neighbours from which a pulse travels east, north, west and south. */
    static final List<Offset> CELLS =
            List.of(new Offset(0, 0), new Offset(-1, 0), new Offset(0, 1), new Offset(1, 0), new Offset(0, -1));

    private static final int STATE_MASK = 31;
    private static final int DIRECTION_MASK = 15;
    private static final int AHEAD = 5;
    private static final int ORDINARY_PULSES = 10;
    private static final int SPECIAL_PULSES = 14;
    private static final int ORDINARY_INPUTS = 18;
    private static final int SPECIAL_INPUTS = 22;
    private static final int OUTPUTS = 26;
    private static final long FED_BY_ARROW = 1L << 30;
    private static final long FED_BY_CONFLUENT = 1L << 31;

    /** Adds one of the {@link #CELLS} to a summary. Only what matters to a cell in its state is kept. */
    static long read(long summary, int input, int state) {
        if (input == 0) {
            return state;
        }
        int own = (int) summary & STATE_MASK;
        return summary | (isArrow(own) ? seenByArrow(own, input - 1, state) : seenByOthers(own, input - 1, state));
    }

    /** An arrow does not care where its inputs come from, so they are all recorded as travelling east. */
    private static long seenByArrow(int own, int travel, int state) {
        boolean ahead = travel == (direction(own) + 2) % DIRECTIONS;
        long seen = 0;
        if (ahead) {
            boolean quietSpecial = isSpecial(state) && !isExcited(state);
            seen |= (state <= LAST_SENSITISED ? state : quietSpecial ? SPECIAL : CONFLUENT) << AHEAD;
        } else if (fires(state, axis(travel))) {
            seen |= FED_BY_CONFLUENT;
        }
        if (isArrow(state) && direction(state) == travel) {
            seen |= isSpecial(state) ? 0 : 1 << ORDINARY_INPUTS;
            if (isExcited(state)) {
                seen |= 1 << (isSpecial(state) ? SPECIAL_PULSES : ORDINARY_PULSES);
                seen |= !ahead && isSpecial(state) == isSpecial(own) ? FED_BY_ARROW : 0;
            }
        }
        return seen;
    }

    private static long seenByOthers(int own, int travel, int state) {
        if (!isArrow(state)) {
            return 0;
        }
        long seen = 0;
        boolean inwards = direction(state) == travel;
        if (inwards && isExcited(state)) {
            seen |= 1L << (isSpecial(state) ? SPECIAL_PULSES : ORDINARY_PULSES);
        }
        if (own >= CONFLUENT) {
            seen |= 1L << (!inwards ? OUTPUTS : isSpecial(state) ? SPECIAL_INPUTS : ORDINARY_INPUTS);
        }
        return seen << travel;
    }

    /** The axes of a set of directions. */
    static int axes(int directions) {
        return (directions | directions >> 2) & (JvnStates.HORIZONTAL | JvnStates.VERTICAL);
    }

    int own() {
        return (int) summary & STATE_MASK;
    }

    /**
     * The cell that an arrow points at: its state if that is ground or sensitised, {@link JvnStates#SPECIAL} if it is a quiet
     * special arrow, and otherwise {@link JvnStates#CONFLUENT}.
     */
    int ahead() {
        return (int) (summary >> AHEAD) & STATE_MASK;
    }

    /** The excited ordinary arrows that point at the cell. */
    int ordinaryPulses() {
        return directions(ORDINARY_PULSES);
    }

    int specialPulses() {
        return directions(SPECIAL_PULSES);
    }

    /** The ordinary arrows that point at the cell, whether they are excited or not. */
    int ordinaryInputs() {
        return directions(ORDINARY_INPUTS);
    }

    int specialInputs() {
        return directions(SPECIAL_INPUTS);
    }

    /** The arrows beside a confluent cell that do not point at it. */
    int outputs() {
        return directions(OUTPUTS);
    }

    /** Whether a confluent cell has ordinary inputs, and all of them are excited. */
    boolean allInputsExcited() {
        return ordinaryPulses() != 0 && ordinaryPulses() == ordinaryInputs();
    }

    /** Whether an arrow gets a pulse from one of its own kind, other than the one that it points at. */
    boolean fedByArrow() {
        return (summary & FED_BY_ARROW) != 0;
    }

    /** Whether an arrow gets a pulse from such an arrow, or from a confluent cell that it does not point at. */
    boolean fed() {
        return (summary & (FED_BY_ARROW | FED_BY_CONFLUENT)) != 0;
    }

    private int directions(int shift) {
        return (int) (summary >> shift) & DIRECTION_MASK;
    }
}

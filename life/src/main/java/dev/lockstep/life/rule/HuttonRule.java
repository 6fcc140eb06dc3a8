package dev.lockstep.life.rule;

import static dev.lockstep.life.rule.JvnStates.CONFLUENT;
import static dev.lockstep.life.rule.JvnStates.DIRECTIONS;
import static dev.lockstep.life.rule.JvnStates.EXCITED;
import static dev.lockstep.life.rule.JvnStates.GROUND;
import static dev.lockstep.life.rule.JvnStates.LAST_OF_JVN29;
import static dev.lockstep.life.rule.JvnStates.LAST_SENSITISED;
import static dev.lockstep.life.rule.JvnStates.ORDINARY;
import static dev.lockstep.life.rule.JvnStates.SPECIAL;

/**
 * Hutton's variant of von Neumann's automaton, in which a single ordinary wire can write a cell and then retract.
 *
 * <p>A new arrow's direction is relative to the wire that writes it. So that the sensitised cell always sees that wire, its
 * tip stays excited: it is an ordinary arrow for a 1, and a special one for a 0. A pulse that follows the last bit of a signal
 * removes the tip. Sensitised states are written in binary here, as the bits that they have received.
 */
final class HuttonRule {
    private static final int LEFT = 1;
    private static final int BACK = 2;
    private static final int RIGHT = 3;

    private HuttonRule() {}

    static int next(JvnInputs inputs) {
        int own = inputs.own();
        if (own <= LAST_SENSITISED) {
            return constructed(inputs);
        }
        if (JvnStates.isSpecial(own)) {
            return special(inputs);
        }
        if (inputs.specialPulses() != 0) {
            return GROUND;
        }
        return JvnStates.isArrow(own) ? ordinary(inputs) : confluent(inputs);
    }

    private static int constructed(JvnInputs inputs) {
        int signal = 2 * inputs.own() + (inputs.ordinaryPulses() == 0 ? 0 : 1);
        int pulses = inputs.ordinaryPulses() | inputs.specialPulses();
        // Of several wires, the one that points east is followed first, and then north, west and south.
        int forward = Integer.numberOfTrailingZeros(pulses);
        if (signal == 0 && pulses != 0) {
            return ORDINARY + forward;
        }
        if (signal <= LAST_SENSITISED) {
            return signal;
        }
        if (pulses == 0) {
            return withoutWire(signal);
        }
        return switch (signal) {
            case 0b10000 -> arrow(ORDINARY, forward);
            case 0b10001 -> arrow(ORDINARY, forward + LEFT);
            case 0b1001 -> arrow(ORDINARY, forward + BACK);
            case 0b1010 -> arrow(ORDINARY, forward + RIGHT);
            // Golly makes a confluent state if the wire that is followed is special, and the pulse comes from another.
            case 0b1011 -> arrow((inputs.specialPulses() >> forward & 1) == 0 ? SPECIAL : CONFLUENT, forward);
            case 0b1100 -> arrow(SPECIAL, forward + LEFT);
            case 0b1101 -> arrow(SPECIAL, forward + BACK);
            case 0b1110 -> arrow(SPECIAL, forward + RIGHT);
            default -> CONFLUENT;
        };
    }

    private static int arrow(int kind, int direction) {
        return kind + direction % DIRECTIONS;
    }

    /** The definition leaves open what a signal makes once its wire is gone. These are the states that Golly gives. */
    private static int withoutWire(int signal) {
        return switch (signal) {
            case 0b1010 -> 0b111;
            case 0b1100 -> SPECIAL;
            case 0b1110 -> ORDINARY + EXCITED + BACK;
            default -> 0b1000;
        };
    }

    private static int ordinary(JvnInputs inputs) {
        int own = inputs.own();
        int ahead = inputs.ahead();
        boolean excited = JvnStates.isExcited(own);
        if (excited && ahead == 0b111) {
            // The tip has written a confluent cell, and retracts. A further pulse starts to write where it was.
            return inputs.fed() ? 0b1 : GROUND;
        }
        if (inputs.fed()) {
            boolean hasWritten = ahead == 0b1000 || ahead == (excited ? 0b100 : 0b101) || ahead == SPECIAL;
            return hasWritten ? GROUND : JvnStates.quiet(own) + EXCITED;
        }
        return excited && ahead <= 0b11 ? SPECIAL + EXCITED + JvnStates.direction(own) : JvnStates.quiet(own);
    }

    private static int special(JvnInputs inputs) {
        int own = inputs.own();
        int ahead = inputs.ahead();
        boolean pulse = inputs.ordinaryPulses() != 0;
        if (JvnStates.isExcited(own) && ahead == GROUND) {
            return inputs.fedByArrow() ? own : JvnStates.quiet(own);
        }
        if (JvnStates.isExcited(own) && ahead <= LAST_SENSITISED && inputs.ordinaryInputs() != 0) {
            // This is the tip of an ordinary wire, and is writing a 0.
            int ordinary = ORDINARY + JvnStates.direction(own);
            boolean signalGoesOn = ahead <= 0b100;
            return signalGoesOn ? (pulse ? ordinary + EXCITED : own) : (pulse ? GROUND : ordinary);
        }
        return pulse ? GROUND : JvnStates.quiet(own) + (inputs.fed() ? EXCITED : 0);
    }

    private static int confluent(JvnInputs inputs) {
        int own = inputs.own();
        boolean twoWiresCross = Integer.bitCount(inputs.ordinaryInputs() | inputs.specialInputs()) == 2
                && Integer.bitCount(inputs.outputs()) == 2;
        return own > LAST_OF_JVN29 || (own == CONFLUENT && twoWiresCross)
                ? JvnStates.crossing(JvnInputs.axes(inputs.ordinaryPulses()))
                : JvnStates.delayed(own, inputs.allInputsExcited());
    }
}

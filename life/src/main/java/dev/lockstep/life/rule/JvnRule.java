package dev.lockstep.life.rule;

import static dev.lockstep.life.rule.JvnStates.CONFLUENT;
import static dev.lockstep.life.rule.JvnStates.EXCITED;
import static dev.lockstep.life.rule.JvnStates.GROUND;
import static dev.lockstep.life.rule.JvnStates.HORIZONTAL;
import static dev.lockstep.life.rule.JvnStates.LAST_OF_JVN29;
import static dev.lockstep.life.rule.JvnStates.LAST_SENSITISED;
import static dev.lockstep.life.rule.JvnStates.ORDINARY;
import static dev.lockstep.life.rule.JvnStates.SPECIAL;
import static dev.lockstep.life.rule.JvnStates.VERTICAL;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Von Neumann's 29-state automaton, and its two variants with 32 states. {@link JvnStates} explains the terms. */
enum JvnRule implements DiagramBuilder.Reader {
    JVN29("JvN29", 29),

    /** Nobili's variant, in which a confluent cell can let two wires cross, and remembers a pulse if it has no output. */
    NOBILI32("Nobili32", 32),

    HUTTON32("Hutton32", 32);

    /** What a sensitised cell turns into, for the signals 1001, 1010 and so on up to 1111, and then 10000 and 10001. */
    private static final int[] CONSTRUCTED = {
        ORDINARY + 2, ORDINARY + 3, SPECIAL, SPECIAL + 1, SPECIAL + 2, SPECIAL + 3, CONFLUENT, ORDINARY, ORDINARY + 1
    };

    final String title;
    private final int states;

    JvnRule(String title, int states) {
        this.title = title;
        this.states = states;
    }

    /** Looks up a rule by its name, or by the older one that Golly also reads. */
    static Optional<JvnRule> named(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "jvn29", "jvn-29" -> Optional.of(JVN29);
            case "nobili32", "nobili-32", "jvn-32" -> Optional.of(NOBILI32);
            case "hutton32", "hutton-32", "modjvn-32" -> Optional.of(HUTTON32);
            default -> Optional.empty();
        };
    }

    /** The rule has no symmetry of the grid, since turning a pattern would have to change the states of its arrows too. */
    DecisionDiagram diagram() {
        return new DecisionDiagram(
                states, JvnInputs.CELLS, DiagramBuilder.layers(states, JvnInputs.CELLS.size(), this), Set.of());
    }

    @Override
    public long read(long summary, int input, int state) {
        return JvnInputs.read(summary, input, state);
    }

    @Override
    public int result(long summary) {
        var inputs = new JvnInputs(summary);
        if (this == HUTTON32) {
            return HuttonRule.next(inputs);
        }
        int own = inputs.own();
        if (own <= LAST_SENSITISED) {
            int signal = 2 * own + ((inputs.ordinaryPulses() | inputs.specialPulses()) == 0 ? 0 : 1);
            return signal <= LAST_SENSITISED ? signal : CONSTRUCTED[signal - LAST_SENSITISED - 1];
        }
        // A pulse of the other kind destroys a cell. In this, a confluent cell counts as ordinary.
        if ((JvnStates.isSpecial(own) ? inputs.ordinaryPulses() : inputs.specialPulses()) != 0) {
            return GROUND;
        }
        if (JvnStates.isArrow(own)) {
            return JvnStates.quiet(own) + (inputs.fed() ? EXCITED : 0);
        }
        return this == NOBILI32 ? nobiliConfluent(inputs) : JvnStates.delayed(own, inputs.allInputsExcited());
    }

    private static int nobiliConfluent(JvnInputs inputs) {
        int both = HORIZONTAL | VERTICAL;
        if (JvnInputs.axes(inputs.ordinaryInputs()) == both && JvnInputs.axes(inputs.outputs()) == both) {
            return JvnStates.crossing(JvnInputs.axes(inputs.ordinaryPulses()));
        }
        int own = inputs.own() > LAST_OF_JVN29 ? CONFLUENT : inputs.own();
        return inputs.outputs() == 0 && !inputs.allInputsExcited()
                ? own
                : JvnStates.delayed(own, inputs.allInputsExcited());
    }
}

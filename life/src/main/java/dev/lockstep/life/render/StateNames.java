package dev.lockstep.life.render;

import dev.lockstep.life.rule.RuleFamily;
import dev.lockstep.life.rule.RuleSpec;
import java.util.List;
import java.util.Optional;

/** Names the states of a rule, from its file or its family. */
public final class StateNames {
    /** A History rule has the first seven. */
    private static final List<String> SUPER = split("""
            off, on, history, marked on, marked off, start on, boundary, no-trail mark on, no-trail mark off, \
            on with trail 2, trail 2, on with trail 3, trail 3, no-trail 1, vanishing label, no-trail 2, removable label, \
            no-trail 3, cycling label 1, no-trail 4, cycling label 2, no-trail 5, cycling label 3, no-trail 6, \
            hidden label, no-trail 7""");

    private static final List<String> INVESTIGATOR = split("""
            off, on, killer on, killer off, eternal on, eternal off, blinking killer on, blinking killer off, egg on, \
            egg off, blinking on, blinking off, blinking egg on, blinking egg off, inverter, catalyst, catalyst killer, \
            on for births, on for survival, blinking on for births, blinking on for survival""");

    private static final List<String> VON_NEUMANN = split("""
            ground, S, S0, S1, S00, S01, S10, S11, S000, east, north, west, south, excited east, excited north, \
            excited west, excited south, special east, special north, special west, special south, excited special east, \
            excited special north, excited special west, excited special south, confluent, confluent excited next, \
            confluent excited, confluent excited twice, horizontal crossing, vertical crossing, double crossing""");

    private StateNames() {}

    private static List<String> split(String names) {
        return List.of(names.split(", ", -1));
    }

    public static Optional<String> of(RuleSpec rule, int state) {
        if (rule.definition().isTable() || !rule.definition().names().isEmpty()) {
            return Optional.ofNullable(rule.definition().names().get(state));
        }
        return switch (RuleFamily.of(rule)) {
            case HISTORY, SUPER -> Optional.of(SUPER.get(state));
            case INVESTIGATOR -> Optional.of(INVESTIGATOR.get(state));
            case VON_NEUMANN -> Optional.of(VON_NEUMANN.get(state));
            case LIFE_LIKE, GENERATIONS, HIGHER_RANGE -> Optional.empty();
        };
    }
}

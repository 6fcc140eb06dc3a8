package dev.lockstep.life.render;

import dev.lockstep.io.image.ColourRamp;
import dev.lockstep.life.rule.RuleFamily;
import dev.lockstep.life.rule.RuleSpec;

/** Gives each state of a rule its colour: the one from the rule's file, or else one that suits the rule's family. */
public final class StateColours {
    static final int EMPTY = 0x0B0E14;
    static final int LIVE = 0xF2F7FB;

    private static final ColourRamp DYING = ColourRamp.of(0xFFC247, 0xF2683C, 0xB5367A, 0x4B2A85);

    /** The states from 1 of a Super rule. A History rule has the first six. Live states are bright, and trails are dark. */
    private static final int[] SUPER = {
        0x4BF08A, 0x1D3470, 0xE6FFE9, 0xE8453C, 0xF5DC3C, 0x7B8494, 0xF779B8, 0x7A2A80, 0x3FB8F5, 0x17466E, 0x4FDCCB,
        0x17694A, 0xFFFFFF, 0xD9603F, 0xF59486, 0xB5628A, 0xFAA532, 0xB8A27C, 0x5CF0FA, 0x9AA3B0, 0xC6F58C, 0xC9939E,
        0x22D97A, 0x12161F, 0xF5348C
    };

    /** The states from 1 of an Investigator rule. Each kind of cell has a hue, which is bright when on and dark when off. */
    private static final int[] INVESTIGATOR = {
        0x4BF08A, 0x3FB8F5, 0xE8453C, 0xF2F7FB, 0x4E5663, 0xE055F0, 0x4B2A85, 0xF5DC3C, 0x8C7A1E, 0x9ACC32, 0x1F7038,
        0xFA9428, 0x854A14, 0x3A4BE8, 0xBEC5CF, 0x7B8494, 0xF57D96, 0xA3249E, 0x1B9C88, 0x14524A
    };

    /** The groups of von Neumann's states: sensitised, ordinary, ordinary and excited, special, and special and excited. */
    private static final ColourRamp SENSITISED = ColourRamp.of(0xF2683C, 0xF5E65A);

    private static final int[] TRANSMITTING = {0x4A63E0, 0x2FBF55, 0xD93A36, 0xB04DF0};
    private static final int[] CONFLUENT = {0x4BF0B0, 0xFA9450, 0xFAF59B, 0x3ED3DB, 0x2FA9B8, 0x288A9C, 0x226E80};
    private static final int FIRST_TRANSMITTING = 9;
    private static final int FIRST_CONFLUENT = 25;

    private StateColours() {}

    /** Returns a state's colour, as 0xRRGGBB. */
    public static int of(RuleSpec rule, int state) {
        Integer given = rule.definition().colours().get(state);
        if (given != null) {
            return given;
        }
        if (state == 0) {
            return EMPTY;
        }
        return switch (RuleFamily.of(rule)) {
            case HISTORY, SUPER -> SUPER[state - 1];
            case INVESTIGATOR -> INVESTIGATOR[state - 1];
            case VON_NEUMANN -> vonNeumann(state);
            case LIFE_LIKE, GENERATIONS, HIGHER_RANGE ->
                state == 1
                        ? LIVE
                        : DYING.at((state - 2.0) / Math.max(1, rule.transition().states() - 3));
        };
    }

    /** The four directions of a transmitting state are shades of one colour. */
    private static int vonNeumann(int state) {
        if (state < FIRST_TRANSMITTING) {
            return SENSITISED.at((state - 1.0) / (FIRST_TRANSMITTING - 2));
        }
        int index = state - FIRST_TRANSMITTING;
        return state < FIRST_CONFLUENT
                ? ColourRamp.mix(TRANSMITTING[index / 4], LIVE, 0.11 * (index % 4))
                : CONFLUENT[state - FIRST_CONFLUENT];
    }
}

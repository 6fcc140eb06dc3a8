package dev.lockstep.life;

import java.util.Map;
import java.util.Optional;

/** The common names of the commonest objects of Conway's Life, such as block, blinker and glider. */
public final class ObjectNames {
    private static final Map<String, String> NAMES = Map.ofEntries(
            Map.entry("xs4_33", "block"),
            Map.entry("xs4_252", "tub"),
            Map.entry("xs5_253", "boat"),
            Map.entry("xs6_696", "beehive"),
            Map.entry("xs6_356", "ship"),
            Map.entry("xs6_25a4", "barge"),
            Map.entry("xs6_39c", "aircraft carrier"),
            Map.entry("xs6_bd", "snake"),
            Map.entry("xs7_2596", "loaf"),
            Map.entry("xs7_25ac", "long boat"),
            Map.entry("xs7_178c", "eater 1"),
            Map.entry("xs7_3lo", "long snake"),
            Map.entry("xs8_6996", "pond"),
            Map.entry("xs8_69ic", "mango"),
            Map.entry("xs8_25ak8", "long barge"),
            Map.entry("xs8_35ac", "long ship"),
            Map.entry("xs8_3pm", "shillelagh"),
            Map.entry("xs8_178k8", "tub with tail"),
            Map.entry("xs8_312ko", "canoe"),
            Map.entry("xs9_31ego", "integral sign"),
            Map.entry("xs9_178ko", "trans-boat with tail"),
            Map.entry("xs9_25ako", "very long boat"),
            Map.entry("xs9_4aar", "hat"),
            Map.entry("xs10_g8o652z01", "boat-tie"),
            Map.entry("xs10_35ako", "very long ship"),
            Map.entry("xs11_g8o652z11", "boat tie ship"),
            Map.entry("xs12_g8o653z11", "ship-tie"),
            Map.entry("xs12_raar", "table on table"),
            Map.entry("xs14_g88m952z121", "half-bakery"),
            Map.entry("xs14_69bqic", "paperclip"),
            Map.entry("xs14_g88b96z123", "big S"),
            Map.entry("xs16_g88m996z1221", "bi-pond"),
            Map.entry("xs18_rhe0ehr", "dead spark coil"),
            Map.entry("xp2_7", "blinker"),
            Map.entry("xp2_7e", "toad"),
            Map.entry("xp2_318c", "beacon"),
            Map.entry("xp2_2a54", "clock"),
            Map.entry("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
            Map.entry("xp15_4r4z4r4", "pentadecathlon"),
            Map.entry("xq4_153", "glider"),
            Map.entry("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"),
            Map.entry("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"),
            Map.entry("xq4_6frc", "lightweight spaceship"),
            Map.entry("xq4_27dee6", "middleweight spaceship"),
            Map.entry("xq4_27deee6", "heavyweight spaceship"));

    /** What the names without cells stand for, by their first letters. */
    private static final Map<String, String> KINDS = Map.of(
            "yl", "linear growth",
            "zz", "irregular growth",
            "ov", "oversized object",
            "PATHOLOGICAL", "unidentified object",
            "methuselah", "long-lived soup",
            "messless", "soup that dies out late",
            "megasized", "soup with a large ash");

    private ObjectNames() {}

    /**
     * Returns the common name of an apgcode, if it has one here. Under a rule other than Life, only still lifes, the
     * blinker and the glider are named, since other objects with the same cells may behave differently. Growth,
     * oversized objects and tallies are described by their kind.
     */
    public static Optional<String> of(Rule rule, String apgcode) {
        boolean named = rule.equals(Rule.LIFE)
                || apgcode.startsWith("xs")
                || apgcode.equals("xq4_153")
                || apgcode.equals("xp2_7");
        return Optional.ofNullable(named ? NAMES.get(apgcode) : null)
                .or(() -> Optional.ofNullable(KINDS.get(apgcode.split("[0-9_]", 2)[0])));
    }
}

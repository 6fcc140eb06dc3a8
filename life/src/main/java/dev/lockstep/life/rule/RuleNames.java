package dev.lockstep.life.rule;

import java.util.Optional;

/** Rules that go by a name, and the kinds of rule that Lockstep recognises only to refuse them. */
final class RuleNames {
    private RuleNames() {}

    /** The rule with this name, which is in lower case. Punctuation in a name does not matter. */
    static Optional<String> lookUp(String name) {
        return Optional.ofNullable(
                switch (name.replace("&", "and").replaceAll("[-_'’.]", "")) {
                    case "life", "conway", "conwayslife", "gameoflife", "conwaysgameoflife" -> "b3/s23";
                    case "2x2" -> "b36/s125";
                    case "34life" -> "b34/s34";
                    case "amoeba" -> "b357/s1358";
                    case "anneal" -> "b4678/s35678";
                    case "antilife" -> "b0123478/s01234678";
                    case "assimilation" -> "b345/s4567";
                    case "briansbrain" -> "/2/3";
                    case "coagulations" -> "b378/s235678";
                    case "coral" -> "b3/s45678";
                    case "dayandnight", "daynight" -> "b3678/s34678";
                    case "diamoeba" -> "b35678/s5678";
                    case "drylife" -> "b37/s23";
                    case "eightlife" -> "b3/s238";
                    case "fredkin" -> "b1357/s02468";
                    case "gnarl" -> "b1/s1";
                    case "highlife" -> "b36/s23";
                    case "honeylife" -> "b38/s238";
                    case "justfriends" -> "b2-a/s12";
                    case "lifewithoutdeath", "flakes" -> "b3/s012345678";
                    case "livefreeordie" -> "b2/s0";
                    case "longlife" -> "b345/s5";
                    case "maze" -> "b3/s12345";
                    case "mazectric" -> "b3/s1234";
                    case "morley", "move" -> "b368/s245";
                    case "pedestrianlife" -> "b38/s23";
                    case "replicator" -> "b1357/s1357";
                    case "seeds" -> "b2/s";
                    case "serviettes" -> "b234/s";
                    case "stains" -> "b3678/s235678";
                    case "starwars" -> "345/2/4";
                    case "tlife" -> "b3/s2-i34q";
                    case "vote" -> "b5678/s45678";
                    case "walledcities" -> "b45678/s2345";
                    default -> null;
                });
    }

    /** The unsupported family to which a rule in lower case belongs, if it can be told. */
    static Optional<String> unsupportedFamily(String rule) {
        if (rule.matches("r[0-9]+,.*|[0-9]+(,[0-9]+){4}|(g[0-9]+)?r[0-9]+b.*")) {
            return Optional.of("Larger than Life and other higher-range rules");
        }
        if (rule.matches("(w|rule|wolfram)[0-9]+")) {
            return Optional.of("Wolfram's one-dimensional rules");
        }
        if (rule.matches("(jvn|nobili|hutton)-?(29|32)")) {
            return Optional.of("von Neumann's 29-state automaton (JvN) and its variants");
        }
        if (rule.endsWith("super") || rule.endsWith("investigator")) {
            return Optional.of("Super and Investigator rules");
        }
        return Optional.empty();
    }
}

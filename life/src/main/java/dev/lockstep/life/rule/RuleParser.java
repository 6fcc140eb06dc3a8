package dev.lockstep.life.rule;

import dev.lockstep.life.RuleException;
import java.util.Base64;
import java.util.BitSet;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses a rule in any of the spellings that docs/rules.md lists.
 *
 * <p>The text before the colon becomes a {@link Transition}, and {@link TopologyParser} reads the grid after it. A new
 * family of rules gets a branch in {@link #transition}, and is removed from {@link UnsupportedFamilies}.
 */
public final class RuleParser {
    private static final int MAX_LENGTH = 1000;

    private static final String HISTORY = "History";

    /**
     * Matches neighbour counts with their Hensel letters. It leaves out the letters that mark a rule's parts or family.
     */
    private static final String COUNTS = "(?:[0-9][-0-9aceijkm-rtuwyz]*)?";

    private static final Pattern BIRTH_SURVIVAL = Pattern.compile("(?:g(?<leadingStates>[0-9]+)[/_]?(?=[bs]))?"
            + "(?<mark1>[bs]?)(?<half1>" + COUNTS + ")"
            + "(?:(?:[/_]|(?=[bs]))(?<mark2>[bs]?)(?<half2>" + COUNTS + "))?"
            + "(?<shape1>[hv]?)(?:[/_][cg]?(?<states>[0-9]+)(?<shape2>[hv]?))?");

    /**
     * Matches a MAP rule, whose padding is optional. A slash is also a base64 digit, so only the length of the digits
     * tells where a state count starts.
     */
    private static final Pattern MAP =
            Pattern.compile("(?i:map)([A-Za-z0-9+/]{86}|[A-Za-z0-9+/]{22}|[A-Za-z0-9+/]{6})(?:==)?(?:/([0-9]+))?");

    /**
     * A rule without its History suffix and its grid.
     *
     * @param name its canonical spelling
     * @param states the number of states, if it is a Generations rule
     */
    private record BaseRule(
            String name, NeighbourhoodTable table, Neighbourhood neighbourhood, Optional<Integer> states) {}

    private RuleParser() {}

    /**
     * Parses a rule, with its grid if it has one.
     *
     * @throws RuleException with a message that quotes the rule and says what is wrong with it
     */
    public static RuleSpec parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new RuleException("a rule cannot be longer than " + MAX_LENGTH + " characters");
        }
        // Text from word processors and web pages may have no-break spaces and typographic dashes.
        String rule = text.replaceAll("[\\s\\p{Z}]", "").replaceAll("[\\u2010-\\u2014\\u2212]", "-");
        try {
            int colon = rule.indexOf(':');
            if (colon < 0) {
                return transition(rule);
            }
            RuleSpec spec = transition(rule.substring(0, colon));
            return spec.on(TopologyParser.parse(rule.substring(colon + 1).toLowerCase(Locale.ROOT)));
        } catch (RuleException e) {
            throw new RuleException("rule '" + text.strip().replaceAll("\\p{Cc}", "?") + "': " + e.getMessage());
        }
    }

    private static RuleSpec transition(String rule) {
        int stem = rule.length() - HISTORY.length();
        boolean history = rule.regionMatches(true, stem, HISTORY, 0, HISTORY.length());
        if (history) {
            return history(base(rule.substring(0, stem).replaceFirst("(?<=.)[-_]$", ""), true));
        }
        BaseRule base = base(rule, false);
        if (base.states.isEmpty()) {
            return unbounded(base.name, CircuitTransition.TwoState.of(base.table));
        }
        if (base.table.lives(0)) {
            throw new RuleException("Generations rules with B0 are not supported");
        }
        return unbounded(base.name, new CircuitTransition.Generations(base.table, base.states.get()));
    }

    private static RuleSpec history(BaseRule base) {
        if (base.states.isPresent()) {
            throw new RuleException("History can be added only to a rule with two states");
        }
        CircuitTransition stored = CircuitTransition.TwoState.of(base.table);
        if (stored.strobes()) {
            throw new RuleException("a History rule with B0 needs S" + base.neighbourhood.size() + " too");
        }
        return unbounded(
                (base.name.equals("B3/S23") ? "Life" : base.name) + HISTORY,
                new CircuitTransition.History(
                        stored.tables().getFirst(), base.neighbourhood.mask | NeighbourhoodTable.CENTRE));
    }

    private static RuleSpec unbounded(String name, Transition transition) {
        return new RuleSpec(name, transition, Topology.UNBOUNDED, false);
    }

    private static BaseRule base(String rule, boolean history) {
        Matcher map = MAP.matcher(rule);
        if (map.matches()) {
            return map(map.group(1), Optional.ofNullable(map.group(2)).map(RuleParser::states), history);
        }
        String lower = rule.toLowerCase(Locale.ROOT);
        Matcher birthSurvival = BIRTH_SURVIVAL.matcher(lower);
        if (birthSurvival.matches()
                && (!birthSurvival.group("mark1").isEmpty() || birthSurvival.group("half2") != null)) {
            return birthSurvival(birthSurvival);
        }
        Optional<String> named = RuleNames.lookUp(lower);
        if (named.isPresent()) {
            return base(named.get(), history);
        }
        Optional<String> family = UnsupportedFamilies.of(lower);
        if (family.isPresent()) {
            throw new RuleException(family.get() + " are not supported");
        }
        if (rule.startsWith("MAP")) {
            throw new RuleException("MAP must be followed by 86, 22 or 6 base64 characters");
        }
        throw new RuleException(
                lower.matches("[a-z]{2}.*|[ac-rt-z][-_0-9].*|[0-9]+[a-z]{2}[^/]*")
                        ? "no rule has this name, and .rule tables and trees are not supported"
                        : "it is not a rule like B3/S23, B2-a/S12, 345/2/4 or MAP…");
    }

    private static BaseRule birthSurvival(Matcher parts) {
        String firstMark = parts.group("mark1");
        String secondMark = optional(parts, "mark2").orElse("");
        if (!firstMark.isEmpty() && firstMark.equals(secondMark)) {
            throw new RuleException("it has " + firstMark.toUpperCase(Locale.ROOT) + " twice");
        }
        if (parts.group("leadingStates") != null && parts.group("states") != null) {
            throw new RuleException("it gives the number of states twice");
        }
        Neighbourhood neighbourhood =
                switch (parts.group("shape1") + optional(parts, "shape2").orElse("")) {
                    case "" -> Neighbourhood.MOORE;
                    case "h" -> Neighbourhood.HEXAGONAL;
                    case "v" -> Neighbourhood.VON_NEUMANN;
                    default -> throw new RuleException("it names two neighbourhoods");
                };
        Conditions first = Conditions.parse(parts.group("half1"), neighbourhood);
        Conditions second = Conditions.parse(optional(parts, "half2").orElse(""), neighbourhood);
        // Survival comes first, unless a B or an S says otherwise.
        boolean birthFirst = firstMark.equals("b") || secondMark.equals("s");
        Conditions birth = birthFirst ? first : second;
        Conditions survival = birthFirst ? second : first;
        Optional<Integer> states = optional(parts, "leadingStates")
                .or(() -> optional(parts, "states"))
                .map(RuleParser::states);

        BitSet born = birth.arrangements();
        BitSet survives = survival.arrangements();
        var table = new NeighbourhoodTable(
                cells -> ((cells & NeighbourhoodTable.CENTRE) == 0 ? born : survives).get(cells & neighbourhood.mask));
        String name = states.isPresent() ? survival + "/" + birth + "/" + states.get() : "B" + birth + "/S" + survival;
        return new BaseRule(name + neighbourhood.suffix, table, neighbourhood, states);
    }

    private static BaseRule map(String digits, Optional<Integer> states, boolean history) {
        byte[] bits = Base64.getDecoder().decode(digits);
        Neighbourhood neighbourhood = switch (digits.length()) {
            case 6 -> Neighbourhood.VON_NEUMANN;
            case 22 -> Neighbourhood.HEXAGONAL;
            default -> Neighbourhood.MOORE;
        };
        // Golly reads the rows of a hexagonal neighbourhood from the bottom up, but only in a rule with two states.
        boolean upwards = neighbourhood == Neighbourhood.HEXAGONAL && states.isEmpty() && !history;
        Symmetry order = upwards ? Symmetry.MIRROR_Y : Symmetry.IDENTITY;
        int counted = NeighbourhoodTable.transform(neighbourhood.mask | NeighbourhoodTable.CENTRE, order);
        var table = new NeighbourhoodTable(cells -> {
            int index = Integer.compress(NeighbourhoodTable.transform(cells, order), counted);
            return (bits[index / Byte.SIZE] << (index % Byte.SIZE) & 0x80) != 0;
        });
        String name = "MAP" + Base64.getEncoder().withoutPadding().encodeToString(bits);
        return new BaseRule(name + states.map(count -> "/" + count).orElse(""), table, neighbourhood, states);
    }

    private static int states(String digits) {
        int states = digits.length() > 9 ? 0 : Integer.parseInt(digits);
        if (states < 2 || states > Transition.MAX_STATES) {
            throw new RuleException(
                    "a Generations rule has from 2 to " + Transition.MAX_STATES + " states, not " + digits);
        }
        return states;
    }

    private static Optional<String> optional(Matcher parts, String group) {
        return Optional.ofNullable(parts.group(group));
    }
}

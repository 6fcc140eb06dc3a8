package dev.lockstep.life.rule;

import dev.lockstep.life.RuleException;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the notations of rules that are one table of the 3×3 square: B/S, Generations, MAP and Wolfram's numbers. */
final class LifeLikeParser {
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

    private static final Pattern WOLFRAM = Pattern.compile("(?:w|rule|wolfram)([0-9]+)");

    private static final int MAX_WOLFRAM = 254;

    private LifeLikeParser() {}

    /**
     * Parses a rule that has no spaces, suffix or grid. The result is empty if the text is in none of these notations.
     *
     * @param suffixed whether a {@link StateSuffix} followed it
     */
    static Optional<LifeLikeRule> parse(String rule, boolean suffixed) {
        Matcher map = MAP.matcher(rule);
        if (map.matches()) {
            return Optional.of(
                    map(map.group(1), Optional.ofNullable(map.group(2)).map(LifeLikeParser::states), suffixed));
        }
        Matcher wolfram = WOLFRAM.matcher(rule.toLowerCase(Locale.ROOT));
        if (wolfram.matches()) {
            // Golly takes no suffix after Wolfram's notation, but it runs the same rule as a MAP.
            LifeLikeRule parsed = wolfram(wolfram.group(1));
            return Optional.of(suffixed ? parsed.asMap() : parsed);
        }
        return parseBirthSurvival(rule);
    }

    /** Parses a rule in B/S or Generations notation. The result is empty if the text is in neither. */
    static Optional<LifeLikeRule> parseBirthSurvival(String rule) {
        Matcher parts = BIRTH_SURVIVAL.matcher(rule.toLowerCase(Locale.ROOT));
        return parts.matches() && (!parts.group("mark1").isEmpty() || parts.group("half2") != null)
                ? Optional.of(birthSurvival(parts))
                : Optional.empty();
    }

    /** A one-dimensional rule draws its generations as rows: no cell dies, and one is born from the three above it. */
    private static LifeLikeRule wolfram(String digits) {
        int number = digits.length() > 9 ? -1 : Integer.parseInt(digits);
        if (number < 0 || number > MAX_WOLFRAM || number % 2 != 0) {
            throw new RuleException(
                    "Wolfram's number must be even, so that empty space stays empty, and at most " + MAX_WOLFRAM);
        }
        var table = new NeighbourhoodTable(
                cells -> (cells & NeighbourhoodTable.CENTRE) != 0 || (number >> (cells >> 6) & 1) != 0);
        return new LifeLikeRule("W" + number, table, Neighbourhood.MOORE, Optional.empty());
    }

    private static LifeLikeRule birthSurvival(Matcher parts) {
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
                .map(LifeLikeParser::states);
        return LifeLikeRule.of(birth, survival, neighbourhood, states);
    }

    private static LifeLikeRule map(String digits, Optional<Integer> states, boolean suffixed) {
        byte[] bits = Base64.getDecoder().decode(digits);
        Neighbourhood neighbourhood = switch (digits.length()) {
            case 6 -> Neighbourhood.VON_NEUMANN;
            case 22 -> Neighbourhood.HEXAGONAL;
            default -> Neighbourhood.MOORE;
        };
        // Golly reads the rows of a hexagonal neighbourhood from the bottom up, but only in a rule with two states.
        boolean upwards = neighbourhood == Neighbourhood.HEXAGONAL && states.isEmpty() && !suffixed;
        Symmetry order = upwards ? Symmetry.MIRROR_Y : Symmetry.IDENTITY;
        int counted = NeighbourhoodTable.transform(neighbourhood.mask | NeighbourhoodTable.CENTRE, order);
        var table = new NeighbourhoodTable(cells -> {
            int index = Integer.compress(NeighbourhoodTable.transform(cells, order), counted);
            return (bits[index / Byte.SIZE] << (index % Byte.SIZE) & 0x80) != 0;
        });
        var rule = new LifeLikeRule(LifeLikeRule.mapName(bits, states), table, neighbourhood, states);
        // An isotropic hexagonal rule is written to files as a MAP, for Golly, and gets its letters back here.
        return neighbourhood == Neighbourhood.HEXAGONAL
                ? rule.inLetters().filter(LifeLikeRule::hasHexagonalLetters).orElse(rule)
                : rule;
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

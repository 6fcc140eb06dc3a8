package dev.lockstep.life.rule;

import dev.lockstep.life.RuleException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Parses a built-in rule in any of the spellings that docs/rules.md lists.
 *
 * <p>A rule's text is one rule, or two that alternate, then perhaps a {@link StateSuffix}, and then perhaps a colon and a
 * grid. This class takes it apart, looks up names, and leaves the notations to {@link LifeLikeParser}, {@link
 * RangeRuleParser} and {@link TopologyParser}. A new family of rules is also removed from {@link UnsupportedFamilies}.
 */
public final class RuleParser {
    /** The longest text, as in Golly. */
    private static final int MAX_LENGTH = 2000;

    private static final String ALTERNATION = "|";

    /** Matches the canonical spelling of a hexagonal rule that has letters and does not alternate. */
    private static final String HEXAGONAL_LETTERS = "[-0-9BS/]*[omp][-0-9ompS/]*H[A-Za-z]*";

    /**
     * A rule's text without its grid.
     *
     * @param phases one rule or two, with any names replaced by what they stand for
     */
    private record Parts(List<String> phases, Optional<StateSuffix> suffix) {
        static Parts of(String rule) {
            Optional<StateSuffix> suffix = StateSuffix.of(rule);
            List<String> phases = split(rule)
                    .map(phase -> suffix.map(word -> word.removeFrom(phase)).orElse(phase))
                    .flatMap(phase -> split(RuleNames.lookUp(phase).orElse(phase)))
                    .toList();
            if (phases.size() > 2) {
                throw new RuleException("only two rules can alternate");
            }
            return new Parts(phases, suffix);
        }

        private static Stream<String> split(String rule) {
            return Stream.of(rule.split("\\" + ALTERNATION, -1));
        }
    }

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
        String rule = normalized(text);
        try {
            int colon = rule.indexOf(':');
            Topology grid = colon < 0
                    ? Topology.UNBOUNDED
                    : TopologyParser.parse(rule.substring(colon + 1).toLowerCase(Locale.ROOT));
            RuleSpec spec = parse(colon < 0 ? rule : rule.substring(0, colon), grid, colon >= 0);
            if (spec.toString().length() > MAX_LENGTH) {
                throw new RuleException("as it is spelt in files, it is longer than " + MAX_LENGTH + " characters");
            }
            return spec;
        } catch (RuleException e) {
            throw quoting(text, e);
        }
    }

    /** Removes the blanks of every kind, and replaces the typographic dashes of word processors and web pages. */
    static String normalized(String text) {
        return text.replaceAll("[\\s\\p{Z}]", "").replaceAll("[\\u2010-\\u2014\\u2212]", "-");
    }

    /** Returns a fault with the rule's text before its cause, and without control characters. */
    static RuleException quoting(String text, RuleException fault) {
        return new RuleException(("rule '" + text.strip() + "': " + fault.getMessage()).replaceAll("\\p{Cc}", "?"));
    }

    /**
     * Adapts a built-in rule that has been given another grid. A higher-range rule widens a small grid, and its triangles are
     * counted from the grid's corner. Any other rule is returned as it is.
     */
    public static RuleSpec fitToGrid(RuleSpec spec) {
        return spec.name().indexOf(',') < 0
                ? spec
                : higherRange(Parts.of(spec.name()))
                        .map(rule -> rule.on(spec.topology(), spec.namesTopology()))
                        .orElse(spec);
    }

    /**
     * Spells a rule and its grid so that Golly reads it, if Golly can run it at all. That is its own spelling, but for an
     * isotropic hexagonal rule, which becomes a MAP. Parsing the result gives the same rule again.
     */
    public static String spellingForGolly(RuleSpec spec) {
        if (!spec.name().matches(HEXAGONAL_LETTERS)) {
            return spec.toString();
        }
        Parts parts = Parts.of(spec.name());
        return LifeLikeParser.parse(parts.phases.getFirst(), parts.suffix.isPresent())
                .map(rule -> rule.asMap().name()
                        + parts.suffix.map(word -> word.spelling).orElse("")
                        + spec.topology())
                .orElseGet(spec::toString);
    }

    /** Spells a two-state table in B/S notation, with Hensel's letters if it needs them, and otherwise as a MAP. */
    public static String spelling(NeighbourhoodTable table) {
        var rule = new LifeLikeRule("", table, Neighbourhood.MOORE, Optional.empty());
        return rule.inLetters().orElseGet(rule::asMap).name();
    }

    private static RuleSpec parse(String rule, Topology grid, boolean namesGrid) {
        // Most runs have a plain B/S rule. Loading the names and the other notations would delay each by 30 ms.
        Optional<LifeLikeRule> plain = LifeLikeParser.parseBirthSurvival(rule);
        if (plain.isPresent()) {
            return new RuleSpec(plain.get().name(), lifeLike(List.of(plain.get()), Optional.empty()), grid, namesGrid);
        }
        Optional<JvnRule> jvn = JvnRule.named(rule);
        if (jvn.isPresent()) {
            return new RuleSpec(jvn.get().title, jvn.get().diagram(), grid, namesGrid);
        }
        Parts parts = Parts.of(rule);
        Optional<RangeRule> higherRange = higherRange(parts);
        if (higherRange.isPresent()) {
            return higherRange.get().on(grid, namesGrid);
        }
        List<LifeLikeRule> phases = parts.phases.stream()
                .map(phase ->
                        LifeLikeParser.parse(phase, parts.suffix.isPresent()).orElseThrow(() -> refusal(phase)))
                .distinct()
                .toList();
        String name = phases.stream().map(LifeLikeRule::name).collect(Collectors.joining(ALTERNATION));
        if (parts.suffix.isPresent()) {
            name = (name.equals("B3/S23") ? "Life" : name) + parts.suffix.get().spelling;
        }
        return new RuleSpec(name, lifeLike(phases, parts.suffix), grid, namesGrid);
    }

    private static Optional<RangeRule> higherRange(Parts parts) {
        List<RangeRule> phases = parts.phases.stream()
                .flatMap(phase -> RangeRuleParser.parse(phase).stream())
                .toList();
        if (!phases.isEmpty() && parts.suffix.isPresent()) {
            throw new RuleException(
                    parts.suffix.get().spelling + " can be added only to a rule in B/S or MAP notation");
        }
        if (!phases.isEmpty() && phases.size() < parts.phases.size()) {
            throw new RuleException("a higher-range rule can alternate only with another");
        }
        return phases.stream().reduce(RangeRule::alternatingWith);
    }

    private static Transition lifeLike(List<LifeLikeRule> phases, Optional<StateSuffix> suffix) {
        LifeLikeRule first = phases.getFirst();
        if (phases.size() > 1) {
            first.requireCanAlternateWith(phases.getLast());
        }
        // A single rule with B0 may be stored in two phases. Rules that alternate have no B0.
        List<NeighbourhoodTable> tables = phases.size() == 1
                ? CircuitTransition.TwoState.of(first.table()).tables()
                : List.of(first.table(), phases.getLast().table());
        if (suffix.isPresent()) {
            if (first.states().isPresent()) {
                throw new RuleException(suffix.get().spelling + " can be added only to a rule with two states");
            }
            if (tables.size() > phases.size()) {
                throw new RuleException("with " + suffix.get().spelling + ", a rule with B0 needs S"
                        + first.neighbourhood().size() + " too");
            }
            return suffix.get().addTo(tables, first.neighbourhood());
        }
        if (first.states().isEmpty()) {
            return new CircuitTransition.TwoState(tables);
        }
        if (first.table().lives(0)) {
            throw new RuleException("Generations rules with B0 are not supported");
        }
        return new CircuitTransition.Generations(tables, first.states().get());
    }

    /** Explains why text is in no notation. */
    private static RuleException refusal(String rule) {
        Optional<String> family = UnsupportedFamilies.of(rule);
        if (family.isPresent()) {
            return new RuleException(family.get() + " are not supported");
        }
        if (JvnRule.named(rule).isPresent()) {
            return new RuleException(rule + " cannot alternate, or take a suffix");
        }
        if (rule.startsWith("MAP")) {
            return new RuleException("MAP must be followed by 86, 22 or 6 base64 characters");
        }
        return new RuleException(
                rule.toLowerCase(Locale.ROOT).matches("[a-z]{2}.*|[ac-rt-z][-_0-9].*|[0-9]+[a-z]{2}[^/]*")
                        ? "no built-in rule has this name"
                        : "it is not a rule like B3/S23, B2-a/S12, 345/2/4, R5,C0,S33-57,B34-45 or MAP…");
    }
}

package dev.lockstep.life.rule;

import java.util.List;
import java.util.Optional;

/** The words that can follow a two-state rule of the 3×3 square, to give it more states. */
enum StateSuffix {
    HISTORY("History"),
    SUPER("Super"),
    INVESTIGATOR("Investigator");

    final String spelling;

    StateSuffix(String spelling) {
        this.spelling = spelling;
    }

    /** The suffix that a rule ends in, in any letter case. */
    static Optional<StateSuffix> of(String rule) {
        for (StateSuffix suffix : values()) {
            int length = suffix.spelling.length();
            if (rule.regionMatches(true, rule.length() - length, suffix.spelling, 0, length)) {
                return Optional.of(suffix);
            }
        }
        return Optional.empty();
    }

    /** Returns a rule without this suffix, and without a hyphen or underscore before it. */
    String removeFrom(String rule) {
        return of(rule).equals(Optional.of(this))
                ? rule.substring(0, rule.length() - spelling.length()).replaceFirst("(?<=.)[-_]$", "")
                : rule;
    }

    /** The transition, given the table of each phase. */
    Transition addTo(List<NeighbourhoodTable> tables, Neighbourhood neighbourhood) {
        if (this == HISTORY) {
            return new CircuitTransition.History(tables, neighbourhood.mask | NeighbourhoodTable.CENTRE);
        }
        return tables.stream()
                .map(table ->
                        this == SUPER ? SuperRule.of(table, neighbourhood) : InvestigatorRule.of(table, neighbourhood))
                .reduce(DecisionDiagram::alternatingWith)
                .orElseThrow();
    }
}

package dev.lockstep.life.rule.table;

import java.util.BitSet;

/** An entry of a transition in a table: a variable, or a single state. Two entries are the same variable if they are identical. */
final class Term {
    private final String name;
    private final int[] values;
    private final int[] ranks;
    private final BitSet set = new BitSet();

    /**
     * Makes a term from its distinct states, in the order in which the table lists them.
     *
     * @param states the rule's number of states
     */
    Term(String name, int[] values, int states) {
        this.name = name;
        this.values = values;
        ranks = new int[states];
        for (int i = 0; i < values.length; i++) {
            ranks[values[i]] = i + 1;
            set.set(values[i]);
        }
    }

    String name() {
        return name;
    }

    int size() {
        return values.length;
    }

    /** Returns a state's place in the list, counted from 1, or 0 if the term does not match the state. */
    int rank(int state) {
        return ranks[state];
    }

    int stateOfRank(int rank) {
        return values[rank - 1];
    }

    boolean matchesSameStates(Term other) {
        return set.equals(other.set);
    }
}

package dev.lockstep.viewer.life;

import dev.lockstep.life.ReadOptions;
import dev.lockstep.life.Rule;
import java.util.ArrayList;
import java.util.List;

/**
 * The rules that the user has brought into a viewer, which exist only in memory. A later pattern, or the soup form, can name
 * one. Any thread may use this.
 */
public final class KnownRules {
    /** The oldest rule is forgotten after this many, since one may take much memory. */
    private static final int MAX_RULES = 16;

    private final ReadOptions search;

    /** The latest comes first. */
    private final List<Rule> rules = new ArrayList<>();

    /** Takes the options that say where other rules are looked for. */
    public KnownRules(ReadOptions search) {
        this.search = search;
    }

    /** Remembers a rule in place of any other of its name. */
    public synchronized void add(Rule rule) {
        rules.removeIf(known -> known.name().equals(rule.name()));
        rules.addFirst(rule);
        if (rules.size() > MAX_RULES) {
            rules.removeLast();
        }
    }

    /** Returns options that find these rules. */
    public synchronized ReadOptions options() {
        return search.withKnownRules(rules);
    }

    /** Parses what was typed into the soup form. The name of the rule that is playing means that very rule. */
    public synchronized Rule parse(String text, Rule playing) {
        List<Rule> all = new ArrayList<>(rules);
        all.addFirst(playing);
        return Rule.parse(text, search.withKnownRules(all));
    }
}

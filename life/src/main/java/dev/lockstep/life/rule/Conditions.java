package dev.lockstep.life.rule;

import dev.lockstep.life.RuleException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * The birth or the survival half of a B/S rule, such as {@code 23} or {@code 2-i34q}. It stands for a set of
 * arrangements of live neighbours.
 *
 * <p>A digit names all arrangements of that many neighbours. Each of the {@link Letters} after the digit picks a class of
 * them. A minus leaves those classes out instead.
 *
 * <p>A count may be repeated. As in Golly, its later terms only add the letters that they name, or take them away.
 */
final class Conditions {
    private final Neighbourhood neighbourhood;

    /** For each count, a bit for each class that is included. A count that has no letters uses bit 0. */
    private final int[] classes = new int[9];

    /** The counts that have appeared so far. */
    private final BitSet seen = new BitSet();

    /** For each count, the last term that had letters. */
    private final Map<Integer, String> lastLetteredTerm = new HashMap<>();

    private Conditions(Neighbourhood neighbourhood) {
        this.neighbourhood = neighbourhood;
    }

    /** Parses text that is in lower case. */
    static Conditions parse(String text, Neighbourhood neighbourhood) {
        var conditions = new Conditions(neighbourhood);
        for (String term : text.split("(?=[0-9])", -1)) {
            if (!term.isEmpty()) {
                conditions.add(term);
            }
        }
        return conditions;
    }

    /** The smallest conditions that include each arrangement that passes a test. */
    static Conditions covering(IntPredicate test, Neighbourhood neighbourhood) {
        var conditions = new Conditions(neighbourhood);
        for (int cells = 0; cells < NeighbourhoodTable.SIZE; cells++) {
            if ((cells & ~neighbourhood.mask) == 0 && test.test(cells)) {
                int count = Integer.bitCount(cells);
                int letter = conditions.letters(count).length() - 1;
                while (letter > 0
                        && !neighbourhood.letters.arrangements(count, letter).get(cells)) {
                    letter--;
                }
                conditions.classes[count] |= 1 << Math.max(letter, 0);
            }
        }
        return conditions;
    }

    private void add(String term) {
        int count = term.charAt(0) - '0';
        if (count < 0 || count > 9) {
            throw new RuleException("'" + term + "' must follow a neighbour count");
        }
        if (count > neighbourhood.size()) {
            throw new RuleException("a cell cannot have " + count + " neighbours: the " + neighbourhood.title
                    + " neighbourhood has " + neighbourhood.size());
        }
        boolean negated = term.startsWith("-", 1);
        if (!seen.get(count) && (negated || term.length() == 1)) {
            classes[count] = allClasses(count);
        }
        seen.set(count);
        if (term.length() == 1) {
            return;
        }
        if (neighbourhood == Neighbourhood.VON_NEUMANN) {
            throw new RuleException(
                    "non-totalistic von Neumann rules are not supported in letters: write it as a MAP rule");
        }
        String named = term.substring(negated ? 2 : 1);
        if (named.isEmpty()) {
            throw new RuleException("'" + term + "' needs letters after the minus");
        }
        int chosen = 0;
        for (int i = 0; i < named.length(); i++) {
            int letter = letters(count).indexOf(named.charAt(i));
            if (letter < 0) {
                throw new RuleException("there is no neighbourhood '" + count + named.charAt(i) + "': " + count
                        + " takes " + (letters(count).isEmpty() ? "no letters" : "the letters " + letters(count)));
            }
            chosen |= 1 << letter;
        }
        String earlier = lastLetteredTerm.put(count, term);
        if (earlier != null && earlier.contains("-") != negated) {
            throw new RuleException("the count " + count + " is repeated, and '" + earlier + "' and '" + term
                    + "' contradict each other: give each count once");
        }
        classes[count] = negated ? classes[count] & ~chosen : classes[count] | chosen;
    }

    /**
     * Returns the arrangements, numbered as in {@link NeighbourhoodTable}. In each, the centre and any cells outside
     * the neighbourhood are dead.
     */
    BitSet arrangements() {
        var named = new BitSet(NeighbourhoodTable.SIZE);
        for (int cells = 0; cells < NeighbourhoodTable.SIZE; cells++) {
            int count = Integer.bitCount(cells);
            named.set(cells, (cells & ~neighbourhood.mask) == 0 && classes[count] == allClasses(count));
        }
        for (int count = 1; count < neighbourhood.size(); count++) {
            for (int letter = 0;
                    classes[count] != allClasses(count)
                            && letter < letters(count).length();
                    letter++) {
                if ((classes[count] >> letter & 1) != 0) {
                    named.or(neighbourhood.letters.arrangements(count, letter));
                }
            }
        }
        return named;
    }

    private String letters(int count) {
        return neighbourhood.letters.after(count);
    }

    private int allClasses(int count) {
        return (1 << Math.max(1, letters(count).length())) - 1;
    }

    /** Spells the conditions as Golly does, negated where that is shorter. Two hexagonal letters are too, as in LifeViewer. */
    @Override
    public String toString() {
        var text = new StringBuilder();
        for (int count = 0; count < classes.length; count++) {
            if (classes[count] == 0) {
                continue;
            }
            text.append(count);
            if (classes[count] != allClasses(count)) {
                String with = spell(count, classes[count]);
                String without = "-" + spell(count, allClasses(count) & ~classes[count]);
                boolean negated = without.length() < with.length()
                        || (neighbourhood == Neighbourhood.HEXAGONAL && with.length() > 1);
                text.append(negated ? without : with);
            }
        }
        return text.toString();
    }

    private String spell(int count, int chosen) {
        var text = new StringBuilder();
        for (int i = 0; i < neighbourhood.letters.spellingOrder.length(); i++) {
            char letter = neighbourhood.letters.spellingOrder.charAt(i);
            int index = letters(count).indexOf(letter);
            if (index >= 0 && (chosen >> index & 1) != 0) {
                text.append(letter);
            }
        }
        return text.toString();
    }
}

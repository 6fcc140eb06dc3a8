package dev.lockstep.life.rule;

import dev.lockstep.life.RuleException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The birth or the survival half of a B/S rule, such as {@code 23} or {@code 2-i34q}. It stands for a set of
 * arrangements of live neighbours.
 *
 * <p>A digit names all arrangements of that many neighbours. In Hensel's notation, each letter after the digit picks a
 * <em>class</em>: arrangements that are the same but for turns and reflections. A minus leaves those classes out
 * instead.
 *
 * <p>A count may be repeated. As in Golly, its later terms only add the letters that they name, or take them away.
 */
final class Conditions {
    /** Hensel's letters. A count of n or 8 − n uses the first {@code CLASSES[n].length} of them. */
    private static final String LETTERS = "cekainyqjrtwz";

    /**
     * One arrangement from each class with up to four neighbours. North is bit 0, and the bits go on clockwise. A class
     * with more than four neighbours is the complement of the one with the same letter.
     */
    private static final int[][] CLASSES = {
        {},
        {2, 1},
        {10, 5, 9, 3, 17, 34},
        {42, 21, 37, 7, 14, 11, 41, 35, 13, 19},
        {170, 85, 45, 15, 27, 46, 43, 39, 53, 23, 57, 54, 51}
    };

    private static final int[] CLOCKWISE_FROM_NORTH = {128, 64, 8, 1, 2, 4, 32, 256};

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
        if (neighbourhood != Neighbourhood.MOORE) {
            throw new RuleException("non-totalistic " + neighbourhood.title
                    + " rules are not supported in letters: write it as a MAP rule");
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
        for (int count = 1; count < 8; count++) {
            for (int letter = 0;
                    classes[count] != allClasses(count)
                            && letter < letters(count).length();
                    letter++) {
                if ((classes[count] >> letter & 1) != 0) {
                    addClass(count <= 4 ? CLASSES[count][letter] : ~CLASSES[8 - count][letter], named);
                }
            }
        }
        return named;
    }

    private static void addClass(int ring, BitSet named) {
        int cells = 0;
        for (int i = 0; i < CLOCKWISE_FROM_NORTH.length; i++) {
            cells |= (ring >> i & 1) * CLOCKWISE_FROM_NORTH[i];
        }
        for (int turn = 0; turn < 4; turn++) {
            cells = NeighbourhoodTable.transform(cells, Symmetry.CLOCKWISE);
            named.set(cells);
            named.set(NeighbourhoodTable.transform(cells, Symmetry.MIRROR_X));
        }
    }

    private static String letters(int count) {
        return LETTERS.substring(0, CLASSES[Math.min(count, 8 - count)].length);
    }

    private static int allClasses(int count) {
        return (1 << Math.max(1, letters(count).length())) - 1;
    }

    /** Spells the conditions as Golly does: with letters in alphabetical order, and negated where that is shorter. */
    @Override
    public String toString() {
        var text = new StringBuilder();
        for (int count = 0; count < classes.length; count++) {
            if (classes[count] == 0) {
                continue;
            }
            text.append(count);
            if (classes[count] != allClasses(count)) {
                String with = spell(classes[count]);
                String without = "-" + spell(allClasses(count) & ~classes[count]);
                text.append(without.length() < with.length() ? without : with);
            }
        }
        return text.toString();
    }

    private static String spell(int chosen) {
        var text = new StringBuilder();
        for (char letter = 'a'; letter <= 'z'; letter++) {
            int index = LETTERS.indexOf(letter);
            if (index >= 0 && (chosen >> index & 1) != 0) {
                text.append(letter);
            }
        }
        return text.toString();
    }
}

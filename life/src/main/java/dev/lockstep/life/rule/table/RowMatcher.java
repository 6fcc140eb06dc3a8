package dev.lockstep.life.rule.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds the graph of one transition of a table, with all its images under the table's symmetry.
 *
 * <p>The inputs are read one at a time. A <em>partial match</em> is one way in which the inputs so far can match the
 * transition. It is a {@code long} that holds the entries that are used up, the image that is followed, and the value of each
 * bound variable. A node of the graph is a set of partial matches. So {@code permute} costs at most 256 sets of entries, not
 * 40,320 images, and a bound variable is remembered only for as long as it matters.
 *
 * <p>If the new state is a variable, several matches may give different results. Golly then takes the first in the order in
 * which it expands bound variables: each runs through its values as they are listed, and the one whose name sorts last changes
 * most slowly. The values are therefore stored as ranks in that order, and the smallest match wins.
 */
final class RowMatcher {
    private static final int IMAGE_SHIFT = 9;
    private static final int USED = (1 << IMAGE_SHIFT) - 1;
    private static final int IMAGE_MASK = 15;
    private static final int RANKS_SHIFT = 13;

    /** Ten entries hold at most five bound variables, whose ranks then fit in a partial match. */
    private static final int RANK_BITS = 9;

    private static final long RANK_MASK = (1 << RANK_BITS) - 1;

    /** The cost of making a node's set for one edge, in the steps of a {@link CompileBudget}. */
    private static final int SET_STEPS = 4;

    /** How many edges that need no set of their own take one step. */
    private static final int STATES_PER_STEP = 8;

    /** The memory of a set besides its matches, in {@code int}s. */
    private static final int SET_WORDS = 24;

    /** A node's partial matches, in ascending order. */
    private static final class MatchSet {
        private final long[] matches;

        MatchSet(long[] matches) {
            this.matches = matches;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof MatchSet set && Arrays.equals(matches, set.matches);
        }

        @Override
        public int hashCode() {
            long hash = 0;
            for (long match : matches) {
                hash = (hash ^ hash >>> 31 ^ match) * 0x9E3779B97F4A7C15L;
            }
            return (int) (hash >>> Integer.SIZE);
        }
    }

    private final int states;
    private final Term[] entries;
    private final Term output;
    private final List<int[]> images;
    private final CompileBudget budget;

    /** For each entry, where the rank of its variable is stored, or 0 if it is not a bound variable. */
    private final int[] rankShifts;

    /** For each entry, the bits of the entries that are the same bound variable or, if it is not one, match the same states. */
    private final int[] alike;

    /** The ranks that decide which match wins, and so are kept to the end. */
    private long decidingRanks;

    private long[] found = new long[16];
    private int foundCount;

    /** Takes the images of {@link TableNeighbourhood#images}, or none if the neighbours may come in any order. */
    RowMatcher(int states, TableCompiler.Row row, List<int[]> images, CompileBudget budget) {
        this.states = states;
        this.images = images;
        this.budget = budget;
        entries = row.inputs().toArray(Term[]::new);
        output = row.output();
        List<Term> bound = row.inputs().stream()
                .filter(term ->
                        term.size() > 1 && (term.equals(output) || Collections.frequency(row.inputs(), term) > 1))
                .distinct()
                .sorted(Comparator.comparing(Term::name))
                .toList();
        rankShifts = new int[entries.length];
        for (int entry = 0; entry < entries.length; entry++) {
            int variable = bound.indexOf(entries[entry]);
            rankShifts[entry] = variable < 0 ? 0 : RANKS_SHIFT + RANK_BITS * variable;
        }
        if (output.size() > 1) {
            // The centre has one value in every match, so no other variable decides a result that is taken from it.
            decidingRanks = (entries[0].equals(output) ? RANK_MASK : -1L) << outputShift();
        }
        alike = new int[entries.length];
        for (int entry = 0; entry < entries.length; entry++) {
            for (int other = 0; other < entries.length; other++) {
                if (rankShifts[entry] == rankShifts[other] && entries[entry].matchesSameStates(entries[other])) {
                    alike[entry] |= 1 << other;
                }
            }
        }
    }

    LayeredGraph build() {
        long mark = budget.mark();
        var layers = new GraphLayer[entries.length];
        int[] targets = new int[states];
        long[] start = new long[Math.max(1, images.size())];
        Arrays.setAll(start, image -> (long) image << IMAGE_SHIFT);
        List<long[]> nodes = List.of(start);
        for (int input = 0; input < layers.length; input++) {
            int[] sameAs = firstEquivalentStates(input);
            layers[input] = new GraphLayer();
            List<long[]> below = new ArrayList<>();
            Map<MatchSet, Integer> numbers = new HashMap<>();
            for (long[] node : nodes) {
                for (int state = 0; state < states; state++) {
                    if (sameAs[state] == state) {
                        long[] matches = advance(node, input, state);
                        targets[state] = input + 1 == layers.length ? result(matches) : number(matches, numbers, below);
                    }
                    layers[input].addRun(state, targets[sameAs[state]]);
                }
                budget.spend(states / STATES_PER_STEP);
                budget.addToGraph(layers[input].endNode(), 1);
            }
            nodes = below;
        }
        return budget.releaseTo(mark, new LayeredGraph(states, layers));
    }

    private int number(long[] matches, Map<MatchSet, Integer> numbers, List<long[]> nodes) {
        Integer known = numbers.putIfAbsent(new MatchSet(matches), nodes.size());
        if (known != null) {
            return known;
        }
        budget.reserve(SET_WORDS + 2L * matches.length);
        nodes.add(matches);
        return nodes.size() - 1;
    }

    /** Returns, for each state, the first state that the transition cannot tell from it at an input. */
    private int[] firstEquivalentStates(int input) {
        int[] firstMatching = new int[1 << entries.length];
        int[] sameAs = new int[states];
        for (int state = 0; state < states; state++) {
            int matching = 0;
            boolean remembered = false;
            for (int entry = Math.min(input, 1); entry < (input == 0 ? 1 : entries.length); entry++) {
                if (entries[entry].rank(state) != 0) {
                    matching |= 1 << entry;
                    remembered |= rankShifts[entry] != 0;
                }
            }
            if (firstMatching[matching] == 0 || remembered) {
                firstMatching[matching] = state + 1;
            }
            sameAs[state] = firstMatching[matching] - 1;
        }
        return sameAs;
    }

    /** Returns the partial matches that remain after an input is read. */
    private long[] advance(long[] matches, int input, int state) {
        foundCount = 0;
        for (long match : matches) {
            if (input == 0 || !images.isEmpty()) {
                tryEntry(match, input == 0 ? 0 : images.get((int) (match >> IMAGE_SHIFT) & IMAGE_MASK)[input], state);
                continue;
            }
            int unused = ~(int) match & (1 << entries.length) - 1;
            while (unused != 0) {
                int entry = Integer.numberOfTrailingZeros(unused);
                tryEntry(match, entry, state);
                unused &= ~alike[entry];
            }
        }
        budget.spend(SET_STEPS + matches.length + 2L * foundCount);
        Arrays.sort(found, 0, foundCount);
        int kept = 0;
        // Of the matches that will fare alike from here on, only the first can win.
        var futures = new KeyNumbers();
        for (int i = 0; i < foundCount; i++) {
            if (futures.numberOf(withoutFinishedRanks(found[i])) == kept) {
                found[kept++] = found[i];
            }
        }
        return Arrays.copyOf(found, kept);
    }

    private void tryEntry(long match, int entry, int state) {
        long rank = entries[entry].rank(state);
        if (rank == 0) {
            return;
        }
        long next = match | 1L << entry;
        int shift = rankShifts[entry];
        if (shift != 0) {
            long earlier = match >>> shift & RANK_MASK;
            if (earlier != 0 && earlier != rank) {
                return;
            }
            next |= rank << shift;
            if ((next & alike[entry]) == alike[entry]) {
                next &= ~(RANK_MASK << shift) | decidingRanks;
            }
        }
        if (foundCount == found.length) {
            found = Arrays.copyOf(found, 2 * foundCount);
        }
        found[foundCount++] = next;
    }

    /** Removes the ranks of the variables that no remaining entry has. */
    private long withoutFinishedRanks(long match) {
        long rest = match;
        for (int entry = 0; entry < entries.length && decidingRanks != 0; entry++) {
            if (rankShifts[entry] != 0 && (match & USED & alike[entry]) == alike[entry]) {
                rest &= ~(RANK_MASK << rankShifts[entry]);
            }
        }
        return rest;
    }

    private int result(long[] matches) {
        if (matches.length == 0) {
            return LayeredGraph.NO_MATCH;
        }
        return output.stateOfRank(output.size() == 1 ? 1 : (int) (matches[0] >>> outputShift() & RANK_MASK));
    }

    private int outputShift() {
        return rankShifts[Arrays.asList(entries).indexOf(output)];
    }
}

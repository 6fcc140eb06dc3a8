package dev.lockstep.life.circuit;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Searches up to 64 existing values for three from which a single gate meets a {@link Goal}.
 *
 * <p>Three values will do if, for every pair of an on case and an off case, at least one of them differs between the
 * two cases. A pair is <em>hard</em> if few values do. The finder samples 64 hard pairs, solves that small covering
 * problem with word operations, and checks the few triples that remain against the whole goal.
 */
final class GateFinder {
    static final int MAX_CANDIDATES = Long.SIZE;

    private static final int MAX_CHECKS = 24;
    private static final int TRIES_PER_HARD_PAIR = 4;

    private final GateSet gateSet;
    private final SplittableRandom random;
    private final long[][] values;
    private final int[] candidates;

    /** For each input case, a word with each candidate's value in that case as one bit. */
    private final long[] signatures;

    GateFinder(GateSet gateSet, SplittableRandom random, long[][] values, int[] candidates) {
        this.gateSet = gateSet;
        this.random = random;
        this.values = values;
        this.candidates = candidates;
        int words = values[0].length;
        signatures = new long[words * Long.SIZE];
        for (int word = 0; word < words; word++) {
            for (int i = 0; i < candidates.length; i++) {
                signatures[word * Long.SIZE + i] = values[candidates[i]][word];
            }
            transpose(signatures, word * Long.SIZE);
        }
    }

    /**
     * Returns the cheapest gate found, with its operands numbered as the values are. With binary gates it may
     * expand to several gates.
     */
    Optional<Gate> find(Goal goal) {
        long[] on = signaturesOf(goal.on);
        long[] off = signaturesOf(goal.off);
        if (on.length == 0) {
            return Optional.of(new Gate(Gate.ZERO, 0, 0, 0));
        }
        long[] separators = hardPairs(on, off);
        long[] separated = separators.clone();
        transpose(separated, 0);

        Gate best = null;
        int checks = 0;
        long untried = -1;
        for (long firsts = separators[0]; firsts != 0 && checks < MAX_CHECKS; firsts &= firsts - 1) {
            int a = Long.numberOfTrailingZeros(firsts);
            untried &= ~(1L << a);
            long seconds = separated[a] == -1 ? 1L << a : separators[lowestClear(separated[a])] & untried;
            for (; seconds != 0 && checks < MAX_CHECKS; seconds &= seconds - 1) {
                int b = Long.numberOfTrailingZeros(seconds);
                long open = ~(separated[a] | separated[b]);
                long thirds = open == 0 ? 1L << b : untried;
                for (; open != 0 && thirds != 0; open &= open - 1) {
                    thirds &= separators[Long.numberOfTrailingZeros(open)];
                }
                for (; thirds != 0 && checks < MAX_CHECKS; thirds &= thirds - 1) {
                    checks++;
                    int c = Long.numberOfTrailingZeros(thirds);
                    Gate gate = fit(goal, candidates[a], candidates[b], candidates[c])
                            .orElse(null);
                    if (gate != null && (best == null || gateSet.cost(gate.table()) < gateSet.cost(best.table()))) {
                        best = gate;
                    }
                }
            }
        }
        return Optional.ofNullable(best);
    }

    private Optional<Gate> fit(Goal goal, int a, int b, int c) {
        int rows = goal.rows(values[a], values[b], values[c]);
        return (rows & rows >> 8) != 0 ? Optional.empty() : Optional.of(new Gate(table(rows), a, b, c));
    }

    /** Returns one of the cheapest truth tables that have the rows which {@link Goal#rows} requires. */
    int table(int rows) {
        int ones = rows & 0xFF;
        int free = ~(rows | rows >> 8) & 0xFF;
        int shuffle = random.nextInt() & free;
        int best = ones | shuffle;
        for (int subset = free; subset != 0; subset = (subset - 1) & free) {
            int table = ones | (subset ^ shuffle);
            best = gateSet.cost(table) < gateSet.cost(best) ? table : best;
        }
        return best;
    }

    /**
     * Samples 64 hard pairs of cases, and returns for each the candidates that tell its two cases apart. The pair with
     * the fewest such candidates comes first.
     */
    private long[] hardPairs(long[] on, long[] off) {
        long[] separators = new long[Long.SIZE];
        for (int pair = 0; pair < separators.length; pair++) {
            long hardest = -1;
            long first = on[(int) (((random.nextLong() >>> 32) * on.length) >>> 32)];
            long draws = random.nextLong();
            for (int i = 0; i < TRIES_PER_HARD_PAIR; i++, draws >>>= 16) {
                long differing = first ^ off[(int) (((draws & 0xFFFF) * off.length) >>> 16)];
                hardest = Long.bitCount(differing) < Long.bitCount(hardest) ? differing : hardest;
            }
            boolean hardestSoFar = Long.bitCount(hardest) < Long.bitCount(separators[0]);
            separators[pair] = hardestSoFar ? separators[0] : hardest;
            separators[hardestSoFar ? 0 : pair] = hardest;
        }
        return separators;
    }

    private long[] signaturesOf(long[] cases) {
        long[] found = new long[signatures.length];
        int count = 0;
        for (int word = 0; word < cases.length; word++) {
            for (long rest = cases[word]; rest != 0; rest &= rest - 1) {
                found[count++] = signatures[word * Long.SIZE + Long.numberOfTrailingZeros(rest)];
            }
        }
        return Arrays.copyOf(found, count);
    }

    private static int lowestClear(long bits) {
        return Long.numberOfTrailingZeros(~bits);
    }

    /** Transposes 64 words as a square of bits, by swapping ever smaller off-diagonal blocks. */
    private static void transpose(long[] words, int from) {
        long low = 0xFFFFFFFFL;
        for (int step = 32; step != 0; step >>= 1, low ^= low << step) {
            for (int i = 0; i < Long.SIZE; i = (i + step + 1) & ~step) {
                long swapped = (words[from + i] >>> step ^ words[from + i + step]) & low;
                words[from + i] ^= swapped << step;
                words[from + i + step] ^= swapped;
            }
        }
    }
}

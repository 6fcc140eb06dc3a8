package dev.lockstep.life.circuit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.lockstep.life.rule.NeighbourhoodTable;
import dev.lockstep.runtime.host.DiskCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Searches for a netlist of ternary gates that steps two neighbouring cells at once, under a rule that only counts live
 * neighbours. The two cells have two of their three lines in common, so they can share gates.
 *
 * <p>The netlist reads the low and the high bit of the sum of each of four lines, and then the two cells, which lie in the
 * middle two lines. It gives the next state of both cells.
 */
public final class PairCompiler {
    private static final int LINES = 4;

    /** Part of the cache key. Raise it when a change here should replace the netlists that users have cached. */
    private static final String VERSION = "1";

    /** A cell's own line is summed in two gates, which come on top of its half of the netlist. */
    public static final int LINE_GATES = 2;

    private static final int INPUTS = 2 * LINES + 2;
    private static final int RESTARTS = 4;
    private static final int MOVES_PER_RESTART = 5000;
    private static final int MAX_LINE_SUM = 3;

    private PairCompiler() {}

    /** Returns the shortest netlist that a short search finds, unless the table depends on more than counts. */
    public static Optional<Netlist> thorough(NeighbourhoodTable table) {
        if (IntStream.range(0, NeighbourhoodTable.SIZE).anyMatch(cells -> table.lives(cells) != lives(table, cells))) {
            return Optional.empty();
        }
        byte[] entry = DiskCache.of("circuits")
                .get(
                        List.of("pair", VERSION, table.toString()),
                        () -> search(table).encode().getBytes(US_ASCII));
        return Optional.of(Netlist.decode(new String(entry, US_ASCII)));
    }

    private static boolean lives(NeighbourhoodTable table, int cells) {
        return lives(table, Integer.bitCount(cells), (cells & NeighbourhoodTable.CENTRE) != 0 ? 1 : 0);
    }

    /** Looks up one neighbourhood with this many live cells, the centre included. */
    private static boolean lives(NeighbourhoodTable table, int count, int centre) {
        int ring = (1 << (count - centre)) - 1;
        int belowCentre = NeighbourhoodTable.CENTRE - 1;
        return table.lives((ring & belowCentre) | (ring & ~belowCentre) << 1 | centre * NeighbourhoodTable.CENTRE);
    }

    static Netlist search(NeighbourhoodTable table) {
        SynthesisProblem problem = problem(table);
        var random = new SplittableRandom(1);
        Netlist best = null;
        for (int restart = 0; restart < RESTARTS; restart++) {
            Netlist start = InitialNetlist.build(problem, hints(restart), random);
            Netlist shorter = Annealer.shorten(problem, start, MOVES_PER_RESTART, random);
            best = best == null || shorter.gates().size() < best.gates().size() ? shorter : best;
        }
        if (best == null || !problem.isSolvedBy(best)) {
            throw new IllegalStateException("the netlist found for a pair of cells under " + table + " is wrong");
        }
        return best;
    }

    private static SynthesisProblem problem(NeighbourhoodTable table) {
        // A line's sum counts its middle cell, which rules out some inputs.
        int[] cases = IntStream.range(0, 1 << INPUTS)
                .filter(input -> isPossible(input, 0) && isPossible(input, 1))
                .toArray();
        var inputs = new ArrayList<long[]>();
        for (int bit = 0; bit < INPUTS; bit++) {
            int mask = 1 << bit;
            inputs.add(Goal.cases(cases.length, i -> (cases[i] & mask) != 0));
        }
        List<long[]> outputs = List.of(
                Goal.cases(cases.length, i -> lives(table, count(cases[i], 0), centre(cases[i], 0))),
                Goal.cases(cases.length, i -> lives(table, count(cases[i], 1), centre(cases[i], 1))));
        return new SynthesisProblem(GateSet.TERNARY, inputs, outputs, Goal.cases(cases.length, _ -> true));
    }

    private static boolean isPossible(int input, int cell) {
        int others = sum(input, cell + 1) - centre(input, cell);
        return others >= 0 && others < MAX_LINE_SUM;
    }

    private static int sum(int input, int line) {
        return input >> (2 * line) & MAX_LINE_SUM;
    }

    private static int count(int input, int cell) {
        return sum(input, cell) + sum(input, cell + 1) + sum(input, cell + 2);
    }

    private static int centre(int input, int cell) {
        return input >> (2 * LINES + cell) & 1;
    }

    /**
     * Returns gates that add up the two shared lines, and then each cell's third line. Even variants add in binary. Odd ones
     * use a code that takes fewer gates, and that tells the low counts apart. A long search found it.
     */
    private static List<Gate> hints(int variant) {
        var builder = new NetlistBuilder(INPUTS, GateSet.TERNARY);
        int lowA = 2;
        int highA = 3;
        int lowB = 4;
        int highB = 5;
        int many = builder.add(Gate.MAJORITY, highA, highB, lowA);
        int first = builder.add(0xB2, highA, many, highB);
        int second = builder.add(0x42, lowB, lowA, first);
        for (int low : new int[] {0, 2 * (LINES - 1)}) {
            int ones = builder.add(Gate.PARITY, low, lowA, lowB);
            if (variant % 2 == 0) {
                int carry = builder.add(Gate.MAJORITY, low, lowA, lowB);
                int twos = builder.add(Gate.PARITY, low + 1, highA, highB);
                int fours = builder.add(Gate.MAJORITY, low + 1, highA, highB);
                builder.add(Gate.XOR, carry, twos, twos);
                builder.add(Gate.A ^ (Gate.B & Gate.C), fours, carry, twos);
            } else {
                int chosen = builder.add((Gate.A & Gate.C) | (Gate.B & ~Gate.C), ones, first, second);
                builder.add(0x16, low + 1, many, chosen);
            }
        }
        return IntStream.range(INPUTS, builder.size()).mapToObj(builder::gate).toList();
    }
}

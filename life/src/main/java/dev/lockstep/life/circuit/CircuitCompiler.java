package dev.lockstep.life.circuit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.lockstep.life.circuit.Circuit.Lines;
import dev.lockstep.life.rule.CircuitTransition;
import dev.lockstep.life.rule.NeighbourhoodTable;
import dev.lockstep.runtime.host.DiskCache;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * Compiles a {@link CircuitTransition} into a {@link Circuit} for each of its tables.
 *
 * <p>Each part of the transition (the test for a live cell, the table and the state update) is solved as a separate
 * {@link SynthesisProblem}, and the parts are then wired together. The search has a fixed seed and is limited by moves,
 * not by time. So a rule always gets the same circuit, and a kernel made from it is found in the cache.
 */
public final class CircuitCompiler {
    /** Part of the cache key. Raise it when a change here should replace the circuits that users have cached. */
    private static final String VERSION = "1";

    private static final int RESTARTS = 6;
    private static final int MOVES_PER_RESTART = 2000;
    private static final int FINAL_MOVES = 10_000;

    /** The parts other than the table have few inputs, so their number of moves is divided by this. */
    private static final int SMALL_PART_DIVISOR = 16;

    private final CircuitTransition transition;
    private final GateSet gateSet;
    private final Lines lines;
    private final boolean thorough;
    private final SplittableRandom random = new SplittableRandom(1);

    private CircuitCompiler(CircuitTransition transition, GateSet gateSet, Lines lines, boolean thorough) {
        this.transition = transition;
        this.gateSet = gateSet;
        this.lines = lines;
        this.thorough = thorough;
    }

    /** Returns correct but unoptimised circuits in milliseconds, for jobs too small to repay a search. */
    public static List<Circuit> quick(CircuitTransition transition, GateSet gateSet, Lines lines) {
        var circuits = new ArrayList<Circuit>();
        for (NeighbourhoodTable table : transition.tables()) {
            circuits.add(new CircuitCompiler(transition, gateSet, lines, false).compile(table));
        }
        return circuits;
    }

    /** Returns the shortest circuits that about half a second of search finds. They are cached on disk. */
    public static List<Circuit> thorough(CircuitTransition transition, GateSet gateSet, Lines lines) {
        var circuits = new ArrayList<Circuit>();
        for (NeighbourhoodTable table : transition.tables()) {
            List<String> key = List.of(VERSION, transition.toString(), table.toString(), gateSet.name(), lines.name());
            byte[] entry = DiskCache.of("circuits")
                    .get(
                            key,
                            () -> search(transition, table, gateSet, lines)
                                    .encode()
                                    .getBytes(US_ASCII));
            circuits.add(Circuit.decode(new String(entry, US_ASCII)));
        }
        return circuits;
    }

    /** Searches as {@link #thorough} does, for one table and without the cache. */
    static Circuit search(CircuitTransition transition, NeighbourhoodTable table, GateSet gateSet, Lines lines) {
        return new CircuitCompiler(transition, gateSet, lines, true).compile(table);
    }

    private Circuit compile(NeighbourhoodTable table) {
        int planes = transition.planes();
        var line = new NetlistBuilder(3 * planes, gateSet);
        var signals = new ArrayList<>(line.add(TableProblem.signals(gateSet), testEachCell(line, transition::isAlive)));
        int counting = signals.size();
        signals.addAll(range(planes, planes));
        List<Integer> blocking = transition.blockers() == 0 ? List.of() : addBlockingSignals(line, signals);

        int count = signals.size();
        var cell = new NetlistBuilder(3 * count, gateSet);
        var counted = new ArrayList<Integer>();
        for (int whichLine = Circuit.BEFORE; whichLine <= Circuit.AFTER; whichLine++) {
            counted.addAll(range(whichLine * count, counting));
        }
        var operands = new ArrayList<>(range(Circuit.OWN * count + counting, planes));
        // A rule with two tables gets half the moves for each, so that it takes the same time.
        operands.addAll(cell.add(solve(TableProblem.of(table, gateSet, lines), true, transition.phases()), counted));
        if (!blocking.isEmpty()) {
            operands.add(cell.add(Gate.ANY, blocking.get(0), count + blocking.get(1), 2 * count + blocking.get(2)));
        }
        Netlist update = function(
                operands.size(),
                planes,
                bits -> transition.next(stateIn(bits), (bits >> planes & 1) != 0, bits >> (planes + 1) != 0));
        return withoutUnreadSignals(line, signals, cell.build(cell.add(update, operands)));
    }

    private Circuit withoutUnreadSignals(NetlistBuilder line, List<Integer> signals, Netlist cell) {
        int count = signals.size();
        var kept = new ArrayList<Integer>();
        int[] renumbered = new int[count];
        for (int signal = 0; signal < count; signal++) {
            if (cell.reads(signal) || cell.reads(count + signal) || cell.reads(2 * count + signal)) {
                renumbered[signal] = kept.size();
                kept.add(signals.get(signal));
            }
        }
        var operands = new ArrayList<Integer>();
        for (int input = 0; input < 3 * count; input++) {
            operands.add(input / count * kept.size() + renumbered[input % count]);
        }
        var narrower = new NetlistBuilder(3 * kept.size(), gateSet);
        return new Circuit(line.build(kept), narrower.build(narrower.add(cell, operands)));
    }

    /**
     * Adds the signals that say whether a line has a blocking cell. It returns their numbers for the line before a
     * cell, its own line and the line after.
     */
    private List<Integer> addBlockingSignals(NetlistBuilder line, List<Integer> signals) {
        List<Integer> blocks = testEachCell(line, transition::blocks);
        var signalOfCells = new HashMap<List<Integer>, Integer>();
        var chosen = new ArrayList<Integer>();
        for (int across = -1; across <= 1; across++) {
            var cells = new ArrayList<Integer>();
            for (int along = -1; along <= 1; along++) {
                if ((transition.blockers() & lines.bit(along, across)) != 0) {
                    cells.add(blocks.get(along + 1));
                }
            }
            chosen.add(signalOfCells.computeIfAbsent(cells, _ -> {
                signals.add(line.add(Gate.ANY, cells.getFirst(), cells.get(cells.size() / 2), cells.getLast()));
                return signals.size() - 1;
            }));
        }
        return chosen;
    }

    /** Adds gates that test the state of each of a line's three cells. */
    private List<Integer> testEachCell(NetlistBuilder line, IntPredicate test) {
        int planes = transition.planes();
        Netlist netlist = function(planes, 1, state -> test.test(state) ? 1 : 0);
        var results = new ArrayList<Integer>();
        for (int cell = 0; cell < 3; cell++) {
            results.addAll(line.add(netlist, range(cell * planes, planes)));
        }
        return results;
    }

    /**
     * Finds a netlist for a function of a few bits, of which the lowest are a state. States that the rule lacks are
     * don't-care cases.
     */
    private Netlist function(int inputBits, int outputBits, IntUnaryOperator function) {
        int cases = 1 << inputBits;
        long[] careSet = Goal.cases(cases, bits -> stateIn(bits) < transition.states());
        var problem = new SynthesisProblem(
                gateSet, bitsOf(bits -> bits, inputBits, cases), bitsOf(function, outputBits, cases), careSet);
        return solve(problem, false, SMALL_PART_DIVISOR);
    }

    private static List<long[]> bitsOf(IntUnaryOperator function, int bits, int cases) {
        var values = new ArrayList<long[]>();
        for (int bit = 0; bit < bits; bit++) {
            int mask = 1 << bit;
            values.add(Goal.cases(cases, input -> (function.applyAsInt(input) & mask) != 0));
        }
        return values;
    }

    private int stateIn(int bits) {
        return bits & ((1 << transition.planes()) - 1);
    }

    private Netlist solve(SynthesisProblem problem, boolean withAdders, int divisor) {
        Netlist best = InitialNetlist.build(problem, withAdders ? TableProblem.adders(gateSet, 0) : List.of(), random);
        if (thorough) {
            for (int variant = 0; variant < RESTARTS; variant++) {
                Netlist initial = InitialNetlist.build(
                        problem, withAdders ? TableProblem.adders(gateSet, variant) : List.of(), random);
                Netlist shorter = Annealer.shorten(problem, initial, MOVES_PER_RESTART / divisor, random);
                best = shorter.gates().size() < best.gates().size() ? shorter : best;
            }
            best = Annealer.shorten(problem, best, FINAL_MOVES / divisor, random);
        }
        if (!problem.isSolvedBy(best)) {
            throw new IllegalStateException("the circuit found for " + transition + " is wrong");
        }
        return best;
    }

    private static List<Integer> range(int first, int count) {
        var values = new ArrayList<Integer>();
        for (int i = 0; i < count; i++) {
            values.add(first + i);
        }
        return values;
    }
}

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
 * Makes a {@link Circuit} for each table of a {@link CircuitTransition}.
 *
 * <p>The parts of a transition are searched for separately and then wired together. The search is seeded and counts
 * moves, not time, so a rule always gets the same circuit, and a kernel made from it is found in the cache.
 */
public final class CircuitCompiler {
    /** Part of the cache key. Raise it when a change here should replace the circuits that users have cached. */
    private static final String VERSION = "1";

    private static final int DRAFTS = 6;
    private static final int MOVES_FOR_EACH_DRAFT = 2000;
    private static final int MOVES_FOR_THE_BEST = 10_000;

    /** Parts other than the table have few inputs, and settle in this fraction of the moves. */
    private static final int SMALL_PART_DIVISOR = 16;

    private final CircuitTransition transition;
    private final GateSet basis;
    private final Lines lines;
    private final boolean thorough;
    private final SplittableRandom random = new SplittableRandom(1);

    private CircuitCompiler(CircuitTransition transition, GateSet basis, Lines lines, boolean thorough) {
        this.transition = transition;
        this.basis = basis;
        this.lines = lines;
        this.thorough = thorough;
    }

    /** Correct but longish circuits, in milliseconds: for jobs too small to repay a search. */
    public static List<Circuit> quick(CircuitTransition transition, GateSet basis, Lines lines) {
        var circuits = new ArrayList<Circuit>();
        for (NeighbourhoodTable table : transition.tables()) {
            circuits.add(new CircuitCompiler(transition, basis, lines, false).compile(table));
        }
        return circuits;
    }

    /** The shortest circuits that about half a second of search finds. They are cached on disk. */
    public static List<Circuit> thorough(CircuitTransition transition, GateSet basis, Lines lines) {
        var circuits = new ArrayList<Circuit>();
        for (NeighbourhoodTable table : transition.tables()) {
            List<String> key = List.of(VERSION, transition.toString(), table.toString(), basis.name(), lines.name());
            byte[] entry = DiskCache.of("circuits")
                    .get(
                            key,
                            () -> search(transition, table, basis, lines)
                                    .encode()
                                    .getBytes(US_ASCII));
            circuits.add(Circuit.decode(new String(entry, US_ASCII)));
        }
        return circuits;
    }

    /** As {@link #thorough}, for one table and without the cache. */
    static Circuit search(CircuitTransition transition, NeighbourhoodTable table, GateSet basis, Lines lines) {
        return new CircuitCompiler(transition, basis, lines, true).compile(table);
    }

    private Circuit compile(NeighbourhoodTable table) {
        int planes = transition.planes();
        var line = new NetlistBuilder(3 * planes, basis);
        var signals = new ArrayList<>(line.add(TableProblem.signals(basis), testEachCell(line, transition::isAlive)));
        int counting = signals.size();
        signals.addAll(range(planes, planes));
        List<Integer> blocking = transition.blockers() == 0 ? List.of() : addBlockingSignals(line, signals);

        int count = signals.size();
        var cell = new NetlistBuilder(3 * count, basis);
        var counted = new ArrayList<Integer>();
        for (int whichLine = Circuit.BEFORE; whichLine <= Circuit.AFTER; whichLine++) {
            counted.addAll(range(whichLine * count, counting));
        }
        var operands = new ArrayList<>(range(Circuit.OWN * count + counting, planes));
        // A rule with two tables has two searches to fit into the same time.
        operands.addAll(cell.add(solve(TableProblem.of(table, basis, lines), true, transition.phases()), counted));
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
        var narrower = new NetlistBuilder(3 * kept.size(), basis);
        return new Circuit(line.build(kept), narrower.build(narrower.add(cell, operands)));
    }

    /** Returns, for the lines before, through and after a cell, the signal that says whether that line blocks it. */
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

    /** A function of a few bits, of which the lowest are a state. States that the rule lacks do not matter. */
    private Netlist function(int inputBits, int outputBits, IntUnaryOperator function) {
        int cases = 1 << inputBits;
        long[] matter = Goal.cases(cases, bits -> stateIn(bits) < transition.states());
        var problem = new SynthesisProblem(
                basis, bitsOf(bits -> bits, inputBits, cases), bitsOf(function, outputBits, cases), matter);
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

    private Netlist solve(SynthesisProblem problem, boolean counts, int divisor) {
        Netlist best = InitialNetlist.draft(problem, counts ? TableProblem.adders(basis, 0) : List.of(), random);
        if (thorough) {
            for (int way = 0; way < DRAFTS; way++) {
                Netlist draft =
                        InitialNetlist.draft(problem, counts ? TableProblem.adders(basis, way) : List.of(), random);
                Netlist shorter = Annealer.shorten(problem, draft, MOVES_FOR_EACH_DRAFT / divisor, random);
                best = shorter.gates().size() < best.gates().size() ? shorter : best;
            }
            best = Annealer.shorten(problem, best, MOVES_FOR_THE_BEST / divisor, random);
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

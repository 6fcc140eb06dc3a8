package dev.lockstep.life.circuit;

import dev.lockstep.life.circuit.Circuit.Lines;
import dev.lockstep.life.rule.Offset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Compiles a small decision diagram, such as WireWorld's, into a {@link Circuit}. It needs no search.
 *
 * <p>For each plane of the next state, a node becomes a chain of multiplexers, which choose among the values of its targets.
 * Each is controlled by a test of whether the node's input is in a set of states. Those tests are the circuit's signals.
 *
 * <p>Every gate must give 0 in empty space, so a function that gives 1 there is kept as the complement of a gate. A
 * <em>literal</em> is twice the number of a value, plus 1 if it is complemented.
 */
public final class DiagramCircuit {
    /** A longer circuit is more than the JIT keeps in vector registers, and on a GPU it gains little over a lookup table. */
    private static final int MAX_GATES = 160;

    /** Each signal takes registers for three lines, and on a GPU a shuffle. */
    private static final int MAX_SIGNALS = 16;

    private static final int FALSE = -2;
    private static final int TRUE = -1;
    private static final int ALL_ROWS = 0xFF;

    private final ReducedDiagram diagram;
    private final Lines lines;
    private final int signalsPerLine;
    private final NetlistBuilder line;
    private final NetlistBuilder cell;
    private final List<Integer> signals = new ArrayList<>();

    private DiagramCircuit(ReducedDiagram diagram, GateSet gateSet, Lines lines, int signalsPerLine) {
        this.diagram = diagram;
        this.lines = lines;
        this.signalsPerLine = signalsPerLine;
        line = new NetlistBuilder(3 * diagram.planes(), gateSet);
        cell = new NetlistBuilder(3 * signalsPerLine, gateSet);
    }

    /** Returns a circuit for each phase of a diagram, or nothing if one of them would have too many gates or signals. */
    public static Optional<List<Circuit>> of(List<ReducedDiagram> phases, GateSet gateSet, Lines lines) {
        var circuits = new ArrayList<Circuit>();
        for (ReducedDiagram phase : phases) {
            // The inputs of the second stage are numbered by the count of signals, which the first attempt finds.
            new DiagramCircuit(phase, gateSet, lines, MAX_SIGNALS)
                    .compile()
                    .flatMap(first -> new DiagramCircuit(phase, gateSet, lines, first.signals()).compile())
                    .ifPresent(circuits::add);
        }
        return circuits.size() == phases.size() ? Optional.of(circuits) : Optional.empty();
    }

    private Optional<Circuit> compile() {
        var outputs = new ArrayList<Integer>();
        for (int plane = 0; plane < diagram.planes(); plane++) {
            int bit = 1 << plane;
            int[] literals = IntStream.range(0, 1 << diagram.planes())
                    .map(state -> (state & bit) == 0 ? FALSE : TRUE)
                    .toArray();
            for (int layer = diagram.inputs().size() - 1; layer >= 0; layer--) {
                int[] below = literals;
                literals = new int[diagram.nodes(layer)];
                for (int node = 0; node < literals.length; node++) {
                    literals[node] = addNode(layer, node, below);
                    if (signals.size() > signalsPerLine || cell.size() - 3 * signalsPerLine > MAX_GATES) {
                        return Optional.empty();
                    }
                }
            }
            outputs.add(literals[0] == FALSE ? cell.add(Gate.ZERO, 0, 0, 0) : literals[0] / 2);
        }
        // A rule under which every cell dies tests nothing, but its gate of zeros needs an operand.
        var circuit = new Circuit(line.build(signals.isEmpty() ? List.of(0) : signals), cell.build(outputs));
        return circuit.gates() <= MAX_GATES ? Optional.of(circuit) : Optional.empty();
    }

    /** Returns the literal of a node, given those of the layer below. */
    private int addNode(int layer, int node, int[] below) {
        int otherwise = below[diagram.target(layer, node, 0)];
        var statesByLiteral = new LinkedHashMap<Integer, BitSet>();
        for (int state = 1; state < 1 << diagram.planes(); state++) {
            int literal = below[diagram.target(layer, node, state)];
            if (literal != otherwise) {
                statesByLiteral.computeIfAbsent(literal, _ -> new BitSet()).set(state);
            }
        }
        int result = otherwise;
        for (var choice : statesByLiteral.entrySet()) {
            result = select(cell, signal(diagram.inputs().get(layer), choice.getValue()), choice.getKey(), result);
        }
        return result;
    }

    /** Returns the input of the second stage that says whether a cell is in one of some states, which exclude 0. */
    private int signal(Offset input, BitSet states) {
        int along = 1 + (lines == Lines.ROWS ? input.dx() : input.dy());
        int across = 1 + (lines == Lines.ROWS ? input.dy() : input.dx());
        int value = test(states, along * diagram.planes(), diagram.planes(), 0) / 2;
        if (!signals.contains(value)) {
            signals.add(value);
        }
        return across * signalsPerLine + signals.indexOf(value);
    }

    /** Returns a literal of the first stage: whether {@code base}, plus the lowest planes of a cell, is one of the states. */
    private int test(BitSet states, int firstPlane, int planes, int base) {
        if (planes > 3) {
            int ifSet = test(states, firstPlane, planes - 1, base + (1 << (planes - 1)));
            return select(line, firstPlane + planes - 1, ifSet, test(states, firstPlane, planes - 1, base));
        }
        int table = 0;
        for (int row = 0; row < 8; row++) {
            table |= states.get(base + row % (1 << planes)) ? 1 << row : 0;
        }
        if (table == 0 || table == ALL_ROWS) {
            return table == 0 ? FALSE : TRUE;
        }
        int complemented = table & 1;
        int last = firstPlane + planes - 1;
        int value = line.add(table ^ (ALL_ROWS * complemented), last, Math.min(last, firstPlane + 1), firstPlane);
        return 2 * value + complemented;
    }

    /** Returns the literal of a multiplexer, which chooses between two literals by the value {@code selector}. */
    private static int select(NetlistBuilder builder, int selector, int ifSet, int ifClear) {
        if (ifSet == ifClear) {
            return ifSet;
        }
        int complemented = ifClear & 1;
        int set = ifSet >> 1;
        int clear = ifClear >> 1;
        int setTable = (set < 0 ? 0 : Gate.B) ^ (ALL_ROWS * ((ifSet ^ ifClear) & 1));
        int clearTable = clear < 0 ? 0 : clear == set ? Gate.B : Gate.C;
        int table = (Gate.A & setTable) | (~Gate.A & clearTable);
        return 2 * builder.add(table, selector, set < 0 ? selector : set, clear < 0 ? selector : clear) + complemented;
    }
}

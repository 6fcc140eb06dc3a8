package dev.lockstep.pricing.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.DoubleStream;

/** Records the arithmetic of one sample as a program. A {@link Real} made inside a loop must not be used after it. */
public final class ProgramRecorder {
    /** The constants and parameters. They go at the start of the program, wherever they were created. */
    private final List<Real> prologue = new ArrayList<>();

    private final List<Real> body = new ArrayList<>();
    private final Map<Float, Real> constants = new HashMap<>();
    private final DoubleStream.Builder inputs = DoubleStream.builder();
    private final List<Integer> counts = new ArrayList<>();
    private final IdentityHashMap<double[], Integer> tables = new IdentityHashMap<>();
    private int inputCount;

    /** Returns a number that is the same for all options, and so becomes part of the program. */
    public Real constant(float value) {
        return constants.computeIfAbsent(value, _ -> addLeaf(prologue, Op.CONSTANT, Float.floatToRawIntBits(value)));
    }

    /** Returns a number that belongs to this option, and so becomes an input of the program. */
    public Real parameter(double value) {
        inputs.add(value);
        return addLeaf(prologue, Op.PARAMETER, inputCount++);
    }

    /** Returns a number of this option that takes the next of the values in each iteration of the innermost loop. */
    public Real series(double[] values) {
        return addLeaf(body, Op.SERIES, table(values));
    }

    /** Returns the entry of a table at an index, which is rounded down. The result has no derivative. */
    public Real lookup(double[] values, Real index) {
        var node = new Real(this, Op.LOOKUP, List.of(index), table(values));
        body.add(node);
        return node;
    }

    /**
     * Stores an array among the inputs, once. Returns the index of the count that holds the table's first index; the
     * next count holds its last.
     */
    private int table(double[] values) {
        return tables.computeIfAbsent(values, _ -> {
            int start = count(inputCount);
            Arrays.stream(values).forEach(inputs);
            inputCount += values.length;
            counts.add(inputCount - 1);
            return start;
        });
    }

    public Variable variable(Real initial) {
        return new Variable(add(Op.VARIABLE, initial));
    }

    public Variable variable(float initial) {
        return variable(constant(initial));
    }

    /** Records a loop, which must have at least one iteration. */
    public void repeat(int iterations, Runnable inside) {
        addLeaf(body, Op.REPEAT, count(iterations));
        inside.run();
        add(Op.END);
    }

    public RandomDraw draw() {
        add(Op.DRAW);
        return new RandomDraw(add(Op.UNIFORM), add(Op.NORMAL));
    }

    /** Records the pathwise derivative of a result with respect to an earlier number. Call it outside all loops. */
    public Real derivative(Real of, Real by) {
        var recorded = List.copyOf(body);
        body.clear();
        return new ForwardDerivative(this, by).interleave(recorded, body::add, of);
    }

    /**
     * Returns the recorded program, without the operations on which no output depends. Draws are always kept, so that
     * leaving out one output does not change the random numbers of the others.
     */
    public BoundProgram finish(List<Real> outputs, boolean antithetic) {
        var all = new ArrayList<>(prologue);
        all.addAll(body);
        Set<Real> needed = needed(outputs);
        var indexes = new HashMap<Real, Integer>();
        var code = new ArrayList<Instruction>();
        for (Real node : all) {
            if (needed.contains(node)) {
                int[] operands = {node.literal, node.op == Op.LOOKUP ? node.literal : 0, 0, 0};
                for (int i = 0; i < node.operands.size(); i++) {
                    operands[i] = Objects.requireNonNull(indexes.get(node.operands.get(i)));
                }
                indexes.put(node, code.size());
                code.add(new Instruction(node.op, operands[0], operands[1], operands[2], operands[3]));
            }
        }
        var program = new Program(
                List.copyOf(code),
                outputs.stream()
                        .map(output -> Objects.requireNonNull(indexes.get(output)))
                        .toList(),
                antithetic);
        return new BoundProgram(
                program,
                inputs.build().toArray(),
                counts.stream().mapToInt(Integer::intValue).toArray());
    }

    private Set<Real> needed(List<Real> outputs) {
        var needed = new HashSet<>(outputs);
        for (int before = -1; before != needed.size(); ) {
            before = needed.size();
            for (Real node : body.reversed()) {
                boolean wanted = switch (node.op) {
                    case REPEAT, END, DRAW -> true;
                    case WRITE -> needed.contains(node.operands.getFirst());
                    default -> needed.contains(node);
                };
                if (wanted) {
                    needed.add(node);
                    needed.addAll(node.operands);
                }
            }
        }
        return needed;
    }

    Real add(Op op, Real... operands) {
        var node = new Real(this, op, List.of(operands), 0);
        body.add(node);
        return node;
    }

    private Real addLeaf(List<Real> part, Op op, int literal) {
        var node = new Real(this, op, List.of(), literal);
        part.add(node);
        return node;
    }

    private int count(int value) {
        counts.add(value);
        return counts.size() - 1;
    }
}

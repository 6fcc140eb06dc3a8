package dev.lockstep.pricing.engine.reference;

import dev.lockstep.pricing.program.BoundProgram;
import dev.lockstep.pricing.program.Instruction;
import dev.lockstep.pricing.program.Op;

/** Runs a program on one path, one instruction at a time. */
public final class ScalarInterpreter {
    /** Supplies a path's random draws, which are numbered from 0. */
    public interface Draws {
        float uniform(int draw);

        float normal(int draw);
    }

    /** Gives the median of every draw. It produces the only path of a model without randomness. */
    public static final Draws MEDIANS = new Draws() {
        @Override
        public float uniform(int draw) {
            return 0.5f;
        }

        @Override
        public float normal(int draw) {
            return 0;
        }
    };

    private final BoundProgram bound;
    private final Instruction[] code;
    private final boolean precise;
    private final double[] values;
    private Draws draws = MEDIANS;
    private int drawn;

    /**
     * Computes in double precision if {@code precise} is set. Otherwise it rounds every input and result to a float.
     */
    public ScalarInterpreter(BoundProgram bound, boolean precise) {
        this.bound = bound;
        this.code = bound.program().code().toArray(Instruction[]::new);
        this.precise = precise;
        this.values = new double[code.length];
    }

    /** Runs one path and returns its outputs. */
    public double[] run(Draws source) {
        draws = source;
        drawn = -1;
        runFrom(0, 0);
        return bound.program().outputs().stream()
                .mapToDouble(output -> values[output])
                .toArray();
    }

    /** Runs one iteration of a loop, or the whole program, and returns the index at which that ends. */
    private int runFrom(int start, int iteration) {
        int at = start;
        for (; at < code.length && code[at].op() != Op.END; at++) {
            Instruction instruction = code[at];
            switch (instruction.op()) {
                case CONSTANT -> values[at] = Float.intBitsToFloat(instruction.a());
                case PARAMETER -> values[at] = input(instruction.a());
                case SERIES -> values[at] = input(bound.count(instruction.a()) + iteration);
                case LOOKUP -> values[at] = rounded(bound.lookup(instruction.b(), (float) values[instruction.a()]));
                case VARIABLE, READ -> values[at] = values[instruction.a()];
                case WRITE -> values[instruction.a()] = values[instruction.b()];
                case REPEAT -> at = repeat(at + 1, bound.count(instruction.a()));
                case DRAW -> drawn++;
                case UNIFORM -> values[at] = draws.uniform(drawn);
                case NORMAL -> values[at] = draws.normal(drawn);
                default ->
                    values[at] = apply(
                            instruction.op(),
                            values[instruction.a()],
                            values[instruction.b()],
                            values[instruction.c()],
                            values[instruction.d()]);
            }
        }
        return at;
    }

    private int repeat(int start, int iterations) {
        int end = start;
        for (int iteration = 0; iteration < iterations; iteration++) {
            end = runFrom(start, iteration);
        }
        return end;
    }

    private double input(int index) {
        return rounded(bound.input(index));
    }

    private double rounded(double input) {
        return precise ? input : (float) input;
    }

    private double apply(Op op, double a, double b, double c, double d) {
        return precise ? op.applyPrecisely(a, b, c, d) : op.apply((float) a, (float) b, (float) c, (float) d);
    }
}

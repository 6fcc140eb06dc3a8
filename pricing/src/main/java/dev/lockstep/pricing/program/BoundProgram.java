package dev.lockstep.pricing.program;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.List;

/**
 * A {@link Program} together with the numbers of one option: its floating-point <i>inputs</i>, and its integer
 * <i>counts</i>, which give the lengths of loops and the bounds of tables.
 */
public final class BoundProgram implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The number of samples that draw from one random stream side by side, as the lanes of a GPU warp do. */
    public static final int LANES = 32;

    /**
     * Each lane of a block makes about this many draws, so that starting the stream and summing the block cost little.
     */
    private static final int BLOCK_DRAWS = 4096;

    private static final int MAX_ROUNDS = 64;

    /** The cost of adding one output of a sample to the sums. */
    private static final int ACCUMULATION_COST = 16;

    private final Program program;
    private final double[] inputs;
    private final int[] counts;
    private final int draws;
    private final long cost;

    public BoundProgram(Program program, double[] inputs, int[] counts) {
        this.program = program;
        this.inputs = inputs;
        this.counts = counts;
        var iterations = new ArrayDeque<>(List.of(1L));
        long drawn = 0;
        long work = (long) ACCUMULATION_COST * program.outputs().size();
        for (Instruction instruction : program.code()) {
            long times = iterations.getFirst();
            work += times * instruction.op().cost();
            switch (instruction.op()) {
                case REPEAT -> iterations.push(times * counts[instruction.a()]);
                case END -> iterations.pop();
                case DRAW -> drawn += times;
                default -> {}
            }
        }
        this.draws = Math.toIntExact(drawn);
        this.cost = work * program.paths();
    }

    public Program program() {
        return program;
    }

    public int inputs() {
        return inputs.length;
    }

    /** Returns an input in double precision, before an engine rounds it to a float. */
    public double input(int index) {
        return inputs[index];
    }

    /** Returns the entry of a table that {@link Op#LOOKUP} selects. */
    public double lookup(int table, float index) {
        return inputs[counts[table] + Math.clamp((int) index, 0, counts[table + 1] - counts[table])];
    }

    public int counts() {
        return counts.length;
    }

    /** Returns a count: the number of iterations of a loop, or the first or last index of a table. */
    public int count(int index) {
        return counts[index];
    }

    /** Returns the number of random words that one sample draws. */
    public int draws() {
        return draws;
    }

    /** Returns the rough cost of one sample, in additions. */
    public long cost() {
        return cost;
    }

    /**
     * Returns the number of samples in a block. Block b draws from random stream b, and simulates its samples in
     * <i>rounds</i> of {@link #LANES}.
     */
    public int blockSize() {
        return LANES * Math.clamp(BLOCK_DRAWS / draws, 1, MAX_ROUNDS);
    }
}

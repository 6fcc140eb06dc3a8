package dev.lockstep.pricing.program;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.List;

/** A program with the numbers of one option. */
public final class BoundProgram implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Paths that share a random stream, as a warp's lanes do. */
    public static final int LANES = 32;

    /** A block draws about this often in each lane, so that starting its stream and adding it up cost little. */
    private static final int BLOCK_DRAWS = 4096;

    private static final int MAX_ROUNDS = 64;

    /** For each sample, beside its instructions. */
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

    /** An input before it is rounded to a float. */
    public double input(int index) {
        return inputs[index];
    }

    /** The entry of a table, as {@link Op#LOOKUP} finds it. */
    public double lookup(int table, float index) {
        return inputs[counts[table] + Math.clamp((int) index, 0, counts[table + 1] - counts[table])];
    }

    public int counts() {
        return counts.length;
    }

    /** The turns of a loop, or the first or last place of a table. */
    public int count(int index) {
        return counts[index];
    }

    /** The words that a sample draws. */
    public int draws() {
        return draws;
    }

    /** The work of a sample, roughly in additions. */
    public long cost() {
        return cost;
    }

    /** The samples in a block. Block b draws from stream b, and takes its samples in rounds of {@link #LANES}. */
    public int blockSize() {
        return LANES * Math.clamp(BLOCK_DRAWS / draws, 1, MAX_ROUNDS);
    }
}

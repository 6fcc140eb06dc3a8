package dev.lockstep.pricing.engine.cpu;

import dev.lockstep.pricing.engine.BlockAccumulator;
import dev.lockstep.pricing.engine.ExactSums;
import dev.lockstep.pricing.engine.SampleRange;
import dev.lockstep.pricing.program.BoundProgram;
import dev.lockstep.pricing.program.Instruction;
import dev.lockstep.pricing.program.Op;
import dev.lockstep.pricing.program.Program;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program on many paths at once, for one thread. Each instruction has a column for its results, in which one
 * round of each of several blocks lies side by side.
 */
final class ColumnInterpreter {
    /**
     * A column's length. It is long enough to hide the cost of dispatch, and short enough to keep a small program in
     * L1.
     */
    static final int PATHS = 256;

    private static final int LANES = BoundProgram.LANES;

    private final RandomColumns draws = new RandomColumns();
    private float[][] columns = new float[0][];

    /** Simulates a range, one round of whose blocks must fit in a column together with any antithetic paths. */
    ExactSums simulate(long seed, SampleRange range, Function<Op, ColumnLoop> loops) {
        int size = range.bound().program().code().size();
        if (columns.length < size) {
            columns = new float[size][PATHS];
        }
        draws.start(seed, range);
        return new Evaluation(range, loops).sums();
    }

    private final class Evaluation {
        private final SampleRange range;
        private final BoundProgram bound;
        private final Instruction[] code;
        private final @Nullable ColumnLoop[] loops;
        private final int blocks;
        private final int paths;
        private int prologue;

        Evaluation(SampleRange range, Function<Op, ColumnLoop> loopOf) {
            this.range = range;
            this.bound = range.bound();
            this.code = bound.program().code().toArray(Instruction[]::new);
            this.blocks = (int) range.blocks();
            this.paths = blocks * LANES * bound.program().paths();
            this.loops = new ColumnLoop[code.length];
            for (int at = 0; at < code.length; at++) {
                Instruction instruction = code[at];
                if (instruction.op() == Op.CONSTANT || instruction.op() == Op.PARAMETER) {
                    Arrays.fill(
                            columns[prologue++],
                            instruction.op() == Op.CONSTANT
                                    ? Float.intBitsToFloat(instruction.a())
                                    : (float) bound.input(instruction.a()));
                } else if (instruction.op().isArithmetic()) {
                    loops[at] = loopOf.apply(instruction.op());
                }
            }
        }

        ExactSums sums() {
            Program program = bound.program();
            var accumulators = new BlockAccumulator[blocks];
            Arrays.setAll(accumulators, _ -> new BlockAccumulator(program));
            var outputs = new float[program.outputs().size()][blocks * LANES];
            for (int round = 0; round * LANES < samples(0); round++) {
                runFrom(prologue, 0);
                for (int i = 0; i < outputs.length; i++) {
                    collect(columns[program.outputs().get(i)], outputs[i]);
                    for (int block = 0; block < blocks; block++) {
                        accumulators[block].add(
                                i,
                                outputs[i],
                                outputs[0],
                                block * LANES,
                                Math.min(LANES, samples(block) - round * LANES));
                    }
                }
            }
            return IntStream.range(0, blocks)
                    .mapToObj(block -> accumulators[block].finish(samples(block)))
                    .reduce(ExactSums::plus)
                    .orElseThrow();
        }

        private int samples(int block) {
            return (int) Math.min(bound.blockSize(), range.end() - firstSample(block));
        }

        private long firstSample(int block) {
            return range.first() + (long) block * bound.blockSize();
        }

        private void collect(float[] column, float[] samples) {
            if (bound.program().antithetic()) {
                for (int i = 0; i < samples.length; i++) {
                    samples[i] = (column[i] + column[samples.length + i]) * 0.5f;
                }
            } else {
                System.arraycopy(column, 0, samples, 0, samples.length);
            }
        }

        /** Runs one iteration of a loop, or everything after the prologue, and returns the index at which that ends. */
        private int runFrom(int start, int iteration) {
            int at = start;
            for (; at < code.length && code[at].op() != Op.END; at++) {
                Instruction instruction = code[at];
                ColumnLoop loop = loops[at];
                if (loop != null) {
                    loop.run(
                            columns[at],
                            columns[instruction.a()],
                            columns[instruction.b()],
                            columns[instruction.c()],
                            columns[instruction.d()],
                            paths);
                    continue;
                }
                switch (instruction.op()) {
                    case SERIES ->
                        Arrays.fill(
                                columns[at], 0, paths, (float) bound.input(bound.count(instruction.a()) + iteration));
                    case VARIABLE, READ -> System.arraycopy(columns[instruction.a()], 0, columns[at], 0, paths);
                    case WRITE -> System.arraycopy(columns[instruction.b()], 0, columns[instruction.a()], 0, paths);
                    case REPEAT -> at = repeat(at + 1, bound.count(instruction.a()));
                    case DRAW -> draws.draw();
                    case UNIFORM -> draws.uniforms(columns[at]);
                    case NORMAL -> draws.normals(columns[at]);
                    case LOOKUP -> lookup(columns[at], instruction.b(), columns[instruction.a()]);
                    default -> throw new IllegalStateException(instruction + " is out of place");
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

        private void lookup(float[] out, int table, float[] indexes) {
            for (int i = 0; i < paths; i++) {
                out[i] = (float) bound.lookup(table, indexes[i]);
            }
        }
    }
}

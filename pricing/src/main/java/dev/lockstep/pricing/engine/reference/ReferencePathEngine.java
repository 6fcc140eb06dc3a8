package dev.lockstep.pricing.engine.reference;

import dev.lockstep.pricing.engine.BlockAccumulator;
import dev.lockstep.pricing.engine.ExactSums;
import dev.lockstep.pricing.engine.SampleRange;
import dev.lockstep.pricing.engine.ThreadedPathEngine;
import dev.lockstep.pricing.program.BoundProgram;
import dev.lockstep.pricing.program.Program;
import dev.lockstep.random.Generator;
import dev.lockstep.random.RandomStream;
import dev.lockstep.random.distribution.Normal;
import dev.lockstep.random.distribution.Uniform;
import java.util.Arrays;

/** Simulates one path at a time. It is slow and simple, and defines the sums that every other engine must give. */
public final class ReferencePathEngine extends ThreadedPathEngine {
    private static final int LANES = BoundProgram.LANES;

    public ReferencePathEngine(int threads) {
        super(threads, 1, 0x1p25);
    }

    /** Supplies one lane's draws from the random words of a round, or their antithetic counterparts. */
    private static final class Lane implements ScalarInterpreter.Draws {
        private final int[] words;
        private final int lane;
        private final boolean antithetic;

        Lane(int[] words, int lane, boolean antithetic) {
            this.words = words;
            this.lane = lane;
            this.antithetic = antithetic;
        }

        @Override
        public float uniform(int draw) {
            float uniform = Uniform.of(words[draw * LANES + lane]);
            return antithetic ? 1 - uniform : uniform;
        }

        @Override
        public float normal(int draw) {
            float normal = Normal.of(words[draw * LANES + lane]);
            return antithetic ? -normal : normal;
        }
    }

    @Override
    protected ExactSums simulate(int worker, long seed, SampleRange block) {
        Program program = block.bound().program();
        var interpreter = new ScalarInterpreter(block.bound(), false);
        var accumulator = new BlockAccumulator(program);
        RandomStream random = Generator.DEFAULT.stream(seed, block.firstBlock());
        var words = new int[LANES * block.bound().draws()];
        var outputs = new float[program.outputs().size()][LANES];
        for (long first = block.first(); first < block.end(); first += LANES) {
            Arrays.setAll(words, _ -> random.nextInt());
            int lanes = (int) Math.min(LANES, block.end() - first);
            for (int lane = 0; lane < lanes; lane++) {
                double[] one = interpreter.run(new Lane(words, lane, false));
                double[] other = program.antithetic() ? interpreter.run(new Lane(words, lane, true)) : one;
                for (int i = 0; i < outputs.length; i++) {
                    outputs[i][lane] =
                            program.antithetic() ? ((float) one[i] + (float) other[i]) * 0.5f : (float) one[i];
                }
            }
            for (int i = 0; i < outputs.length; i++) {
                accumulator.add(i, outputs[i], outputs[0], 0, lanes);
            }
        }
        return accumulator.finish(block.end() - block.first());
    }
}

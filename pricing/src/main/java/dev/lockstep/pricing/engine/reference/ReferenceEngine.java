package dev.lockstep.pricing.engine.reference;

import dev.lockstep.pricing.engine.BlockTally;
import dev.lockstep.pricing.engine.HostEngine;
import dev.lockstep.pricing.engine.Job;
import dev.lockstep.pricing.engine.Sums;
import dev.lockstep.pricing.program.Program;
import dev.lockstep.pricing.program.Routine;
import dev.lockstep.random.Generator;
import dev.lockstep.random.RandomStream;
import dev.lockstep.random.distribution.Normal;
import dev.lockstep.random.distribution.Uniform;
import java.util.Arrays;

/** Simulates one path at a time. */
public final class ReferenceEngine extends HostEngine {
    private static final int LANES = Routine.LANES;

    public ReferenceEngine(int threads) {
        super(threads, 1, 0x1p25);
    }

    /** A lane's draws among the words of a round, or their opposites. */
    private static final class Lane implements Interpreter.Draws {
        private final int[] words;
        private final int lane;
        private final boolean opposite;

        Lane(int[] words, int lane, boolean opposite) {
            this.words = words;
            this.lane = lane;
            this.opposite = opposite;
        }

        @Override
        public float uniform(int draw) {
            float uniform = Uniform.of(words[draw * LANES + lane]);
            return opposite ? 1 - uniform : uniform;
        }

        @Override
        public float normal(int draw) {
            float normal = Normal.of(words[draw * LANES + lane]);
            return opposite ? -normal : normal;
        }
    }

    @Override
    protected Sums simulate(int worker, long seed, Job block) {
        Program program = block.routine().program();
        var interpreter = new Interpreter(block.routine(), false);
        var tally = new BlockTally(program);
        RandomStream random = Generator.DEFAULT.stream(seed, block.firstBlock());
        var words = new int[LANES * block.routine().draws()];
        var outputs = new float[program.outputs().size()][LANES];
        for (long first = block.first(); first < block.end(); first += LANES) {
            Arrays.setAll(words, _ -> random.nextInt());
            int lanes = (int) Math.min(LANES, block.end() - first);
            for (int lane = 0; lane < lanes; lane++) {
                double[] one = interpreter.run(new Lane(words, lane, false));
                double[] other = program.mirrored() ? interpreter.run(new Lane(words, lane, true)) : one;
                for (int i = 0; i < outputs.length; i++) {
                    outputs[i][lane] = program.mirrored() ? ((float) one[i] + (float) other[i]) * 0.5f : (float) one[i];
                }
            }
            for (int i = 0; i < outputs.length; i++) {
                tally.add(i, outputs[i], outputs[0], 0, lanes);
            }
        }
        return tally.finish(block.end() - block.first());
    }
}

package dev.lockstep.pricing.engine.cpu;

import dev.lockstep.pricing.engine.SampleRange;
import dev.lockstep.pricing.program.BoundProgram;
import dev.lockstep.random.Generator;
import dev.lockstep.random.RandomStream;
import dev.lockstep.random.distribution.Normal;
import dev.lockstep.random.distribution.Uniform;
import java.util.ArrayList;
import java.util.List;

/**
 * Fills columns with the random draws of several blocks side by side, 32 from each block's stream. With antithetic
 * pairs, the opposite draws follow them in the same column.
 */
final class RandomColumns {
    private static final int LANES = BoundProgram.LANES;
    private static final int DRAWS_AHEAD = 32;

    private final int[][] ahead = new int[ColumnInterpreter.PATHS / LANES][DRAWS_AHEAD * LANES];
    private final int[] words = new int[ColumnInterpreter.PATHS];
    private final List<RandomStream> streams = new ArrayList<>();
    private boolean antithetic;
    private int next;

    void start(long seed, SampleRange range) {
        streams.clear();
        for (int block = 0; block < range.blocks(); block++) {
            streams.add(Generator.DEFAULT.stream(seed, range.firstBlock() + block));
        }
        antithetic = range.bound().program().antithetic();
        next = DRAWS_AHEAD;
    }

    void draw() {
        if (next == DRAWS_AHEAD) {
            for (int block = 0; block < streams.size(); block++) {
                streams.get(block).fill(ahead[block]);
            }
            next = 0;
        }
        for (int block = 0; block < streams.size(); block++) {
            System.arraycopy(ahead[block], next * LANES, words, block * LANES, LANES);
        }
        next++;
    }

    void uniforms(float[] out) {
        int count = streams.size() * LANES;
        Uniform.convert(words, 0, out, 0, count);
        if (antithetic) {
            for (int i = 0; i < count; i++) {
                out[count + i] = 1 - out[i];
            }
        }
    }

    /** Converts the current words to normals. That overwrites the words, so ask for their uniforms first. */
    void normals(float[] out) {
        int count = streams.size() * LANES;
        Normal.convert(words, 0, out, 0, count);
        if (antithetic) {
            for (int i = 0; i < count; i++) {
                out[count + i] = -out[i];
            }
        }
    }
}

package dev.lockstep.random.source;

import dev.lockstep.random.Philox;
import dev.lockstep.random.cuda.FillRequest;
import dev.lockstep.random.cuda.GpuFill;
import dev.lockstep.random.warp.WarpParameters;
import dev.lockstep.random.warp.WarpState;
import java.math.BigInteger;

/**
 * Produces a stream of a warp generator.
 *
 * <p>Philox draws the starting state from the seed and the stream's number. The 128 bits of those two numbers are then
 * written into the increments, four bits to a lane. Increments never change, so two streams never share a state, and
 * starting a stream needs no skip.
 */
final class WarpSource implements RowSource {
    private static final BigInteger JUMP_ROWS = BigInteger.ONE.shiftLeft(128).divide(BigInteger.valueOf(ROW));

    /**
     * The high half of the Philox position used for seeding. No skip of the {@code philox} generator reaches that far.
     */
    private static final int SEEDING = -1;

    private final Algorithm.Warp algorithm;
    private final WarpState warp;

    WarpSource(Algorithm.Warp algorithm, long seed, long stream) {
        this(algorithm, start(algorithm.set(), seed, stream));
    }

    private WarpSource(Algorithm.Warp algorithm, int[] state) {
        this.algorithm = algorithm;
        this.warp = new WarpState(algorithm.set(), state);
    }

    static int[] start(WarpParameters set, long seed, long stream) {
        int rows = set.depth() + 2;
        int[] state = new int[rows * ROW];
        int[] block = new int[4];
        for (int lane = 0; lane < ROW; lane++) {
            for (int row = 0; row < rows; row++) {
                if (row % block.length == 0) {
                    int place = set.stateBits() + row * ROW + lane;
                    Philox.generate(seed, place, SEEDING, (int) stream, (int) (stream >>> Integer.SIZE), block);
                }
                state[row * ROW + lane] = block[row % block.length];
            }
            int digit = (int) ((lane < 16 ? seed : stream) >>> (lane % 16 * 4)) & 15;
            int increment = (rows - 1) * ROW + lane;
            state[increment] = (state[increment] & ~31) | digit << 1 | 1;
        }
        // The recurrence would never leave all zeros.
        state[0] |= 1;
        return state;
    }

    @Override
    public void fill(int[] out, int offset, int rows) {
        warp.fill(out, offset, rows);
    }

    @Override
    public void fillOnGpu(FillRequest request) {
        GpuFill.warp(request, algorithm.name(), algorithm.set(), warp);
    }

    @Override
    public void fillScalar(int[] out, int offset, int rows) {
        warp.fillScalar(out, offset, rows);
    }

    @Override
    public void skip(BigInteger rows) {
        warp.skip(rows);
    }

    @Override
    public BigInteger jumpRows() {
        return JUMP_ROWS;
    }

    @Override
    public RowSource copy() {
        return new WarpSource(algorithm, warp.state());
    }
}

package dev.lockstep.random.source;

import dev.lockstep.random.cuda.FillRequest;
import dev.lockstep.random.cuda.GpuFill;
import dev.lockstep.random.mwc.MwcState;
import java.math.BigInteger;

/** Produces a stream of {@code mwc160}. */
record MwcSource(MwcState state) implements RowSource {
    private static final BigInteger ROW_WORDS = BigInteger.valueOf(ROW);
    private static final BigInteger JUMP_ROWS = BigInteger.ONE.shiftLeft(96).divide(ROW_WORDS);

    @Override
    public void fill(int[] out, int offset, int rows) {
        state.fill(out, offset, rows * ROW);
    }

    @Override
    public void fillOnGpu(FillRequest request) {
        GpuFill.mwc(request, state);
    }

    @Override
    public void fillScalar(int[] out, int offset, int rows) {
        fill(out, offset, rows);
    }

    @Override
    public void skip(BigInteger rows) {
        state.skip(rows.multiply(ROW_WORDS));
    }

    @Override
    public BigInteger jumpRows() {
        return JUMP_ROWS;
    }

    @Override
    public RowSource copy() {
        return new MwcSource(state.copy());
    }
}

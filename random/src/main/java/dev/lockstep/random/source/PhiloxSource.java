package dev.lockstep.random.source;

import dev.lockstep.random.Philox;
import dev.lockstep.random.cuda.FillRequest;
import dev.lockstep.random.cuda.GpuFill;
import java.math.BigInteger;

/**
 * Produces a Philox stream. The low half of the counter numbers the blocks of four words, and the high half numbers the
 * stream.
 */
final class PhiloxSource implements RowSource {
    private static final int BLOCK = 4;
    private static final int BLOCKS_IN_ROW = ROW / BLOCK;
    private static final BigInteger STREAM_ROWS =
            BigInteger.ONE.shiftLeft(Long.SIZE).divide(BigInteger.valueOf(BLOCKS_IN_ROW));

    private final long seed;
    private long stream;
    private long block;

    PhiloxSource(long seed, long stream, long block) {
        this.seed = seed;
        this.stream = stream;
        this.block = block;
    }

    @Override
    public void fill(int[] out, int offset, int rows) {
        int[] words = new int[BLOCK];
        for (int i = 0; i < rows * BLOCKS_IN_ROW; i++, block++) {
            Philox.generate(seed, (int) block, (int) (block >>> 32), (int) stream, (int) (stream >>> 32), words);
            System.arraycopy(words, 0, out, offset + i * BLOCK, BLOCK);
        }
    }

    @Override
    public void fillOnGpu(FillRequest request) {
        GpuFill.philox(request, seed, stream, block);
    }

    @Override
    public void fillScalar(int[] out, int offset, int rows) {
        fill(out, offset, rows);
    }

    @Override
    public void skip(BigInteger rows) {
        BigInteger blocks =
                rows.multiply(BigInteger.valueOf(BLOCKS_IN_ROW)).add(new BigInteger(Long.toUnsignedString(block)));
        block = blocks.longValue();
        stream += blocks.shiftRight(Long.SIZE).longValue();
    }

    @Override
    public BigInteger jumpRows() {
        return STREAM_ROWS;
    }

    @Override
    public RowSource copy() {
        return new PhiloxSource(seed, stream, block);
    }
}

package dev.lockstep.random.source;

import dev.lockstep.random.cuda.FillRequest;
import java.math.BigInteger;

/** Produces one stream's words in rows of 32. */
public sealed interface RowSource permits WarpSource, PhiloxSource, MwcSource {
    /** The words in a row: one for each lane of a warp. */
    int ROW = 32;

    /** Writes the next rows, and advances the stream past them. */
    void fill(int[] out, int offset, int rows);

    /** Fills GPU memory from the next words, and waits until that is done. It does not advance the stream. */
    void fillOnGpu(FillRequest request);

    /** Like {@link #fill}, but always uses the scalar reference code. */
    void fillScalar(int[] out, int offset, int rows);

    void skip(BigInteger rows);

    /** The number of rows in a jump, which is more than any run can use. */
    BigInteger jumpRows();

    RowSource copy();
}

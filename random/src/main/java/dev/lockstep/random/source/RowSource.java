package dev.lockstep.random.source;

import dev.lockstep.random.Distribution;
import dev.lockstep.random.cuda.GpuFill;
import dev.lockstep.runtime.Device;
import java.math.BigInteger;

/** One stream's words, a row at a time. Every fill moves past the rows that it writes. */
public sealed interface RowSource permits WarpSource, PhiloxSource {
    /** The words in a row: one for each lane of a warp. */
    int ROW = 32;

    void fill(int[] out, int offset, int rows);

    /** Fills a GPU's memory with 32-bit values, through what {@link #onGpu} gave, and waits until it is done. */
    void fill(GpuFill kernels, Distribution distribution, long address, long rows);

    /** As {@link #fill(int[], int, int)}, by the scalar reference. */
    void fillScalar(int[] out, int offset, int rows);

    GpuFill onGpu(Device.Gpu device);

    void skip(BigInteger rows);

    /** The length of a jump, which no run can cover. */
    BigInteger jumpRows();

    RowSource copy();
}

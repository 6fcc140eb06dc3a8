package dev.lockstep.random.source;

import dev.lockstep.random.Distribution;
import dev.lockstep.random.cuda.GpuFill;
import dev.lockstep.runtime.Device;
import java.math.BigInteger;

/** Produces one stream's words in rows of 32. Every fill advances the stream past the rows that it writes. */
public sealed interface RowSource permits WarpSource, PhiloxSource {
    /** The words in a row: one for each lane of a warp. */
    int ROW = 32;

    void fill(int[] out, int offset, int rows);

    /** Fills GPU memory with 32-bit values, using the kernels from {@link #onGpu}, and waits until that is done. */
    void fill(GpuFill kernels, Distribution distribution, long address, long rows);

    /** Like {@link #fill(int[], int, int)}, but always uses the scalar reference code. */
    void fillScalar(int[] out, int offset, int rows);

    GpuFill onGpu(Device.Gpu device);

    void skip(BigInteger rows);

    /** The number of rows in a jump, which is more than any run can use. */
    BigInteger jumpRows();

    RowSource copy();
}

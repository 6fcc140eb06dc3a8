package dev.lockstep.random.cuda;

import dev.lockstep.runtime.cuda.KernelSource;

/** Supplies the CUDA version of {@link dev.lockstep.random.Philox} to Lockstep's own kernels. */
public final class PhiloxHeader {
    /** The name under which a kernel includes it. */
    public static final String NAME = "philox.cuh";

    private PhiloxHeader() {}

    public static String text() {
        return KernelSource.read(PhiloxHeader.class.getResourceAsStream(NAME));
    }
}

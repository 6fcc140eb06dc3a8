package dev.lockstep.runtime.cuda;

import java.util.List;

/** How well a compiler suits a driver and its GPUs. */
public enum NvrtcFit {
    /** It makes machine code for every GPU, and the driver loads that. */
    NATIVE,
    /** Some GPU is newer than the compiler, so the compiler emits PTX and the driver finishes the compilation. */
    THROUGH_PTX,
    /** The driver cannot load the compiler's output, or the compiler no longer supports some GPU. */
    NONE;

    /** Machine code loads on any driver of the same major version or later. PTX needs a driver at least as new. */
    static NvrtcFit of(int version, List<Integer> architectures, int driverVersion, List<Integer> gpuArchitectures) {
        if (architectures.containsAll(gpuArchitectures)) {
            return version / 1000 <= driverVersion / 1000 ? NATIVE : NONE;
        }
        boolean reachesAll =
                gpuArchitectures.stream().allMatch(architecture -> architecture >= architectures.getFirst());
        return reachesAll && version <= driverVersion ? THROUGH_PTX : NONE;
    }
}

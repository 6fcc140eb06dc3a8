package dev.lockstep.runtime.cuda;

import java.util.List;

/** How well a compiler suits a driver and its cards. */
public enum NvrtcFit {
    /** It makes machine code for every card, and the driver loads that. */
    NATIVE,
    /** Some card is newer than the compiler, so the driver finishes the compilation. */
    THROUGH_PTX,
    /** The driver cannot load its output, or it has dropped some card. */
    NONE;

    /** Machine code loads on any driver of the same major version or later. PTX needs a driver at least as new. */
    static NvrtcFit of(int version, List<Integer> architectures, int driverVersion, List<Integer> cards) {
        if (architectures.containsAll(cards)) {
            return version / 1000 <= driverVersion / 1000 ? NATIVE : NONE;
        }
        boolean reachesAll = cards.stream().allMatch(card -> card >= architectures.getFirst());
        return reachesAll && version <= driverVersion ? THROUGH_PTX : NONE;
    }
}

package dev.lockstep.bench.rng;

import dev.lockstep.bench.measure.CurandHeaders;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.List;
import java.util.Optional;

/** The generators of cuRAND's device API, which are the baselines on the GPU. */
final class Curand {
    /** A generator's name, and the prefix of its kernels' names in {@code curand.cu}. */
    record Baseline(String name, String kernel) {}

    static final List<Baseline> BASELINES = List.of(
            new Baseline("cuRAND Philox4x32-10", "philox"),
            new Baseline("cuRAND XORWOW", "xorwow"),
            new Baseline("cuRAND MRG32k3a", "mrg"),
            new Baseline("cuRAND MTGP32", "mtgp"));

    private Curand() {}

    static Optional<KernelSource> source() {
        return CurandHeaders.addTo(KernelTimer.source("curand.cu"));
    }

    static Optional<KernelSource> doubles() {
        return CurandHeaders.addTo(KernelTimer.source("curand-doubles.cu"));
    }
}

package dev.lockstep.bench.rng;

import dev.lockstep.bench.measure.CurandHeaders;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.List;
import java.util.Optional;

/** The peer: the generators of cuRAND's device API. */
final class Curand {
    /** A generator's name, and how its kernels' names start. */
    record Peer(String name, String kernel) {}

    static final List<Peer> PEERS = List.of(
            new Peer("cuRAND Philox4x32-10", "philox"),
            new Peer("cuRAND XORWOW", "xorwow"),
            new Peer("cuRAND MRG32k3a", "mrg"),
            new Peer("cuRAND MTGP32", "mtgp"));

    private Curand() {}

    static Optional<KernelSource> source() {
        return CurandHeaders.addTo(KernelDraws.source("curand.cu"));
    }
}

package dev.lockstep.life.engine.hashlife.gpu;

import dev.lockstep.life.kernel.gpu.KernelSources;
import dev.lockstep.runtime.cuda.KernelSource;

/** Reads the CUDA sources of this package. */
final class HashLifeSources {
    private HashLifeSources() {}

    /** Loads a source file with the headers of the store, for a rule with the given number of planes. */
    static KernelSource of(String file, int planes, String... moreHeaders) {
        KernelSource source = KernelSources.of(HashLifeSources.class, file, "store.cuh", "interner.cuh");
        for (String header : moreHeaders) {
            source = source.withHeader(header, KernelSource.read(HashLifeSources.class.getResourceAsStream(header)));
        }
        return source.with("PLANES", planes);
    }
}

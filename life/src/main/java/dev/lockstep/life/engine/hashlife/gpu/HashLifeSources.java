package dev.lockstep.life.engine.hashlife.gpu;

import dev.lockstep.life.kernel.gpu.KernelSources;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.stream.Stream;

/** Reads the CUDA sources of this package. */
final class HashLifeSources {
    private HashLifeSources() {}

    /** Loads a source file with the headers of the store, for a rule with the given number of planes. */
    static KernelSource of(String file, int planes, String... moreHeaders) {
        String[] headers = Stream.concat(Stream.of("store.cuh", "interner.cuh"), Stream.of(moreHeaders))
                .toArray(String[]::new);
        return KernelSources.of(HashLifeSources.class, file, headers).with("PLANES", planes);
    }
}

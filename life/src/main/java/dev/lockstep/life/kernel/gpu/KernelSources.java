package dev.lockstep.life.kernel.gpu;

import dev.lockstep.life.cells.Digest;
import dev.lockstep.random.cuda.PhiloxHeader;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.List;

/** Reads the CUDA sources of the GPU engines. */
public final class KernelSources {
    private static final List<String> SHARED_HEADERS =
            List.of("warp.cuh", "soup.cuh", "totals.cuh", "crossings.cuh", "warp-window.cuh");

    private KernelSources() {}

    /** Loads a source file and headers from a class's package, and adds the headers that all engines share. */
    public static KernelSource of(Class<?> owner, String file, String... headers) {
        KernelSource source = KernelSource.of(file, text(owner, file))
                .withHeader(PhiloxHeader.NAME, PhiloxHeader.text())
                .with("DIGEST_A", Digest.A)
                .with("DIGEST_B", Digest.B);
        for (String header : SHARED_HEADERS) {
            source = source.withHeader(header, text(KernelSources.class, header));
        }
        for (String header : headers) {
            source = source.withHeader(header, text(owner, header));
        }
        return source;
    }

    static String text(Class<?> owner, String file) {
        return KernelSource.read(owner.getResourceAsStream(file));
    }
}

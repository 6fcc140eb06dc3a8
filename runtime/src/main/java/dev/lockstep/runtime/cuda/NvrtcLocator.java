package dev.lockstep.runtime.cuda;

import dev.lockstep.runtime.UnavailableException;
import java.nio.file.Path;

/** Finds NVRTC. */
final class NvrtcLocator {
    private NvrtcLocator() {}

    static Nvrtc load() {
        String chosen = System.getenv("LOCKSTEP_NVRTC");
        try {
            return new Nvrtc(Path.of(chosen == null ? "libnvrtc.so.13" : chosen));
        } catch (IllegalArgumentException e) {
            throw new UnavailableException(
                    "NVRTC, the CUDA compiler, was not found: set LOCKSTEP_NVRTC to its file", e);
        }
    }
}

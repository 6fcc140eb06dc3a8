package dev.lockstep.runtime;

import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Nvrtc;
import dev.lockstep.runtime.host.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import org.opentest4j.TestAbortedException;

/**
 * What a test needs from the machine. A missing need skips the test by name, except where it was promised: a GPU
 * under {@code LOCKSTEP_REQUIRE_GPU}, and every other tool under {@code CI}.
 *
 * <p>Tag a test that calls {@link #gpu} with "gpu", and also with "sanitizer" if it is small enough to run under
 * compute-sanitizer.
 */
public final class Needs {
    private Needs() {}

    /** The first GPU, with a compiler for its kernels. */
    public static Gpu gpu() {
        try {
            Gpu gpu = Gpu.get(0);
            Nvrtc.get();
            return gpu;
        } catch (UnavailableException e) {
            throw missing("a GPU: " + e.getMessage(), "LOCKSTEP_REQUIRE_GPU");
        }
    }

    public static Nvrtc nvrtc() {
        try {
            return Nvrtc.get();
        } catch (UnavailableException e) {
            throw missing("NVRTC: " + e.getMessage(), "CI");
        }
    }

    /** A program on the PATH. */
    public static Path program(String name) {
        return Programs.find(name).orElseThrow(() -> missing(name + " on the PATH", "CI"));
    }

    /** A file or folder that an outside package installs. */
    public static Path file(Path file) {
        if (!Files.exists(file)) {
            throw missing(file.toString(), "CI");
        }
        return file;
    }

    private static RuntimeException missing(String need, String promise) {
        return System.getenv().getOrDefault(promise, "").isEmpty()
                ? new TestAbortedException("needs " + need)
                : new IllegalStateException(promise + " is set, and this test needs " + need);
    }
}

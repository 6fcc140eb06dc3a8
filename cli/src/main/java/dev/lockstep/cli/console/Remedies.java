package dev.lockstep.cli.console;

import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;

/** Turns the libraries' remedies into advice that names the flags to use. */
public final class Remedies {
    private Remedies() {}

    /** The exception's message, with a flag for each of its remedies. */
    public static String describe(UnavailableException failure) {
        return failure.describe(Remedies::asFlag);
    }

    public static String asFlag(Remedy remedy) {
        return switch (remedy) {
            case USE_CPU -> "use --device cpu";
            case USE_GPU -> "use --device gpu";
            case USE_AUTO_ENGINE -> "use --engine auto";
            case USE_DENSE_ENGINE -> "use --engine dense";
            case USE_HASHLIFE_ENGINE -> "use --engine hashlife";
            case RAISE_MEMORY_LIMIT -> "raise --memory";
            case RAISE_GPU_MEMORY_LIMIT -> "raise --gpu-memory";
            case RAISE_JAVA_HEAP -> "raise -Xmx in LOCKSTEP_OPTS";
            case INSTALL_NVRTC -> "run 'lockstep doctor --fetch-nvrtc'";
            case USE_FEWER_PARTICLES -> "lower --count";
            case SKIP_SAVING -> "leave out -o";
            case SKIP_VERIFICATION -> "leave out --verify";
        };
    }
}

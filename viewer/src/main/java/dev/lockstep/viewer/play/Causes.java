package dev.lockstep.viewer.play;

import dev.lockstep.particles.BlowUpException;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.viewer.wire.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletionException;

/** Puts a failure into words for the page. */
public final class Causes {
    private Causes() {}

    public static String of(Throwable failure) {
        Throwable cause = failure.getCause();
        return switch (failure) {
            case CompletionException _, UncheckedIOException _ when cause != null -> of(cause);
            case Refusal _, IOException _, IllegalArgumentException _, BlowUpException _, UnavailableException _ ->
                inThePagesTerms(String.valueOf(failure.getMessage()));
            case OutOfMemoryError _ -> "out of memory: make the job smaller, or raise -Xmx in LOCKSTEP_OPTS";
            default -> "internal error: " + failure;
        };
    }

    /** A remedy names the command line's options, and the page has controls for these. */
    private static String inThePagesTerms(String cause) {
        return cause.replaceAll("--engine (\\w+(?: or auto)?)", "the engine $1 (under Soup in the library)")
                .replace("--device cpu", "the CPU")
                .replace("--device gpu", "the GPU")
                .replace("--count", "the number of particles");
    }
}

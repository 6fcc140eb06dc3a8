package dev.lockstep.viewer.playback;

import dev.lockstep.particles.BlowUpException;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.viewer.protocol.RequestException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Turns an exception into a message for the page. */
public final class ErrorMessages {
    private ErrorMessages() {}

    public static String of(Throwable failure) {
        Throwable cause = failure.getCause();
        return switch (failure) {
            case CompletionException _, UncheckedIOException _ when cause != null -> of(cause);
            case UnavailableException unavailable -> unavailable.describe(ErrorMessages::asControl);
            case CancellationException _ -> "cancelled";
            case RequestException _,
                    UnsavedWorkException _,
                    IOException _,
                    IllegalArgumentException _,
                    BlowUpException _ -> String.valueOf(failure.getMessage());
            case OutOfMemoryError _ -> "out of memory: make the job smaller, or " + Remedy.RAISE_JAVA_HEAP.advice();
            default -> "internal error: " + failure;
        };
    }

    /** Returns whether a request failed only because the user has to be asked about unsaved drawings. */
    public static boolean isAboutUnsavedWork(@Nullable Throwable failure) {
        return failure instanceof UnsavedWorkException
                || (failure instanceof CompletionException && failure.getCause() instanceof UnsavedWorkException);
    }

    /** Words a remedy, and says where on the page its control is, if there is one. */
    private static String asControl(Remedy remedy) {
        return switch (remedy) {
            case USE_AUTO_ENGINE, USE_DENSE_ENGINE, USE_HASHLIFE_ENGINE ->
                remedy.advice() + " (under Soup in the library)";
            default -> remedy.advice();
        };
    }
}

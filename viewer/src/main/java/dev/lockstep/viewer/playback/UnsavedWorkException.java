package dev.lockstep.viewer.playback;

/** A request would lose unsaved drawings. The page asks the user, and may repeat the request with {@code discard} set. */
public final class UnsavedWorkException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnsavedWorkException() {
        super("there are unsaved drawings");
    }
}

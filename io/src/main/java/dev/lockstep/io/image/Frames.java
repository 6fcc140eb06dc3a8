package dev.lockstep.io.image;

import org.jspecify.annotations.Nullable;

/** The frames of a film, of which there is at least one. Each is made when it is asked for. */
@FunctionalInterface
public interface Frames {
    /** The next frame, which may overwrite the last, or null after the end. */
    byte @Nullable [] next();
}

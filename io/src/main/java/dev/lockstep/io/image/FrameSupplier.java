package dev.lockstep.io.image;

import org.jspecify.annotations.Nullable;

/** Hands an encoder one frame after another, so that each is drawn only when it is needed. There is at least one frame. */
@FunctionalInterface
interface FrameSupplier {
    /** Returns the next frame, or null after the last. The array of the previous frame may be overwritten. */
    byte @Nullable [] next();
}

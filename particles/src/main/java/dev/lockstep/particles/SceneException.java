package dev.lockstep.particles;

/** A scene or a particle has a value that cannot be simulated. The message names it. */
public final class SceneException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public SceneException(String message) {
        super(message);
    }
}

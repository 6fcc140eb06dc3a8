package dev.lockstep.io.image;

/** The frame rate is higher than the file's format can play. */
public final class FrameRateException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    FrameRateException(String message) {
        super(message);
    }
}

package dev.lockstep.io.image;

import java.io.IOException;

/** An MP4 cannot be written, because ffmpeg is not installed or cannot encode H.264. The message says what to install. */
public final class MissingEncoderException extends IOException {
    private static final long serialVersionUID = 1L;

    MissingEncoderException(String message) {
        super(message);
    }

    MissingEncoderException(String message, Throwable cause) {
        super(message, cause);
    }
}

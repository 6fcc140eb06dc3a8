package dev.lockstep.runtime.cuda;

/** Thrown when a driver or compiler call fails because of a mistake in the calling code or in a kernel. */
public final class CudaException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    CudaException(String message) {
        super(message);
    }
}

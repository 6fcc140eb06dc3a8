package dev.lockstep.runtime.cuda;

/** A driver or compiler call failed for a reason that is not the user's to mend. */
public final class CudaException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    CudaException(String message) {
        super(message);
    }
}

package dev.lockstep.particles;

/**
 * Thrown when a run cannot continue, for example because a position is no longer finite. Every device reports the same
 * step and, of the particles that failed in that step, the one with the lowest id.
 */
public final class BlowUpException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final long step;
    private final long particle;

    BlowUpException(long step, long particle, String cause) {
        super("the run blew up in step " + step + ": particle " + particle + " " + cause);
        this.step = step;
        this.particle = particle;
    }

    /** Returns the step that failed, counted from 1. */
    public long step() {
        return step;
    }

    /** Returns the id of the particle that failed. */
    public long particle() {
        return particle;
    }
}

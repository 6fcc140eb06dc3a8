package dev.lockstep.particles;

/** A run cannot go on. Every device names the same step, and of the particles at fault in it the lowest id. */
public final class BlowUpException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final long step;
    private final long particle;

    BlowUpException(long step, long particle, String cause) {
        super("the run blew up in step " + step + ": particle " + particle + " " + cause);
        this.step = step;
        this.particle = particle;
    }

    /** The step that failed, counted from 1. */
    public long step() {
        return step;
    }

    /** The particle's id. */
    public long particle() {
        return particle;
    }
}

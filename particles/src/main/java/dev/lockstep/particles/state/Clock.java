package dev.lockstep.particles.state;

/**
 * Where a run stands, apart from its particles.
 *
 * @param step how many steps have been taken
 * @param nextId the id of the next birth
 * @param dropped how many births have found no room
 */
public record Clock(long seed, long step, long nextId, long dropped) {
    /** A step's number must fit in a Philox counter beside its source. */
    public static final long MAX_STEPS = 1L << 48;
}

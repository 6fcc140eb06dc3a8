package dev.lockstep.particles.state;

/**
 * The seed and the counters of a run, which are all of its state apart from the particles.
 *
 * @param step how many steps have been taken
 * @param nextId the id of the next particle to be born
 * @param dropped how many births have found no room
 */
public record RunCounters(long seed, long step, long nextId, long dropped) {
    /** The limit on steps, whose number must fit in a Philox counter beside the source of the random numbers. */
    public static final long MAX_STEPS = 1L << 48;
}

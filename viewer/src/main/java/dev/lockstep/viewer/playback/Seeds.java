package dev.lockstep.viewer.playback;

import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.RequestException;
import java.math.BigInteger;
import java.util.concurrent.ThreadLocalRandom;

/** Draws and parses the seeds of soups and scenes. */
public final class Seeds {
    /** Random seeds stay below this, so that a user can read one off the page and type it again. */
    private static final long RANDOM_BOUND = 1_000_000_000;

    private Seeds() {}

    public static long draw() {
        return ThreadLocalRandom.current().nextLong(RANDOM_BOUND);
    }

    /** Reads the form's seed, which may be any signed or unsigned 64-bit number. */
    public static long read(Message form) {
        BigInteger seed = form.bigInteger("seed");
        if (seed.bitLength() > (seed.signum() < 0 ? Long.SIZE - 1 : Long.SIZE)) {
            throw new RequestException("a seed must fit in 64 bits");
        }
        return seed.longValue();
    }
}

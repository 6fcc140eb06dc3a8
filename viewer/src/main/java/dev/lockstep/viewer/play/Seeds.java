package dev.lockstep.viewer.play;

import dev.lockstep.viewer.wire.Message;
import dev.lockstep.viewer.wire.RequestException;
import java.math.BigInteger;
import java.util.concurrent.ThreadLocalRandom;

/** Seeds, which mean what {@code --seed} means. */
public final class Seeds {
    /** Short enough to read off the page and type again. */
    private static final long DRAWN = 1_000_000_000;

    private Seeds() {}

    public static long draw() {
        return ThreadLocalRandom.current().nextLong(DRAWN);
    }

    /** Takes 64 bits, signed or not. */
    public static long read(Message form) {
        BigInteger seed = form.big("seed");
        if (seed.bitLength() > (seed.signum() < 0 ? Long.SIZE - 1 : Long.SIZE)) {
            throw new RequestException("a seed must fit in 64 bits");
        }
        return seed.longValue();
    }
}

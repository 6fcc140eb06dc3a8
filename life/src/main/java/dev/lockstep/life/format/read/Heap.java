package dev.lockstep.life.format.read;

import dev.lockstep.io.TextInput;
import dev.lockstep.runtime.UnavailableException;

/** Stops a reader before the collector starts to thrash, which can go on for minutes before Java gives up. */
final class Heap {
    /** One plane of a leaf, with its headers and its share of the nodes above. */
    static final int TILE_BYTES = 620;

    private static final long ALLOWED = Runtime.getRuntime().maxMemory() / 10 * 8;

    private Heap() {}

    static void require(long bytes, TextInput input) {
        if (bytes > ALLOWED) {
            throw new UnavailableException(input.name() + ":" + input.line() + ": the pattern needs more than "
                    + (ALLOWED >> 20) + " MiB, which is all that the Java heap can spare; raise -Xmx in LOCKSTEP_OPTS");
        }
    }
}

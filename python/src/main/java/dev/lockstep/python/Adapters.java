package dev.lockstep.python;

import dev.lockstep.life.Census;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.SoupSearch;
import dev.lockstep.random.Distribution;
import dev.lockstep.random.RandomStream;
import dev.lockstep.random.Sobol;
import dev.lockstep.runtime.Monitor;
import java.lang.foreign.MemorySegment;

/** Calls of the library, in the forms that Python needs. */
public final class Adapters {
    private Adapters() {}

    /**
     * Fills a NumPy array in place. The caller keeps the array alive until this returns. A direct buffer would hold on to
     * the array until Java next collects its garbage.
     */
    @SuppressWarnings("restricted")
    public static void fill(RandomStream stream, Distribution distribution, long address, long bytes) {
        stream.fill(distribution, MemorySegment.ofAddress(address).reinterpret(bytes));
    }

    /** The same for Sobol points. */
    @SuppressWarnings("restricted")
    public static void fill(Sobol points, Distribution distribution, long firstPoint, long address, long bytes) {
        points.fill(distribution, firstPoint, MemorySegment.ofAddress(address).reinterpret(bytes));
    }

    /** Returns the states of the cells at x0, y0, x1, y1 and so on. */
    public static byte[] states(Pattern pattern, long[] coordinates) {
        byte[] states = new byte[coordinates.length / 2];
        for (int i = 0; i < states.length; i++) {
            states[i] = (byte) pattern.state(coordinates[2 * i], coordinates[2 * i + 1]);
        }
        return states;
    }

    /** Counts soups, and ignores the checkpoints. */
    public static Census count(SoupSearch search, SoupRange range, Monitor monitor) {
        return search.count(range, monitor, _ -> {});
    }
}

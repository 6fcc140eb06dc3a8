package dev.lockstep.viewer.life.history;

import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.runtime.UnavailableException;
import java.math.BigInteger;
import java.util.ArrayDeque;

/** Decides which versions get a snapshot, so that going back to them is quick, and limits how many have one. */
final class Snapshots {
    private static final int MAX_SNAPSHOTS = 20;

    /** A version that can be computed again within this time needs no snapshot. */
    private static final long QUICK_NANOS = 30_000_000;

    /** Copying a dense board of this area, or a pattern of this population, takes some tens of milliseconds. */
    private static final long MAX_CHEAP_AREA = 1L << 26;

    private static final long MAX_CHEAP_POPULATION = 1L << 22;

    private final ArrayDeque<Version> holders = new ArrayDeque<>();

    /** The time that the last snapshot took, below which another would not pay. */
    private long lastCost;

    /**
     * Takes a snapshot of the version that a universe holds, if that is worthwhile. Returns whether the version has one now.
     *
     * @param replayNanos how long it would take to compute the version again
     */
    boolean offer(Version version, InteractiveUniverse universe, long replayNanos) {
        if (version.hasSnapshot() || version.parent() == null) {
            return true;
        }
        if (replayNanos < Math.max(QUICK_NANOS, lastCost) || !isCheapToCopy(universe)) {
            return false;
        }
        long start = System.nanoTime();
        try {
            version.setSnapshot(universe.snapshot());
        } catch (UnavailableException | OutOfMemoryError noRoom) {
            holders.forEach(holder -> holder.setSnapshot(null));
            holders.clear();
            return false;
        }
        lastCost = System.nanoTime() - start;
        holders.addLast(version);
        if (holders.size() > MAX_SNAPSHOTS) {
            holders.removeFirst().setSnapshot(null);
        }
        return true;
    }

    private static boolean isCheapToCopy(InteractiveUniverse universe) {
        boolean smallGrid = universe.rule()
                .grid()
                .filter(grid -> grid.width().longValue() * grid.height().longValue() <= MAX_CHEAP_AREA)
                .isPresent();
        return smallGrid
                || switch (universe.engine()) {
                    case HASHLIFE -> true;
                    case DENSE -> false;
                    default -> universe.population().compareTo(BigInteger.valueOf(MAX_CHEAP_POPULATION)) <= 0;
                };
    }
}

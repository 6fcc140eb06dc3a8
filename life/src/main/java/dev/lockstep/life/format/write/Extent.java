package dev.lockstep.life.format.write;

import dev.lockstep.io.TooLargeException;
import dev.lockstep.life.Box;
import dev.lockstep.life.cells.LeafCount;
import dev.lockstep.life.format.FormatLimits;
import dev.lockstep.life.format.PatternContent;
import java.math.BigInteger;
import java.util.Locale;

/**
 * A pattern's bounding box and population, with the size checks for the formats that spell out every cell. An empty
 * pattern's box is one cell at the origin.
 */
record Extent(Box box, BigInteger population) {
    static Extent of(PatternContent content) {
        var summary = content.cells().summary();
        return new Extent(summary.box().orElse(Box.of(0, 0, 1, 1)), summary.population());
    }

    boolean isEmpty() {
        return population.signum() == 0;
    }

    boolean startsAtOrigin() {
        return box.x().signum() == 0 && box.y().signum() == 0;
    }

    /** Returns the maximum distance of a cell from either axis. */
    BigInteger reach() {
        return reach(box.x(), box.width()).max(reach(box.y(), box.height()));
    }

    private static BigInteger reach(BigInteger start, BigInteger length) {
        return start.abs().max(start.add(length).subtract(BigInteger.ONE).abs());
    }

    /**
     * Refuses a pattern that fits the Java heap only because its subtrees are shared. These formats lose the sharing,
     * so the file could not be read back.
     */
    static void requireRoomToRead(String format, PatternContent content) throws TooLargeException {
        LeafCount leaves = LeafCount.of(content.cells());
        double bytes = leaves.total() * content.rule().transition().planes() * FormatLimits.LEAF_PLANE_BYTES;
        if (leaves.total() > leaves.distinct() && bytes > FormatLimits.MAX_HEAP_BYTES) {
            throw new TooLargeException(String.format(
                    Locale.ROOT,
                    "the pattern is too large for %s: reading it back could take %,.0f MiB, and the Java heap can spare"
                            + " %,d; write macrocell (.mc)",
                    format,
                    bytes / (1 << 20),
                    FormatLimits.MAX_HEAP_BYTES >> 20));
        }
    }

    /** Refuses a pattern in which some measure is above a format's limit. */
    static void require(String format, BigInteger measure, long limit, String unit) throws TooLargeException {
        if (measure.compareTo(BigInteger.valueOf(limit)) > 0) {
            throw new TooLargeException(String.format(
                    Locale.ROOT,
                    "the pattern is too large for %s, which holds at most %,d %s; write macrocell (.mc)",
                    format,
                    limit,
                    unit));
        }
    }
}

package dev.lockstep.life.engine.hashlife;

import static java.math.BigInteger.ONE;

import dev.lockstep.life.Box;
import dev.lockstep.life.engine.Job;
import dev.lockstep.runtime.UnavailableException;
import java.math.BigInteger;

/** The jobs and the runs that HashLife takes, which are the same on every device. */
public final class HashLifeLimits {
    /** The base-2 logarithm of the longest run. It leaves the tree of a growing pattern one level to spare. */
    private static final int MAX_RUN_BITS = Box.MAX_LEVEL - 4;

    /** The longest range at which a window still does an even number of generations, as rules with two phases need. */
    public static final int MAX_RANGE = (1 << StepPlan.LEAF_LEVEL) / 4;

    private HashLifeLimits() {}

    /**
     * Whether HashLife supports a job's grid and rule. The grid cannot have edges, because equal squares would then have
     * different futures in different places. Nor can a cell's rule depend on its parity, which the kernels are not told.
     */
    public static boolean supports(Job job) {
        return job.topology().isPlane()
                && job.transition().range() <= MAX_RANGE
                && !job.transition().dependsOnParity();
    }

    /** Throws {@link IllegalArgumentException} unless HashLife {@link #supports} a job. */
    public static void requireSupported(Job job) {
        if (!supports(job)) {
            throw new IllegalArgumentException("HashLife cannot run this rule on the grid " + job.topology());
        }
    }

    /** Refuses a run that would need a deeper tree than {@link Box#MAX_LEVEL} allows. */
    public static void requireCountable(BigInteger generations) {
        if (generations.compareTo(ONE.shiftLeft(MAX_RUN_BITS)) > 0) {
            throw new UnavailableException("a run can be at most 2^" + MAX_RUN_BITS + " generations long");
        }
    }

    /** The lowest level of a root whose result holds all that a pattern in the middle of its middle can reach. */
    public static int minRootLevel(BigInteger distance) {
        return distance.subtract(ONE).bitLength() + 3;
    }

    /** Refuses a step from a root whose result would be deeper than {@link Box#MAX_LEVEL}. */
    public static void requireRootLevel(int level) {
        if (level > Box.MAX_LEVEL + 1) {
            throw new UnavailableException(
                    "the pattern is about to be more than 2^" + Box.MAX_LEVEL + " cells across, which is the limit");
        }
    }
}

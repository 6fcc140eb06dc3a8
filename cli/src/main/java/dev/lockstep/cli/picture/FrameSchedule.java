package dev.lockstep.cli.picture;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.UsageException;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** When frames are taken: at the start of a run, at even distances, and at its end. A still is taken at the end alone. */
public record FrameSchedule(BigInteger length, BigInteger every, boolean still) {
    private static final int MAX_FRAMES = 1_000_000;

    /** Unless told otherwise, a film skips so as to have no more frames than this, after its first. */
    private static final BigInteger USUAL_FRAMES = BigInteger.valueOf(1000);

    /**
     * The schedule for a run.
     *
     * @param given what {@code --every} says
     * @param natural the distance to take where that says nothing, and the film does not get too long
     */
    public static FrameSchedule of(
            PictureOutput destination, BigInteger length, @Nullable BigInteger given, long natural, Console console) {
        if (given != null && given.signum() == 0) {
            throw new UsageException("--every must be at least 1");
        }
        if (given != null && destination.isStill()) {
            console.warn(
                    "a PNG shows only the last state: put " + destination.placeholder() + " in its name for a series");
        }
        BigInteger every = given != null ? given : BigInteger.valueOf(natural).max(ceilDiv(length, USUAL_FRAMES));
        if (!destination.isStill() && ceilDiv(length, every).compareTo(BigInteger.valueOf(MAX_FRAMES)) > 0) {
            throw new UsageException("that would be more than the limit of " + MAX_FRAMES + " frames: raise --every");
        }
        return new FrameSchedule(length, every, destination.isStill());
    }

    private static BigInteger ceilDiv(BigInteger dividend, BigInteger divisor) {
        return dividend.add(divisor).subtract(BigInteger.ONE).divide(divisor);
    }

    public int frames() {
        return still ? 1 : 1 + ceilDiv(length, every).intValueExact();
    }

    /** How far into the run a frame is taken. */
    public BigInteger time(int frame) {
        return still ? length : length.min(every.multiply(BigInteger.valueOf(frame)));
    }
}

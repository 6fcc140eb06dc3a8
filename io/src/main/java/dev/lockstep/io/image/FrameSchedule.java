package dev.lockstep.io.image;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The times at which frames are taken, counted in generations or steps from the start of a run. An animation has a frame
 * at the start, at every interval, and at the end. A still picture has one frame, at the end.
 */
public record FrameSchedule(BigInteger length, BigInteger interval, boolean still) {
    private static final BigInteger MAX_FRAMES = BigInteger.valueOf(1_000_000);

    /** If no interval is given, one is chosen so that at most this many frames follow the first. */
    private static final BigInteger MAX_DEFAULT_FRAMES = BigInteger.valueOf(1000);

    /**
     * Plans the frames of a run.
     *
     * @param interval the time between frames, which is at least 1, or null to have it chosen
     * @param preferredInterval the interval to choose if that does not give too many frames
     * @throws IllegalArgumentException if the given interval would make more than a million frames
     */
    public static FrameSchedule of(
            ImageOutput output, BigInteger length, @Nullable BigInteger interval, long preferredInterval) {
        BigInteger chosen = interval != null
                ? interval
                : BigInteger.valueOf(preferredInterval).max(ceilDiv(length, MAX_DEFAULT_FRAMES));
        if (!output.isStill() && ceilDiv(length, chosen).compareTo(MAX_FRAMES) > 0) {
            throw new IllegalArgumentException("that would be more than the limit of " + MAX_FRAMES + " frames");
        }
        return new FrameSchedule(length, chosen, output.isStill());
    }

    private static BigInteger ceilDiv(BigInteger dividend, BigInteger divisor) {
        return dividend.add(divisor).subtract(BigInteger.ONE).divide(divisor);
    }

    public int frames() {
        return still ? 1 : 1 + ceilDiv(length, interval).intValueExact();
    }

    /** The time at which the frame with this index is taken. */
    public BigInteger time(int frame) {
        return still ? length : length.min(interval.multiply(BigInteger.valueOf(frame)));
    }
}

package dev.lockstep.viewer.server;

/**
 * Decides whether the frames for one page are deflated. On a fast network, deflating a busy frame takes longer than
 * sending it as it is, so frames are deflated only while that makes them arrive sooner. All times are in milliseconds.
 *
 * <p>It starts by deflating, since an uncompressed frame can block a slow network for seconds. When deflating takes
 * longer than the transit, it tries uncompressed frames. If that trial fails, it waits many times as long as the trial
 * took before it tries again.
 */
final class CompressionPolicy {
    /** A transit time up to this causes no visible delay, so it never ends a trial. */
    private static final double NEGLIGIBLE_TRANSIT = 20;

    /**
     * Uncompressed frames may take this many times as long as deflated ones. Several of them are in transit at once, so
     * each one's time includes waiting behind the others, whereas frames are deflated one at a time.
     */
    private static final double OVERLAP_FACTOR = 3;

    /** After a failed trial, the next waits this many times as long as the failed one took. */
    private static final double BACKOFF_FACTOR = 50;

    /** If uncompressed frames worked for longer than this, the trial did not fail: the network has changed since. */
    private static final double MAX_TRIAL_LENGTH = 2000;

    /** The weight of each new frame in the running means. */
    private static final double WEIGHT = 0.25;

    private boolean deflate = true;
    private double meanDeflateTime;
    private double meanDeflatedTransit;
    private double meanRawTransit;
    private double trialStart;
    private double nextTrial = Double.NEGATIVE_INFINITY;

    boolean isOn() {
        return deflate;
    }

    /**
     * Records the timing of a frame that the page has acknowledged.
     *
     * @param encodeTime the time that it took to encode
     * @param transit the time from sending it to its acknowledgement, less the time that the page took to display it
     */
    void arrived(boolean deflated, double encodeTime, double transit, double now) {
        if (deflated != deflate) {
            return;
        }
        if (deflated) {
            double weight = meanDeflateTime == 0 ? 1 : WEIGHT;
            meanDeflateTime += weight * (encodeTime - meanDeflateTime);
            meanDeflatedTransit += weight * (transit - meanDeflatedTransit);
            if (meanDeflateTime > meanDeflatedTransit && now >= nextTrial) {
                deflate = false;
                meanRawTransit = meanDeflatedTransit;
                trialStart = now;
            }
        } else {
            meanRawTransit += WEIGHT * (transit - meanRawTransit);
            if (meanRawTransit
                    > Math.max(NEGLIGIBLE_TRANSIT, OVERLAP_FACTOR * (meanDeflateTime + meanDeflatedTransit))) {
                deflate = true;
                double trial = now - trialStart;
                nextTrial = now + BACKOFF_FACTOR * (trial < MAX_TRIAL_LENGTH ? trial : transit);
            }
        }
    }
}

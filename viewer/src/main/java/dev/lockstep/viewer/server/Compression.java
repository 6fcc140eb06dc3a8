package dev.lockstep.viewer.server;

/**
 * Decides whether one page's frames are deflated. Deflating a busy frame takes longer than sending it over a fast link,
 * so it is done only while that makes frames arrive sooner. Times are in milliseconds.
 *
 * <p>It starts deflated, since a plain frame can block a slow link for seconds. It tries plain frames when the deflating
 * takes longer than the journey, and after a trial that fails it waits for many times what that cost.
 */
final class Compression {
    /** A journey that is this short holds nothing up. */
    private static final double HARMLESS = 20;

    /** Several plain frames travel at once, so a journey counts its wait behind the others. Deflating is one at a time. */
    private static final double OVERLAP = 3;

    private static final double PATIENCE = 50;

    /** Plain frames that have served for longer were no failed trial: the link has changed. */
    private static final double LONGEST_TRIAL = 2000;

    /** The share of a running mean that each frame makes. */
    private static final double WEIGHT = 0.25;

    private boolean deflate = true;
    private double packing;
    private double packedJourney;
    private double plainJourney;
    private double trialStart;
    private double nextTrial = Double.NEGATIVE_INFINITY;

    boolean isOn() {
        return deflate;
    }

    /**
     * Learns from a frame that has arrived.
     *
     * @param packed the time that encoding it took
     * @param journey the time from sending it to its acknowledgement, less what the page spent on it
     */
    void arrived(boolean deflated, double packed, double journey, double now) {
        if (deflated != deflate) {
            return;
        }
        if (deflated) {
            double weight = packing == 0 ? 1 : WEIGHT;
            packing += weight * (packed - packing);
            packedJourney += weight * (journey - packedJourney);
            if (packing > packedJourney && now >= nextTrial) {
                deflate = false;
                plainJourney = packedJourney;
                trialStart = now;
            }
        } else {
            plainJourney += WEIGHT * (journey - plainJourney);
            if (plainJourney > Math.max(HARMLESS, OVERLAP * (packing + packedJourney))) {
                deflate = true;
                double trial = now - trialStart;
                nextTrial = now + PATIENCE * (trial < LONGEST_TRIAL ? trial : journey);
            }
        }
    }
}

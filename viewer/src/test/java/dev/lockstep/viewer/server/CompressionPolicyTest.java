package dev.lockstep.viewer.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/**
 * Simulates networks of several speeds, with a simulated clock. A frame has 2 MB, and takes 30 ms to deflate to a tenth
 * of that.
 */
class CompressionPolicyTest {
    private final CompressionPolicy compression = new CompressionPolicy();
    private double now;

    /** Simulates a minute, and returns the fraction of it that is spent on uncompressed frames. */
    private double rawFraction(double megabitsPerSecond, double latency) {
        double raw = 0;
        double start = now;
        while (now < start + 60_000) {
            boolean deflated = compression.isOn();
            double encodeTime = deflated ? 30 : 0.2;
            double transit = latency + (deflated ? 1.6 : 16) / megabitsPerSecond * 1000;
            now += encodeTime + transit;
            raw += deflated ? 0 : encodeTime + transit;
            compression.arrived(deflated, encodeTime, transit, now);
        }
        return raw / (now - start);
    }

    @Test
    void loopbackGetsUncompressedFrames() {
        assertThat(rawFraction(8000, 0.1)).isGreaterThan(0.99);
    }

    @Test
    void aBusyBrowserIsNotGivenFramesToInflateToo() {
        rawFraction(8000, 0.1);
        assertThat(rawFraction(8000, 60)).isGreaterThan(0.99);
    }

    @Test
    void aSlowNetworkIsNeverBlockedByAnUncompressedFrame() {
        assertThat(rawFraction(10, 30)).isZero();
    }

    @Test
    void trialsOnAMediumNetworkCostLittle() {
        assertThat(rawFraction(100, 1)).isLessThan(0.05);
    }

    @Test
    void itFollowsANetworkThatChanges() {
        rawFraction(8000, 0.1);
        assertThat(rawFraction(20, 10)).isLessThan(0.05);
        assertThat(rawFraction(8000, 0.1)).isGreaterThan(0.9);
    }
}

package dev.lockstep.viewer.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Frames of 2 MB, which take 30 ms to deflate to a tenth, cross links of several speeds. The clock is simulated. */
class CompressionTest {
    private final Compression compression = new Compression();
    private double now;

    /** The share of a minute that goes on plain frames. */
    private double plainShare(double megabitsPerSecond, double latency) {
        double plain = 0;
        double start = now;
        while (now < start + 60_000) {
            boolean deflated = compression.isOn();
            double packing = deflated ? 30 : 0.2;
            double journey = latency + (deflated ? 1.6 : 16) / megabitsPerSecond * 1000;
            now += packing + journey;
            plain += deflated ? 0 : packing + journey;
            compression.arrived(deflated, packing, journey, now);
        }
        return plain / (now - start);
    }

    @Test
    void loopbackGetsPlainFrames() {
        assertThat(plainShare(8000, 0.1)).isGreaterThan(0.99);
    }

    @Test
    void aBusyBrowserIsNotGivenFramesToInflateToo() {
        plainShare(8000, 0.1);
        assertThat(plainShare(8000, 60)).isGreaterThan(0.99);
    }

    @Test
    void aSlowLinkIsNeverBlockedByAPlainFrame() {
        assertThat(plainShare(10, 30)).isZero();
    }

    @Test
    void trialsOfAMiddlingLinkCostLittle() {
        assertThat(plainShare(100, 1)).isLessThan(0.05);
    }

    @Test
    void itFollowsALinkThatChanges() {
        plainShare(8000, 0.1);
        assertThat(plainShare(20, 10)).isLessThan(0.05);
        assertThat(plainShare(8000, 0.1)).isGreaterThan(0.9);
    }
}

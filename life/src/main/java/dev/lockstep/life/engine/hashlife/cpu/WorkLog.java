package dev.lockstep.life.engine.hashlife.cpu;

import java.util.Arrays;

/** What one thread has lately spent its time on, for {@link StreamChooser}. It covers only full steps of large nodes. */
final class WorkLog {
    /** One node in this many is kept as a sample. */
    private static final int SAMPLE_SPACING = 61;

    /** A node that has been computed from the level below. */
    record Sample(int node, int level) {}

    private long[] samples = new long[64];
    private int sampled;
    private int untilSample;
    private long computed;
    private long separated;

    /** Notes that the first nodes of an array are about to be computed from the level below, unless they are empty. */
    void addComputed(int[] nodes, int size, int level) {
        computed += size;
        for (; untilSample < size; untilSample += SAMPLE_SPACING) {
            if (sampled == samples.length) {
                samples = Arrays.copyOf(samples, 2 * sampled);
            }
            samples[sampled] = (long) level << Integer.SIZE | nodes[untilSample];
            sampled += nodes[untilSample] == 0 ? 0 : 1;
        }
        untilSample -= size;
    }

    /** Notes that a pair of two streams, neither of them empty, has been moved instead of being stepped. */
    void addSeparated() {
        separated++;
    }

    long computed() {
        return computed;
    }

    long separated() {
        return separated;
    }

    int samples() {
        return sampled;
    }

    Sample sample(int index) {
        return new Sample((int) samples[index], (int) (samples[index] >>> Integer.SIZE));
    }

    /** Forgets the samples. A garbage collection requires this, because it renumbers the nodes. */
    void clearSamples() {
        sampled = 0;
    }
}

package dev.lockstep.random.warp;

import static dev.lockstep.random.warp.WarpParameters.LANES;
import static dev.lockstep.random.warp.WarpState.FIRST_MULTIPLIER;
import static dev.lockstep.random.warp.WarpState.OUTPUT_ROTATION;
import static dev.lockstep.random.warp.WarpState.SECOND_MULTIPLIER;
import static jdk.incubator.vector.VectorOperators.ROL;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * Steps a warp generator with the Vector API, as four vectors of eight lanes. Each vector receives the words of the
 * next, and the last receives those of the first, rotated by one lane.
 */
final class VectorSteps {
    private static final VectorSpecies<Integer> EIGHT = IntVector.SPECIES_256;
    private static final VectorShuffle<Integer> TURN =
            VectorShuffle.fromOp(EIGHT, lane -> WarpParameters.source(24 + lane));

    private VectorSteps() {}

    static void fill(WarpState warp, int[] out, int offset, int rows) {
        if (warp.words.set.depth() == 1) {
            step(warp.words, out, offset, offset + rows * LANES);
            mix(warp, out, offset, offset + rows * LANES);
        } else {
            fillFromRing(warp, out, offset, rows);
        }
    }

    /**
     * Writes each step's state words, before the output mixing. The four vectors are spelled out, because a method that
     * took a vector would box it whenever it was not inlined. Joined with {@link #mix}, this method would be too large
     * to compile without boxing.
     */
    private static void step(Recurrence words, int[] out, int from, int to) {
        int[] rotations = words.set.rotations;
        int[] masks = words.set.masks;
        IntVector a = load(words.ring, 0);
        IntVector b = load(words.ring, 8);
        IntVector c = load(words.ring, 16);
        IntVector d = load(words.ring, 24);
        for (int at = from; at < to; at += LANES) {
            a.intoArray(out, at);
            b.intoArray(out, at + 8);
            c.intoArray(out, at + 16);
            d.intoArray(out, at + 24);
            IntVector turned = a.rearrange(TURN);
            a = a.lanewise(ROL, load(rotations, 0)).and(load(masks, 0)).lanewise(XOR, b);
            b = b.lanewise(ROL, load(rotations, 8)).and(load(masks, 8)).lanewise(XOR, c);
            c = c.lanewise(ROL, load(rotations, 16)).and(load(masks, 16)).lanewise(XOR, d);
            d = d.lanewise(ROL, load(rotations, 24)).and(load(masks, 24)).lanewise(XOR, turned);
        }
        a.intoArray(words.ring, 0);
        b.intoArray(words.ring, 8);
        c.intoArray(words.ring, 16);
        d.intoArray(words.ring, 24);
    }

    /**
     * Turns the words that {@link #step} wrote into output, in place. That needs only the words from before each step.
     */
    private static void mix(WarpState warp, int[] out, int from, int to) {
        int[] increments = warp.increments;
        IntVector a = load(warp.counters, 0);
        IntVector b = load(warp.counters, 8);
        IntVector c = load(warp.counters, 16);
        IntVector d = load(warp.counters, 24);
        for (int at = from; at < to; at += LANES) {
            IntVector turned = load(out, at).rearrange(TURN);
            a = a.add(load(increments, 0));
            load(out, at)
                    .mul(FIRST_MULTIPLIER)
                    .add(a)
                    .lanewise(ROL, OUTPUT_ROTATION)
                    .mul(SECOND_MULTIPLIER)
                    .add(load(out, at + 8))
                    .intoArray(out, at);
            b = b.add(load(increments, 8));
            load(out, at + 8)
                    .mul(FIRST_MULTIPLIER)
                    .add(b)
                    .lanewise(ROL, OUTPUT_ROTATION)
                    .mul(SECOND_MULTIPLIER)
                    .add(load(out, at + 16))
                    .intoArray(out, at + 8);
            c = c.add(load(increments, 16));
            load(out, at + 16)
                    .mul(FIRST_MULTIPLIER)
                    .add(c)
                    .lanewise(ROL, OUTPUT_ROTATION)
                    .mul(SECOND_MULTIPLIER)
                    .add(load(out, at + 24))
                    .intoArray(out, at + 16);
            d = d.add(load(increments, 24));
            load(out, at + 24)
                    .mul(FIRST_MULTIPLIER)
                    .add(d)
                    .lanewise(ROL, OUTPUT_ROTATION)
                    .mul(SECOND_MULTIPLIER)
                    .add(turned)
                    .intoArray(out, at + 24);
        }
        a.intoArray(warp.counters, 0);
        b.intoArray(warp.counters, 8);
        c.intoArray(warp.counters, 16);
        d.intoArray(warp.counters, 24);
    }

    private static void fillFromRing(WarpState warp, int[] out, int offset, int rows) {
        int[] ring = warp.words.ring;
        int[] rotations = warp.words.set.rotations;
        int[] masks = warp.words.set.masks;
        int[] counters = warp.counters;
        int[] increments = warp.increments;
        int oldest = warp.words.oldest;
        for (int row = 0; row < rows; row++) {
            int newest = (oldest - LANES) & (ring.length - 1);
            IntVector turned = load(ring, oldest).rearrange(TURN);
            for (int lane = 0; lane < LANES; lane += 8) {
                IntVector received = lane < 24 ? load(ring, oldest + lane + 8) : turned;
                IntVector own = load(ring, newest + lane);
                IntVector counter = load(counters, lane).add(load(increments, lane));
                counter.intoArray(counters, lane);
                own.lanewise(ROL, load(rotations, lane))
                        .and(load(masks, lane))
                        .lanewise(XOR, received)
                        .intoArray(ring, oldest + lane);
                own.mul(FIRST_MULTIPLIER)
                        .add(counter)
                        .lanewise(ROL, OUTPUT_ROTATION)
                        .mul(SECOND_MULTIPLIER)
                        .add(received)
                        .intoArray(out, offset + row * LANES + lane);
            }
            oldest = (oldest + LANES) & (ring.length - 1);
        }
        warp.words.oldest = oldest;
    }

    private static IntVector load(int[] array, int index) {
        return IntVector.fromArray(EIGHT, array, index);
    }
}

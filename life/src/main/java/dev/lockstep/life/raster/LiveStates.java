package dev.lockstep.life.raster;

import dev.lockstep.life.rule.Transition;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The states that are drawn as live cells. Any other state but 0 is drawn as <em>trail</em>, such as the dead marks of a
 * History rule and the dying cells of a Generations rule. {@code canvas.cuh} has the same for the GPU.
 *
 * @param bits a bit for each live state, or 0 if every state but 0 is alive
 */
public record LiveStates(long bits) {
    /** Every state but 0. */
    public static final LiveStates ALL = new LiveStates(0);

    /** Returns the states that are alive under a rule. */
    public static LiveStates of(Transition rule) {
        int[] live = IntStream.range(1, rule.states()).filter(rule::isAlive).toArray();
        if (live.length == rule.states() - 1) {
            return ALL;
        }
        if (live.length == 0 || live[live.length - 1] >= Long.SIZE) {
            throw new IllegalArgumentException("a rule with trails needs live states, all below " + Long.SIZE);
        }
        return new LiveStates(
                Arrays.stream(live).mapToLong(state -> 1L << state).sum());
    }

    /** Returns whether some state other than 0 is not alive. */
    public boolean hasTrails() {
        return bits != 0;
    }

    boolean contains(int state) {
        return hasTrails() ? state < Long.SIZE && (bits >>> state & 1) != 0 : state != 0;
    }

    /**
     * Returns words whose set bits are the live cells. The cells are given as {@code length} words for each plane, plane
     * after plane. The result is a single plane if there are trails, and otherwise the array that was given.
     */
    public long[] select(long[] planes, int length) {
        if (!hasTrails()) {
            return planes;
        }
        long[] live = new long[length];
        long[] equal = new long[length];
        int count = planes.length / length;
        for (long rest = bits; rest != 0; rest &= rest - 1) {
            int state = Long.numberOfTrailingZeros(rest);
            // A leaf leaves out its highest planes if they are empty, and then has no cell in the states that need
            // them.
            if (state >> count != 0) {
                break;
            }
            Arrays.fill(equal, -1);
            for (int plane = 0; plane < count; plane++) {
                long inverted = (state >> plane & 1) - 1L;
                for (int i = 0; i < length; i++) {
                    equal[i] &= planes[plane * length + i] ^ inverted;
                }
            }
            for (int i = 0; i < length; i++) {
                live[i] |= equal[i];
            }
        }
        return live;
    }
}

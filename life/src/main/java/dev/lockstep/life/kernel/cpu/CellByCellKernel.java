package dev.lockstep.life.kernel.cpu;

import dev.lockstep.life.rule.Transition;

/**
 * A kernel for any transition. It unpacks a column of single words into states, and asks {@link Transition#next} for each
 * cell. That is far slower than a circuit, so it serves only the transitions that have no kernel of their own.
 */
record CellByCellKernel(Transition transition, int phase, ColumnKernel.WordLayout layout) implements ColumnKernel {
    @Override
    public void step(long[] words, int from, int rows) {
        int range = transition.range();
        int planes = transition.planes();
        int rowPitch = layout.rowPitch(planes);
        int planePitch = layout.planePitch(planes);
        int[][] states = new int[rows + 2 * range][];
        for (int row = 0; row < states.length; row++) {
            states[row] = unpack(words, from + row * rowPitch);
        }
        int target = layout == WordLayout.BOARD ? from - 1 : from + range * rowPitch;
        for (int row = 0; row < rows; row++, target += rowPitch) {
            long[] next = new long[planes];
            for (int x = 0; x < Long.SIZE; x++) {
                long state = transition.next(phase, states, range + x, range + row);
                for (int plane = 0; plane < planes; plane++) {
                    next[plane] |= (state >> plane & 1) << x;
                }
            }
            for (int plane = 0; plane < planes; plane++) {
                words[target + plane * planePitch] = next[plane];
            }
        }
    }

    /**
     * Unpacks the states of one word, with the rule's range of cells on either side. Those are 0 in the layout of
     * windows.
     */
    private int[] unpack(long[] words, int index) {
        int range = transition.range();
        int planes = transition.planes();
        int beside = layout == WordLayout.BOARD ? range : 0;
        int[] states = new int[Long.SIZE + 2 * range];
        for (int x = -beside; x < Long.SIZE + beside; x++) {
            int state = 0;
            for (int plane = 0; plane < planes; plane++) {
                long word = words[index + plane * layout.planePitch(planes) + Math.floorDiv(x, Long.SIZE)];
                state |= (int) (word >>> x & 1) << plane;
            }
            // The invalid outer part of a halo may hold any bits, even those of a state that does not exist.
            states[range + x] = state < transition.states() ? state : 0;
        }
        return states;
    }
}

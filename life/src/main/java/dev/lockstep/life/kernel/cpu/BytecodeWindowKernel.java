package dev.lockstep.life.kernel.cpu;

import java.util.List;

/** Steps windows with one call of a {@link ColumnKernel} for each generation. */
record BytecodeWindowKernel(ColumnKernels kernels, int range) implements WindowKernel {
    @Override
    public void step(long[] words, int count, int[] heights, int from, int to, int phase) {
        List<ColumnKernel> byPhase = kernels.byPhase();
        ColumnKernel even = byPhase.get(phase);
        // Under two rules in turn, a cell can change even though nothing near it just has.
        if (even instanceof LookupKernel lookup && byPhase.size() == 1) {
            for (int window = 0; window < count; window++) {
                lookup.stepWindow(words, Windows.index(window, from, 0), heights[window] - 2 * from, to - from);
            }
            return;
        }
        ColumnKernel odd = byPhase.get((phase + 1) % byPhase.size());
        for (int first = 0; first < count; first += kernels.lanes()) {
            int height = WindowKernel.tallest(heights, first, kernels.lanes(), count);
            for (int done = from; done < to; done++) {
                (done % 2 == 0 ? even : odd)
                        .step(words, Windows.index(first, done * range, 0), height - 2 * range * (done + 1));
            }
        }
    }
}

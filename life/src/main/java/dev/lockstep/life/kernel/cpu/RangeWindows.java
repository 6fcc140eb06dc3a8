package dev.lockstep.life.kernel.cpu;

import dev.lockstep.life.kernel.count.SumPlanner;
import dev.lockstep.life.rule.RangeCount;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Steps a batch of {@link Windows} under a rule that counts over a short range. The windows lie side by side, so they are
 * stepped as one wide {@link RangeWindow}. What spreads from one into the next stays within their halos.
 */
record RangeWindows(ThreadLocal<RangeWindow> perThread, int range, int planes, int phase) implements ColumnKernel {
    /** If {@code bits} is absent, the kernels move to vectors by themselves. */
    static ColumnKernels kernels(RangeCount rule, ColumnKernel.WordLayout layout, OptionalInt bits) {
        if (layout != WordLayout.WINDOWS || rule.dependsOnParity()) {
            throw new IllegalArgumentException("this rule needs a range kernel here");
        }
        var kernel = new RangeKernel(rule, bits, SumPlanner::withoutDiagonals);
        ThreadLocal<RangeWindow> perThread = ThreadLocal.withInitial(() -> new RangeWindow(kernel));
        return new ColumnKernels(
                IntStream.range(0, rule.phases())
                        .<ColumnKernel>mapToObj(
                                phase -> new RangeWindows(perThread, rule.range(), rule.planes(), phase))
                        .toList(),
                Windows.COUNT);
    }

    @Override
    public void step(long[] words, int from, int rows) {
        RangeWindow window = perThread.get();
        window.resize(Windows.PITCH, rows);
        int planePitch = WordLayout.WINDOWS.planePitch(planes);
        for (int plane = 0; plane < planes; plane++) {
            int count = (rows + 2 * range) * Windows.PITCH;
            System.arraycopy(words, from + plane * planePitch, window.words(), window.stateIndex(-range, plane), count);
        }
        window.step(phase, false);
        for (int plane = 0; plane < planes; plane++) {
            int to = from + plane * planePitch + range * Windows.PITCH;
            System.arraycopy(window.words(), window.nextIndex(0, plane), words, to, rows * Windows.PITCH);
        }
    }
}

package dev.lockstep.life.engine.dense.cpu;

import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.kernel.cpu.RangeKernel;
import dev.lockstep.life.kernel.cpu.RangeWindow;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.Transition;

/** Steps a block under a rule that counts over a range, for as many generations as the board's reach allows. */
final class RangeBlock implements BlockStepper {
    private final RangeWindow window;
    private final Topology grid;
    private final int planes;
    private final int range;
    private final int phases;

    RangeBlock(RangeKernel kernel, Topology grid, Transition transition) {
        this.window = new RangeWindow(kernel);
        this.grid = grid;
        planes = transition.planes();
        range = transition.range();
        phases = transition.phases();
    }

    @Override
    public void advance(UnfoldedBoard from, BitRows to, CacheBlock.Area area, int phase) {
        int halo = RangeKernel.haloWords(from.reach());
        int width = area.words() + 2 * halo;
        int extra = from.reach() - range;
        window.resize(width, area.rows() + 2 * extra);
        long[] words = window.words();
        for (int row = -from.reach(); row < area.rows() + from.reach(); row++) {
            for (int plane = 0; plane < planes; plane++) {
                from.read(
                        area.top() + row,
                        plane,
                        area.firstWord() - halo,
                        width,
                        words,
                        window.stateIndex(row + extra, plane));
            }
        }
        int generations = from.reach() / range;
        for (int done = 0; done < generations; done++) {
            if (done > 0) {
                window.shrink();
            }
            int top = area.top() - extra + done * range;
            window.step((phase + done) % phases, (grid.left() + grid.top() + top) % 2 != 0);
        }
        boolean last = area.firstWord() + area.words() == BitRows.words(grid.width());
        for (int row = 0; row < area.rows(); row++) {
            for (int plane = 0; plane < planes; plane++) {
                int first = window.nextIndex(row, plane) + halo;
                words[first + area.words() - 1] &= last ? to.lastWordMask() : -1;
                to.write(area.top() + row, plane, area.firstWord(), words, first, area.words());
            }
        }
    }
}

package dev.lockstep.life.engine;

import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.Topology;
import java.util.SplittableRandom;

/** Makes the jobs that the GPU engines' tests need beyond those of {@link Jobs}. */
public final class GpuJobs {
    private GpuJobs() {}

    public static Job capped(Job job, long gpuMemory) {
        return within(job, job.budget().memory(), gpuMemory);
    }

    public static Job within(Job job, long memory, long gpuMemory) {
        return Jobs.with(job, new Job.Budget(memory, gpuMemory, 0, 0));
    }

    /**
     * Makes a job with a square of random cells, in all of the rule's states, at the grid's top-left corner. Its phase
     * is random too.
     */
    public static Job patch(String rule, int side, long seed) {
        RuleSpec spec = RuleParser.parse(rule);
        Topology grid = spec.topology();
        var random = new SplittableRandom(seed);
        var cells = new CellsBuilder();
        for (int y = 0; y < (grid.height() == 0 ? side : Math.min(side, grid.height())); y++) {
            for (int x = 0; x < (grid.width() == 0 ? side : Math.min(side, grid.width())); x++) {
                cells.set(
                        grid.left() + x,
                        grid.top() + y,
                        Jobs.state(spec.transition().states(), random));
            }
        }
        int phase = random.nextInt(spec.transition().phases());
        return Jobs.of(rule, new InitialState.Given(cells.build()), phase, 3);
    }
}

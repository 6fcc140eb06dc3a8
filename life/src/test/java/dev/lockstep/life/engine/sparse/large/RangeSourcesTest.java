package dev.lockstep.life.engine.sparse.large;

import dev.lockstep.life.kernel.gpu.RangePlan;
import dev.lockstep.life.kernel.gpu.RangeShape;
import dev.lockstep.life.rule.RandomCounts;
import dev.lockstep.life.rule.RandomCounts.Shape;
import dev.lockstep.life.rule.TestRules;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Compiles the kernels of rules that count over a range, which needs no GPU. */
class RangeSourcesTest {
    @Test
    void theKernelsOfLargeTilesCompile() {
        Needs.everyKernelCompiles(WindowBatch.class, _ -> List.of(WindowBatch.source(2048, 500, 2)));
    }

    @Test
    void eachWayOfSummingCompiles() {
        Needs.everyKernelCompiles(
                RangePlan.class,
                _ -> List.of(
                        source(TestRules.bosco(), new RangeShape(false, 8)),
                        source(RandomCounts.of(Shape.TRIANGLE, 66, 1), new RangeShape(false, 1)),
                        source(RandomCounts.of(Shape.HEXAGON, 40, 2), new RangeShape(true, 1))));
    }

    private static KernelSource source(Transition rule, RangeShape shape) {
        return new RangePlan(rule, 4096, 128, Optional.of(shape)).sources(0).getLast();
    }
}

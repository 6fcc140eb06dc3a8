package dev.lockstep.life.engine.hashlife.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.rule.RandomDiagrams;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.life.rule.TestRules;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Compiles the kernels of the GPU's HashLife, which needs no GPU. */
class HashLifeSourcesTest {
    private static Transition rule(String text) {
        return RuleParser.parse(text).transition();
    }

    @Test
    void everyKernelCompilesForDesktopGpus() {
        List<KernelSource> sources = List.of(
                StepShape.of(rule("B3/S23")).source(),
                GpuNodeStore.collectSource(1),
                TreeUpload.source(1),
                TreeMeasurer.source(1),
                TreeDrawer.source(1));
        Needs.everyKernelCompiles(StepShape.class, _ -> sources);
    }

    @Test
    void theDrawingCompilesForTheMostPlanes() {
        assertThat(Needs.nvrtc().compile(TreeDrawer.source(8), 90)).isNotEmpty();
    }

    /** These have the most planes for each size of block, so they need the most shared memory. */
    @Test
    void theStepCompilesForTheOldestGpuUnderTheLargestRules() {
        int oldest = Needs.nvrtc().architectures().getFirst();
        List<Transition> rules = List.of(
                rule("LifeHistory"),
                rule("23/3/200"),
                RandomDiagrams.chaotic(4, RandomDiagrams.Shape.MOORE, 40, 1),
                TestRules.randomDiagram(32, 1, 1),
                TestRules.randomDiagram(200, 1, 1));
        assertThat(rules.parallelStream()
                        .map(rule -> Needs.nvrtc().compile(StepShape.of(rule).source(), oldest))
                        .toList())
                .allSatisfy(image -> assertThat(image).isNotEmpty());
    }
}

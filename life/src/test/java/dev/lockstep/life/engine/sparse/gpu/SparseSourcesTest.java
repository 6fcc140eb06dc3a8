package dev.lockstep.life.engine.sparse.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.rule.RandomDiagrams;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.TestRules;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.Sampled;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks what can be checked of the sparse GPU engine without a GPU. */
class SparseSourcesTest {
    @ParameterizedTest
    @CsvSource({"B3/S23, 90", "'B03/S23:P0,45', 75", "'B/S:T9,0', 90", "LifeHistory, 86", "B2/S013VHistory, 86"})
    @Sampled(oneIn = 3)
    void theKernelsCompile(String rule, int architecture) {
        RuleSpec spec = RuleParser.parse(rule);
        TileShape shape = TileShape.choose(spec.transition().planes());
        assertThat(Needs.nvrtc()
                        .compile(
                                PassKernel.source(PassKernel.rule(spec.transition()), shape, spec.topology()),
                                architecture))
                .isNotEmpty();
        assertThat(Needs.nvrtc().compile(TileViewKernels.source(shape), architecture))
                .isNotEmpty();
        assertThat(Needs.nvrtc().compile(PoolKernels.source(shape), architecture))
                .isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"T0,0|true", "T0,1|true", "P45,0|true", "T9,9|true", "T9+1,9|false", "K9*,9|false", "S9|false"})
    void tilesCoverPlanesAndUnshiftedTori(String grid, boolean covered) {
        assertThat(SparseGpuStepper.supports(RuleParser.parse("B3/S23:" + grid).topology()))
                .isEqualTo(covered);
    }

    /** With two planes a tile is at its largest, and so is the copy of it that a lookup table needs in shared memory. */
    @Test
    void thePassCompilesForTheOldestGpuUnderBothFormsOfADiagram() {
        int oldest = Needs.nvrtc().architectures().getFirst();
        for (var diagram :
                List.of(TestRules.wireWorld(), RandomDiagrams.chaotic(4, RandomDiagrams.Shape.MOORE, 4000, 1))) {
            var source = PassKernel.source(PassKernel.rule(diagram), TileShape.choose(2), Topology.UNBOUNDED);
            assertThat(Needs.nvrtc().compile(source, oldest)).isNotEmpty();
        }
    }

    @Test
    void everyKernelCompilesForDesktopGpus() {
        RuleSpec spec = RuleParser.parse("B3/S23:T99,0");
        TileShape shape = TileShape.choose(1);
        var sources = List.of(
                PassKernel.source(PassKernel.rule(TestRules.bosco()), shape, spec.topology()),
                PassKernel.source(
                        PassKernel.rule(TestRules.randomDiagram(200, 1, 1)), TileShape.choose(8), spec.topology()),
                PassKernel.source(PassKernel.rule(spec.transition()), shape, spec.topology()),
                TileViewKernels.source(shape),
                PoolKernels.source(shape));
        Needs.everyKernelCompiles(PassKernel.class, _ -> sources);
    }
}

package dev.lockstep.life.engine.dense.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.circuit.Circuit.Lines;
import dev.lockstep.life.kernel.gpu.GpuRule;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.life.rule.TestRules;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.Sampled;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles every kernel, which needs no GPU. */
class KernelSourcesTest {
    @Test
    void everyKernelCompilesForDesktopGpus() {
        GpuRule life = GpuRule.forDenseEngine(RuleParser.parse("B3/S23").transition());
        Needs.everyKernelCompiles(PipelineKernel.class, architecture -> {
            KernelShape shape = KernelShape.choose(
                    new BoardLayout(4096, 4096, 1), life.gates(), BoardLayout.MARGIN, 28, architecture);
            return List.of(
                    EdgeKernel.source(BoardLayout.MARGIN),
                    ViewKernels.source(BoardLayout.MARGIN, 1),
                    ViewKernels.source(BoardLayout.MARGIN, 3),
                    CellKernels.source(BoardLayout.MARGIN),
                    PipelineKernel.source(shape, life, 0, false),
                    RegisterTileKernels.copySource(),
                    RegisterTileKernels.source(new RegisterTiling(6, 2, 4, 32), life, 0, true, 3),
                    GatherKernel.source(GpuRule.of(TestRules.randomDiagram(29, 1, 1), Lines.COLUMNS), 0),
                    GatherKernel.source(GpuRule.of(TestRules.bosco(), Lines.COLUMNS), 0));
        });
    }

    @ParameterizedTest
    @CsvSource({
        "B3/S23, 65536, false, 90",
        "B3/S23, 65536, true, 75",
        "B03/S23, 100, true, 90",
        "B/S, 100, false, 90",
        "345/2/4, 65536, false, 86",
        "LifeHistory, 65536, true, 90",
        "B2/S34HHistory, 65536, true, 90",
        "23/3/16, 65536, false, 90",
        "23/3/256, 65536, false, 90"
    })
    @Sampled(oneIn = 3)
    void theStepKernelCompilesInTheShapesThatABoardGets(String rule, int side, boolean deadEdges, int architecture) {
        GpuRule code = GpuRule.forDenseEngine(RuleParser.parse(rule).transition());

        KernelShape deep = KernelShape.choose(
                new BoardLayout(side, side, code.planes()), code.gates(), BoardLayout.MARGIN, 132, architecture);
        for (KernelShape shape : List.of(deep, deep.singleStep())) {
            assertThat(Needs.nvrtc().compile(PipelineKernel.source(shape, code, 0, deadEdges), architecture))
                    .isNotEmpty();
        }
    }
}

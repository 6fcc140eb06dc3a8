package dev.lockstep.life.engine.dense.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.circuit.Circuit.Lines;
import dev.lockstep.life.circuit.CircuitCompiler;
import dev.lockstep.life.circuit.GateSet;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.runtime.Needs;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles every kernel, which needs no GPU. */
class KernelSourcesTest {
    @Test
    void everyKernelCompilesForDesktopCards() {
        List<Circuit> life =
                CircuitCompiler.thorough(RuleParser.parse("B3/S23").transition(), GateSet.TERNARY, Lines.COLUMNS);
        Needs.everyKernelCompiles(StepKernel.class, architecture -> {
            KernelShape shape = KernelShape.choose(
                    new BoardLayout(4096, 4096, 1), life.getFirst().gates(), BoardLayout.MARGIN, 28, architecture);
            return List.of(
                    EdgeKernel.source(),
                    ViewKernels.source(),
                    CellKernels.source(),
                    StepKernel.source(shape, life, 0, false));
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
    void theStepKernelCompilesInTheShapesThatABoardGets(String rule, int side, boolean deadEdges, int architecture) {
        List<Circuit> circuits =
                CircuitCompiler.thorough(RuleParser.parse(rule).transition(), GateSet.TERNARY, Lines.COLUMNS);
        Circuit first = circuits.getFirst();
        KernelShape deep = KernelShape.choose(
                new BoardLayout(side, side, first.planes()), first.gates(), BoardLayout.MARGIN, 132, architecture);
        for (KernelShape shape : List.of(deep, deep.singleStep())) {
            assertThat(Needs.nvrtc().compile(StepKernel.source(shape, circuits, 0, deadEdges), architecture))
                    .isNotEmpty();
        }
    }
}

package dev.lockstep.life.engine;

import static dev.lockstep.life.rule.RandomDiagrams.Shape.VON_NEUMANN;

import dev.lockstep.life.engine.dense.cpu.DenseCpuStepper;
import dev.lockstep.life.engine.dense.gpu.DenseGpuStepper;
import dev.lockstep.life.engine.hashlife.gpu.GpuHashLifeStepper;
import dev.lockstep.life.engine.reference.ReferenceStepper;
import dev.lockstep.life.engine.sparse.gpu.SparseGpuStepper;
import dev.lockstep.life.rule.DecisionDiagram;
import dev.lockstep.life.rule.RandomDiagrams;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Needs;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("gpu")
class GpuDiagramTest extends DiagramContract {
    @Override
    protected Stepper dense(Job job) {
        return new DenseGpuStepper(Needs.gpu(), job);
    }

    @Override
    protected Stepper sparse(Job job) {
        return new SparseGpuStepper(Needs.gpu(), job);
    }

    @Override
    protected Stepper hashLife(Job job) {
        return new GpuHashLifeStepper(Needs.gpu(), job);
    }

    /** The last layer's edges are all that differs, so the two tables have the same stages and the same size. */
    @Test
    @Tag("sanitizer")
    void twoRulesOfTheSameShapeKeepTheirOwnTables() {
        DecisionDiagram rule = RandomDiagrams.chaotic(64, VON_NEUMANN, 4, 1);
        List<int[]> layers = IntStream.range(0, 5).mapToObj(rule::layer).toList();
        Arrays.setAll(layers.getLast(), i -> layers.getLast()[i] * 3 % 64);
        Job first = soup(rule, ":T64,64", 64, 64);
        Job second = soup(new DecisionDiagram(64, rule.inputs(), layers, Set.of()), ":T64,64", 64, 64);
        try (Stepper stepper = dense(first);
                Stepper reference = new ReferenceStepper(first)) {
            stepper.advance(1, Monitor.NONE);
            FastStepperContract.compare(second, "second", this::dense, 2);
            stepper.advance(2, Monitor.NONE);
            reference.advance(3, Monitor.NONE);
            FastStepperContract.assertSame(stepper, reference, "first");
        }
    }

    /** A halo may hold bits that are no state of the rule, and these must not lead out of the table. */
    @Test
    @Tag("sanitizer")
    void everyKernelStaysInsideItsTable() {
        var rule = RandomDiagrams.chaotic(5, VON_NEUMANN, 30, 1);
        FastStepperContract.compare(soup(rule, ":P70,45", 70, 45), "dense", this::dense, 3);
        FastStepperContract.compare(soup(rule, ":T70,45", 70, 45), "sparse", this::sparse, 17);
        FastStepperContract.compare(soup(rule, "", 40, 40), "HashLife", this::hashLife, 17);
    }

    @Test
    void aBoardWithMoreWordsThanTheGpuHasThreadsEqualsTheCpus() {
        Job job = soup(RandomDiagrams.chaotic(8, VON_NEUMANN, 60, 1), ":T4099,4001", 4099, 300);
        try (Stepper onGpu = dense(job);
                Stepper onCpu = new DenseCpuStepper(job)) {
            onGpu.advance(10, Monitor.NONE);
            onCpu.advance(10, Monitor.NONE);
            FastStepperContract.assertSame(onGpu, onCpu, "large");
        }
    }
}

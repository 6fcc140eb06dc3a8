package dev.lockstep.life.engine.sparse.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.cells.CellEdits;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.InstructionSets;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.dense.cpu.DenseCpuStepper;
import dev.lockstep.life.kernel.cpu.InstructionSet;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.runtime.Monitor;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Steps, reads, edits and cancels in a random order, on tiles that sleep, wake and are freed. The dense engine, in plain
 * bytecode, gives the expected cells.
 */
class MixedOperationsTest {
    private static final List<String> RULES = List.of(
            "B3/S23:T900,850",
            "B36/S23:K500*,430",
            "B013/S2:T400,300",
            "345/2/4:P450,400",
            "23/3/256:T300,300",
            "B3/S23History:T400,400");

    @ParameterizedTest
    @EnumSource(names = {"WORDS", "AVX2", "AVX512"})
    void anyOrderOfOperationsGivesTheDenseEnginesCells(InstructionSet set) {
        InstructionSets.available(set);
        for (String rule : RULES) {
            Job job = Jobs.patch(rule, rule.contains("900") ? 800 : 150, 3);
            compare(job, new WindowKernels(job.transition(), set), rule, _ -> {});
        }
    }

    @Test
    void cellsMoveToMachineCodeInTheMiddleOfARun() {
        InstructionSets.available(InstructionSet.AVX2);
        Job job = Jobs.patch("B3/S23:T400,400", 120, 4);
        var kernels = new WindowKernels(job.transition());
        compare(job, kernels, "moved", operation -> {
            if (operation == 12) {
                assertThat(kernels.machineCode()).isEmpty();
                kernels.expect(Double.MAX_VALUE);
                assertThat(kernels.machineCode()).isPresent();
            }
        });
    }

    @Test
    void aClosedEngineDoesNotRunMachineCodeOnFreedMemory() {
        Job job = Jobs.patch("B3/S23", 100, 1);
        var stepper = new SparseCpuStepper(
                job, new WindowKernels(job.transition(), InstructionSets.available(InstructionSet.AVX2)));
        stepper.advance(64, Monitor.NONE);
        stepper.close();
        assertThatThrownBy(() -> stepper.advance(64, Monitor.NONE)).isInstanceOf(IllegalStateException.class);
    }

    private static void compare(Job job, WindowKernels kernels, String name, IntConsumer before) {
        var random = new SplittableRandom(name.hashCode());
        try (var sparse = new SparseCpuStepper(job, kernels);
                Stepper dense = new DenseCpuStepper(job, Optional.of(InstructionSet.WORDS))) {
            for (int operation = 0; operation < 50; operation++) {
                before.accept(operation);
                switch (random.nextInt(6)) {
                    case 0 -> sparse.advance(random.nextInt(1, 12), Monitor.NONE);
                    case 1 -> sparse.advance(random.nextInt(300), Monitor.NONE);
                    case 2 -> sparse.advance(200, Jobs.cancelledAfter(random.nextInt(1, 30)));
                    case 3 -> assertThat(sparse.activeCells()).isLessThanOrEqualTo(sparse.heldCells());
                    case 4 -> edit(random, sparse, dense);
                    default -> FastStepperContract.assertSame(sparse, dense, name);
                }
                dense.advance(sparse.generations() - dense.generations(), Monitor.NONE);
            }
            FastStepperContract.assertSame(sparse, dense, name);
        }
    }

    private static void edit(SplittableRandom random, Stepper sparse, Stepper dense) {
        var mask = new CellsBuilder();
        var cells = new CellsBuilder();
        int left = random.nextInt(-145, 135);
        int top = random.nextInt(-145, 135);
        for (int i = 0; i < 64; i++) {
            mask.set(left + i % 8, top + i / 8, 1);
            cells.set(left + i % 8, top + i / 8, random.nextInt(2));
        }
        CellEdits edits = CellEdits.of(mask.build(), cells.build()).orElseThrow();
        Cells expected = dense.exchange(edits).orElseThrow();
        assertThat(sparse.exchange(edits).orElseThrow().summary()).isEqualTo(expected.summary());
    }
}

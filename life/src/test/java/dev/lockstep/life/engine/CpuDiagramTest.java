package dev.lockstep.life.engine;

import static dev.lockstep.life.rule.RandomDiagrams.Shape.VON_NEUMANN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.engine.dense.cpu.DenseCpuStepper;
import dev.lockstep.life.engine.hashlife.cpu.HashLifeStepper;
import dev.lockstep.life.engine.sparse.cpu.SparseCpuStepper;
import dev.lockstep.life.kernel.cpu.InstructionSet;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.rule.DecisionDiagram;
import dev.lockstep.life.rule.Offset;
import dev.lockstep.life.rule.RandomDiagrams;
import dev.lockstep.life.rule.TestRules;
import dev.lockstep.runtime.Monitor;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CpuDiagramTest extends DiagramContract {
    @Override
    protected Stepper dense(Job job) {
        return new DenseCpuStepper(job);
    }

    @Override
    protected Stepper sparse(Job job) {
        return new SparseCpuStepper(job);
    }

    @Override
    protected Stepper hashLife(Job job) {
        return new HashLifeStepper(job);
    }

    @Test
    void seededDiagramsOfEveryShapeEqualTheReference() {
        var random = new SplittableRandom(1);
        for (int seed = 0; seed < 40; seed++) {
            int states = random.nextInt(2, 1 + (2 << seed % 8));
            var shape = RandomDiagrams.Shape.random(random);
            int nodes = random.nextInt(1, 2 << random.nextInt(6));
            DecisionDiagram rule = random.nextBoolean()
                    ? RandomDiagrams.calm(states, shape, nodes, seed)
                    : RandomDiagrams.chaotic(states, shape, nodes, seed);
            int[] steps = {random.nextInt(1, 8), random.nextInt(8, 20)};
            FastStepperContract.compare(soup(rule, ":K70*,20", 70, 20), "dense " + seed, this::dense, steps);
            FastStepperContract.compare(soup(rule, ":T60,0", 60, 9), "sparse " + seed, this::sparse, steps);
            FastStepperContract.compare(soup(rule, "", 20, 20), "HashLife " + seed, this::hashLife, steps);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"VECTOR_256", "AVX2", "AVX512"})
    void aDiagramsCircuitRunsOnVectors(InstructionSet set) {
        DecisionDiagram rule = TestRules.wireWorld();
        InstructionSets.available(set);
        FastStepperContract.compare(
                soup(rule, ":T600,20", 600, 20), "dense", job -> new DenseCpuStepper(job, Optional.of(set)), 9);
        FastStepperContract.compare(
                soup(rule, "", 200, 60), "sparse", job -> new SparseCpuStepper(job, new WindowKernels(rule, set)), 9);
    }

    @Test
    void aTallBoardIsLookedUpInSeveralParts() {
        DecisionDiagram rule = RandomDiagrams.chaotic(2, RandomDiagrams.Shape.MOORE, 200, 1);
        FastStepperContract.compare(soup(rule, ":T70,400", 70, 400), "tall", this::dense, 5);
    }

    @Test
    void aRuleUnderWhichEveryCellDiesEmptiesEveryEngine() {
        var rule = new DecisionDiagram(3, List.of(new Offset(0, 0)), List.of(new int[3]), Set.of());
        FastStepperContract.compare(soup(rule, ":T70,20", 70, 20), "dense", this::dense, 1);
        FastStepperContract.compare(soup(rule, "", 70, 20), "sparse", this::sparse, 1);
        FastStepperContract.compare(soup(rule, "", 70, 20), "HashLife", this::hashLife, 1);
    }

    /** Little changes at once in this pattern, so most of its batches are small ones. */
    @Test
    void aRunOfSmallBatchesSurvivesCancellingAndGarbageCollection() {
        Job job = Jobs.drawn("LifeSuper", 0, 0, ".oo", "oo.", ".o.");
        try (Stepper hashLife = hashLife(Jobs.capped(job, 400 << 10));
                Stepper tiles = sparse(job)) {
            int cancellations = 0;
            for (; hashLife.generations() < 1500; cancellations++) {
                hashLife.advance(1500 - hashLife.generations(), Jobs.cancelledAfter(200 + 20 * cancellations));
            }
            tiles.advance(1500, Monitor.NONE);
            assertThat(cancellations).isGreaterThan(3);
            FastStepperContract.assertSame(hashLife, tiles, "R-pentomino");
        }
    }

    @Test
    void smallLeavesSurviveGarbageCollection() {
        Job job = soup(RandomDiagrams.chaotic(8, VON_NEUMANN, 30, 1), "", 60, 60);
        long limit = 2 << 20;
        try (var free = new HashLifeStepper(job);
                var capped = new HashLifeStepper(Jobs.capped(job, limit));
                Stepper tiles = sparse(job)) {
            for (Stepper stepper : new Stepper[] {free, capped, tiles}) {
                stepper.advance(90, Monitor.NONE);
            }
            assertThat(free.bytes()).isGreaterThan(4 * limit);
            FastStepperContract.assertSame(capped, tiles, "capped");
        }
    }
}

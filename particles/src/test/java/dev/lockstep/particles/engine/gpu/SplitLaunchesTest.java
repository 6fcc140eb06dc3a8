package dev.lockstep.particles.engine.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Plans;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.engine.ParticleEngine;
import dev.lockstep.particles.engine.cpu.CpuParticleEngine;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.plan.StepBatch;
import dev.lockstep.particles.state.RunCounters;
import dev.lockstep.runtime.Needs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks that splitting a batch into many launches, as a watchdog requires, changes no result. */
@Tag("gpu")
@Tag("sanitizer")
class SplitLaunchesTest {
    /** The first two scenes compact their survivors across launches, and the last has contacts. */
    @ParameterizedTest
    @CsvSource({"fountain, 900, 100", "fireworks, 600, 100", "orbits, 100, 30", "ball-pit, 40, 10"})
    void aLaunchForEachBlockGivesTheCpusParticles(String name, int steps, int stepsPerBatch) {
        SimulationPlan plan = Plans.of(Scene.builtIn(name).withCount(20_000), 0);
        try (ParticleEngine gpu = new GpuParticleEngine(Needs.gpu(), plan, Layout.SOA, new LaunchLimit(1));
                ParticleEngine cpu = new CpuParticleEngine(plan, Layout.SOA, 2)) {
            for (var counters = new RunCounters(3, 0, 0, 0); counters.step() < steps; ) {
                StepBatch batch = StepBatch.next(plan, counters, cpu.count(), stepsPerBatch, Long.MAX_VALUE);
                assertThat(cpu.advance(batch)).isEmpty();
                assertThat(gpu.advance(batch)).isEmpty();
                assertThat(gpu.count()).isEqualTo(cpu.count());
                counters = batch.end();
            }
            assertThat(cpu.count()).isGreaterThan(2 * SceneKernelSource.THREADS * SceneKernelSource.ITEMS);
            assertThat(gpu.digest()).isEqualTo(cpu.digest());
        }
    }
}

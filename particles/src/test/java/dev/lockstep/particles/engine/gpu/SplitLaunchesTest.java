package dev.lockstep.particles.engine.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.engine.Engine;
import dev.lockstep.particles.engine.cpu.CpuEngine;
import dev.lockstep.particles.physics.Leg;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.state.Clock;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.runtime.Needs;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("gpu")
@Tag("sanitizer")
class SplitLaunchesTest {
    /** The first two scenes compact their survivors across launches, and the last has contacts. */
    @ParameterizedTest
    @CsvSource({"fountain, 900, 100", "fireworks, 600, 100", "orbits, 100, 30", "ball-pit, 40, 10"})
    void aLaunchForEachBlockGivesTheCpusParticles(String name, int steps, int stepsInALeg) {
        Plan plan = Plan.of(Scene.builtIn(name).withCount(20_000), new Columns(List.of(), false), 0);
        try (Engine gpu = new GpuEngine(Needs.gpu(), plan, Layout.SOA, new LaunchLimit(1));
                Engine cpu = new CpuEngine(plan, Layout.SOA, 2)) {
            for (var clock = new Clock(3, 0, 0, 0); clock.step() < steps; ) {
                Leg leg = Leg.next(plan, clock, cpu.count(), stepsInALeg, Long.MAX_VALUE);
                assertThat(cpu.advance(leg)).isEmpty();
                assertThat(gpu.advance(leg)).isEmpty();
                assertThat(gpu.count()).isEqualTo(cpu.count());
                clock = leg.end();
            }
            assertThat(cpu.count()).isGreaterThan(2 * SceneSource.THREADS * SceneSource.ITEMS);
            assertThat(gpu.digest()).isEqualTo(cpu.digest());
        }
    }
}

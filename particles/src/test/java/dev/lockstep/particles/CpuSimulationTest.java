package dev.lockstep.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.particles.engine.ParticleEngine;
import dev.lockstep.particles.engine.cpu.CpuParticleEngine;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.StorageMap;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.Monitor;
import java.util.HashSet;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the simulation contracts on the CPU engine, and tests what only that engine does. */
class CpuSimulationTest extends SimulationContract {
    @Override
    Device device() {
        return Device.CPU;
    }

    /** A million particles take the vector path in a struct of arrays, and the scalar one in the other layouts. */
    @ParameterizedTest
    @CsvSource({"SOA, 0, 3", "SOA, 2, 1", "FLOAT4, 2, 1"})
    void freeFallInPlaceMatchesTheReferenceAndReportsItsFailures(Layout layout, float sideways, int steps) {
        Scene scene = Scene.builder()
                .dt(1)
                .gravity(Vec3.of(sideways, sideways - 2, -sideways))
                .add(Emitter.of(new Shape.Sphere(1)).withSpeed(Range.of(1)).withBurst((1 << 20) + 5))
                .build();
        try (var simulation = Simulation.of(scene, options().withLayout(layout))) {
            simulation.advance(1);
            simulation.advance(steps);
            simulation.set(new Particle(70_001, Vec3.ZERO, Vec3.of(0, 0, 2e38)));
            assertThatThrownBy(() -> simulation.advance(3))
                    .hasMessageContaining("step " + (steps + 3) + ": particle 70001 ");
        }
    }

    @Test
    void theSeedChangesTheResult() {
        var digests = new HashSet<Long>();
        for (long seed : new long[] {0, 1, 1L << 32}) {
            try (var simulation =
                    Simulation.of(Scene.builtIn("fountain"), options().withSeed(seed))) {
                simulation.advance(3);
                digests.add(simulation.digest());
            }
        }
        assertThat(digests).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fountain", "fireworks", "orbits", "ball-pit"})
    void aBuiltInSceneDropsNoBirthAndStaysWithinItsMemory(String name) {
        try (var simulation =
                Simulation.of(Scene.builtIn(name).withCount(4000), options().withVerification(false))) {
            simulation.advance(name.equals("ball-pit") ? 50 : 1500);
            assertThat(simulation.dropped()).isZero();
            assertThat(simulation.alive()).isBetween(1500L, 4000L);
            long words = Map.of("fountain", 9, "fireworks", 11, "orbits", 7, "ball-pit", 7)
                    .get(name);
            assertThat((double) simulation.bytes())
                    .isLessThan(4000 * 8 * words * 1.25 * (name.equals("ball-pit") ? 2 : 1));
        }
    }

    @Test
    void aCancelledRunStopsAtAWholeStep() {
        try (var simulation = Simulation.of(Scene.builtIn("orbits"), options())) {
            simulation.advance(1_000_000, new Monitor() {
                @Override
                public boolean cancelled() {
                    return simulation.steps() > 0;
                }
            });
            assertThat(simulation.steps()).isBetween(1L, 4096L);
        }
    }

    @Test
    void verificationNamesAParticleThatDiffers() {
        SimulationPlan plan = Plans.of(Scene.builder().build(), 3);
        var verifier = new ParticleVerifier(plan, Layout.SOA);
        try (var zeros = new ParticleStorage(new StorageMap(plan.columns(), Layout.SOA, 3));
                var engine = new CpuParticleEngine(plan, Layout.SOA, 1);
                ParticleEngine reference = verifier.reference()) {
            engine.load(zeros, 3);
            reference.load(zeros, 3);
            engine.setWord(4, 2, 1);
            assertThatThrownBy(() -> verifier.compare(engine, 9))
                    .isInstanceOf(MismatchException.class)
                    .hasMessageContaining("step 9: particle 2 has vy = 4.9E-324");
        }
    }

    @Nested
    class Precision extends PrecisionContract {
        @Override
        Device device() {
            return CpuSimulationTest.this.device();
        }
    }

    @Nested
    class Walls extends WallsContract {
        @Override
        Device device() {
            return CpuSimulationTest.this.device();
        }
    }

    @Nested
    class Balls extends CollisionsContract {
        @Override
        Device device() {
            return CpuSimulationTest.this.device();
        }
    }
}

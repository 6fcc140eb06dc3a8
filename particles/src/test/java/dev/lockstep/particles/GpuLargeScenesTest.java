package dev.lockstep.particles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Needs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scenes of more blocks than a card runs at once, in which compaction in place and the scans could race. */
@Tag("gpu")
class GpuLargeScenesTest {
    @ParameterizedTest
    @CsvSource({"fountain, 5000000, 900", "fireworks, 8000000, 400", "orbits, 3000000, 100", "ball-pit, 500000, 60"})
    void aLargeSceneHasTheCpusDigest(String name, int count, int steps) {
        Scene scene = Scene.builtIn(name).withCount(count);
        var gpu =
                SimulationOptions.DEFAULT.withDevice(new Device.Gpu(Needs.gpu().index()));
        long expected = digest(scene, gpu.withDevice(Device.CPU), steps, steps);
        for (Layout layout : Layout.values()) {
            assertThat(digest(scene, gpu.withLayout(layout), steps, layout == Layout.SOA ? 1 : 20))
                    .isEqualTo(expected);
        }
    }

    @Test
    void aDenseGasOfAMillionBallsHasTheCpusDigest() {
        Scene scene = Scene.builder()
                .add(Emitter.of(new Shape.Box(Vec3.of(96, 96, 96))).withBurst(1_000_000))
                .periodic(new Periodic(Vec3.of(-48, -48, -48), Vec3.of(48, 48, 48)))
                .collisions(new Collisions(0.5f, 0.5f))
                .build();
        var gpu =
                SimulationOptions.DEFAULT.withDevice(new Device.Gpu(Needs.gpu().index()));
        assertThat(digest(scene, gpu, 20, 20)).isEqualTo(digest(scene, gpu.withDevice(Device.CPU), 20, 20));
    }

    private static long digest(Scene scene, SimulationOptions options, int steps, int stride) {
        try (var simulation = Simulation.of(scene, options)) {
            for (int step = 0; step < steps; step += stride) {
                simulation.advance(stride);
            }
            return simulation.digest();
        }
    }
}

package dev.lockstep.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Needs;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests scenes with more blocks than a GPU runs at once, in which the in-place compaction and the scans could race. */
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
                .periodic(new PeriodicBox(Vec3.of(-48, -48, -48), Vec3.of(48, 48, 48)))
                .collisions(new Collisions(0.5f, 0.5f))
                .build();
        var gpu =
                SimulationOptions.DEFAULT.withDevice(new Device.Gpu(Needs.gpu().index()));
        assertThat(digest(scene, gpu, 20, 20)).isEqualTo(digest(scene, gpu.withDevice(Device.CPU), 20, 20));
    }

    /**
     * Every ball has too many contacts, and most are next to cells with a hundred thousand balls that they do not
     * touch.
     */
    @Test
    void millionsOfBallsInAFewCellsAreRefusedAsACrowd() {
        Scene scene = Scene.builder()
                .add(Emitter.of(new Shape.Box(Vec3.of(3, 3, 3))).withBurst(4_000_000))
                .collisions(new Collisions(0.5f, 0.5f))
                .build();
        var gpu =
                SimulationOptions.DEFAULT.withDevice(new Device.Gpu(Needs.gpu().index()));
        assertThatThrownBy(() -> digest(scene, gpu, 2, 2))
                .hasMessageContaining("step 2: particle 0 touches more than 128");
    }

    /** There are more balls than one launch takes, and also more large balls, which need a block each. */
    @Test
    void aFrameFromAmongMillionsOfBallsEqualsTheCpus() {
        int balls = 70_000 * Needs.gpu().multiprocessors();
        int width = 8192;
        int height = 4096;
        Scene scene = Scene.builder()
                .add(Emitter.of(new Shape.Box(Vec3.of(600, 600, 600))).withBurst(balls))
                .collisions(new Collisions(0.5f, 0.5f))
                .build();
        try (ParticleRenderer renderer =
                ParticleRenderer.of(Simulation.of(scene, SimulationOptions.DEFAULT.withDevice(Device.GPU)))) {
            renderer.advance(1, Monitor.NONE);
            var camera = new Camera(20, 10, 5, Vec3.ZERO);
            byte[][] frames = new byte[2][width * height];
            renderer.draw(camera, width, height, frames[0]);
            renderer.moveTo(Device.CPU);
            renderer.draw(camera, width, height, frames[1]);
            assertThat(Arrays.mismatch(frames[0], frames[1])).isEqualTo(-1);
            assertThat(IntStream.range(0, width)
                            .map(i -> frames[0][i * height + i % height])
                            .distinct()
                            .count())
                    .isGreaterThan(5);
        }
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

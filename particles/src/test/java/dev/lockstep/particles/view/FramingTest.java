package dev.lockstep.particles.view;

import static dev.lockstep.particles.view.ParticleRendererContract.HEIGHT;
import static dev.lockstep.particles.view.ParticleRendererContract.WIDTH;
import static dev.lockstep.particles.view.ParticleRendererContract.frame;
import static dev.lockstep.particles.view.ParticleRendererContract.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.particles.Camera;
import dev.lockstep.particles.Collider;
import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.ParticleRenderer;
import dev.lockstep.particles.Range;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Shape;
import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.particles.Snapshot;
import dev.lockstep.particles.Vec3;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the fitted camera in long runs, by where the particles appear in its frames. A step lasts 0.01 s. */
class FramingTest {
    private static final SimulationOptions LONG_RUN = SimulationOptions.DEFAULT
            .withDevice(Device.CPU)
            .withThreads(1)
            .withSeed(1)
            .withPlannedSteps(100_000);

    /** Returns 27 particles at rest that fill a cube. */
    private static List<Particle> cube(double side) {
        var particles = new ArrayList<Particle>();
        for (int i = 0; i < 27; i++) {
            int row = i / 3 % 3;
            int layer = i / 9;
            particles.add(new Particle(i, Vec3.of(i % 3 * side / 2, row * side / 2, layer * side / 2), Vec3.ZERO));
        }
        return particles;
    }

    private static ParticleRenderer renderer(Scene scene, List<Particle> particles) {
        try (var initial = Snapshot.of(particles)) {
            return ParticleRenderer.of(Simulation.of(scene, initial, LONG_RUN));
        }
    }

    /** Takes steps, and returns the rows of pixels in which the camera of {@code fit} shows particles. */
    private static int[] rowsAfter(ParticleRenderer renderer, int steps) {
        Camera camera = renderer.fit(WIDTH, HEIGHT);
        renderer.advance(steps, Monitor.NONE);
        int[] rows = Arrays.stream(lit(frame(renderer, camera)))
                .map(pixel -> pixel / WIDTH)
                .toArray();
        assertThat(rows)
                .as("particles in view at step %d", renderer.simulation().steps())
                .isNotEmpty();
        return rows;
    }

    private static int span(int[] rows) {
        return rows[rows.length - 1] - rows[0];
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 1, 50})
    void fallingParticlesAreToldApartAndStayInViewAtFirst(double side) {
        try (var renderer = renderer(Scene.freeFall(), cube(side))) {
            assertThat(span(rowsAfter(renderer, 0))).isGreaterThan(HEIGHT / 25);
            rowsAfter(renderer, side < 1 ? 50 : 170);
            assertThat(renderer.isPastFit()).isFalse();
            renderer.advance(200, Monitor.NONE);
            assertThat(renderer.isPastFit()).isTrue();
        }
    }

    @Test
    void anOutlierIsLeftOut() {
        List<Particle> particles = cube(1);
        particles.add(new Particle(27, Vec3.of(1e4, 0, 0), Vec3.ZERO));
        try (var renderer = renderer(Scene.builder().build(), particles)) {
            assertThat(span(rowsAfter(renderer, 0))).isGreaterThan(HEIGHT / 2);
            assertThat(renderer.fitCurrent(WIDTH, HEIGHT).distance()).isLessThan(5);
        }
    }

    @Test
    void aSingleParticleCrossesTheFrameInTwoSeconds() {
        try (var renderer = renderer(Scene.freeFall(), cube(1).subList(0, 1))) {
            assertThat(rowsAfter(renderer, 0)[0]).isLessThan(HEIGHT / 4);
            assertThat(rowsAfter(renderer, 200)[0]).isGreaterThan(3 * HEIGHT / 4);
            assertThat(lit(frame(renderer, renderer.fitCurrent(WIDTH, HEIGHT))))
                    .contains(HEIGHT / 2 * WIDTH + WIDTH / 2);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {10, Double.POSITIVE_INFINITY})
    void aCloudThatFallsFarIsLargeAtFirst(double lifetime) {
        Scene scene = Scene.cloud(1000).toBuilder()
                .attribute(Particle.LIFETIME, lifetime)
                .build();
        try (var renderer = renderer(scene, List.of())) {
            assertThat(span(rowsAfter(renderer, 1))).isGreaterThan(HEIGHT / 20);
            assertThat(span(rowsAfter(renderer, 149))).isGreaterThan(HEIGHT / 10);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5})
    void aSlowEmitterWithNoLifetimeFillsTheFrameSoonAfterItStarts(int start) {
        Emitter spray = Emitter.of(new Shape.Point())
                .withSpeed(Range.of(4, 5))
                .withRate(100)
                .withTimes(start, Double.POSITIVE_INFINITY);
        try (var renderer = renderer(Scene.freeFall().toBuilder().add(spray).build(), List.of())) {
            assertThat(span(rowsAfter(renderer, 100 * start + 200))).isGreaterThan(HEIGHT / 2);
        }
    }

    @Test
    void aLongFallThatEndsOnAFloorIsShownWhole() {
        Scene scene = Scene.freeFall().toBuilder()
                .add(new Collider.Plane(Vec3.of(0, -100, 0), Vec3.of(0, 1, 0), 0, 0))
                .build();
        try (var renderer = renderer(scene, cube(1))) {
            rowsAfter(renderer, 0);
            rowsAfter(renderer, 1000);
            assertThat(renderer.isPastFit()).isFalse();
        }
    }

    @Test
    void aCheckpointIsFramedWhereItsParticlesAreAndNotWhereTheyWereBorn(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("fallen.ckpt");
        try (var simulation = Simulation.of(Scene.cloud(1000), LONG_RUN)) {
            simulation.advance(1000);
            try (Snapshot snapshot = simulation.snapshot()) {
                snapshot.write(file);
            }
        }
        try (var renderer = ParticleRenderer.of(Simulation.resume(file, LONG_RUN))) {
            // In ten seconds the cloud has fallen 490.
            assertThat(renderer.fit(WIDTH, HEIGHT).target().y()).isLessThan(-490);
            assertThat(span(rowsAfter(renderer, 0))).isGreaterThan(HEIGHT / 25);
            assertThat(renderer.isPastFit()).isFalse();
        }
    }

    @ParameterizedTest
    @MethodSource("dev.lockstep.particles.Scene#builtInNames")
    void aBuiltInSceneIsFramedForItsWholeRun(String name) {
        try (var renderer = renderer(Scene.builtIn(name).withCount(30), List.of())) {
            renderer.advance(4001, Monitor.NONE);
            assertThat(renderer.isPastFit()).isFalse();
        }
    }
}

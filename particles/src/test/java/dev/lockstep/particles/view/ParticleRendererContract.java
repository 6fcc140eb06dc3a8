package dev.lockstep.particles.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.particles.Camera;
import dev.lockstep.particles.Collider;
import dev.lockstep.particles.Collisions;
import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.ParticleColouring;
import dev.lockstep.particles.ParticleRenderer;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.particles.Snapshot;
import dev.lockstep.particles.Vec3;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a renderer must draw on any device. The expected positions come from trigonometry in doubles. */
abstract class ParticleRendererContract {
    static final int WIDTH = 321;
    static final int HEIGHT = 200;

    /** The focal length in pixels, for a field of view of 36 degrees. */
    private static final double FOCAL = HEIGHT / 2.0 / Math.tan(Math.toRadians(18));

    private static final Scene BALLS =
            Scene.builder().collisions(new Collisions(0.5f, 0.5f)).build();

    abstract Device device();

    private SimulationOptions options() {
        return SimulationOptions.DEFAULT.withDevice(device()).withThreads(3).withPlannedSteps(0);
    }

    private ParticleRenderer renderer(Scene scene, Particle... particles) {
        try (var initial = Snapshot.of(List.of(particles))) {
            return ParticleRenderer.of(Simulation.of(scene, initial, options()));
        }
    }

    static byte[] frame(ParticleRenderer renderer, Camera camera) {
        var frame = new byte[WIDTH * HEIGHT];
        renderer.draw(camera, WIDTH, HEIGHT, frame);
        return frame;
    }

    static int[] lit(byte[] frame) {
        return IntStream.range(0, frame.length)
                .filter(i -> (frame[i] & 0xFF) >= ParticlePalette.FIRST_PARTICLE)
                .toArray();
    }

    private static int hue(byte index) {
        return ((index & 0xFF) - 16) / 12;
    }

    @Test
    void theCurrentFitFollowsFallingParticlesAndIsTheUsualOneWhileThereAreNone() {
        try (ParticleRenderer renderer = renderer(Scene.cloud(3000))) {
            assertThat(renderer.fitCurrent(WIDTH, HEIGHT)).isEqualTo(renderer.fit(WIDTH, HEIGHT));
            renderer.advance(1000, Monitor.NONE);
            Camera camera = renderer.fitCurrent(WIDTH, HEIGHT);
            // In ten seconds the cloud has fallen 490, and its radius has grown to 11 at most.
            assertThat(camera.target().y()).isBetween(-495f, -487f);
            int[] pixels = lit(frame(renderer, camera));
            assertThat(pixels[pixels.length - 1] / WIDTH - pixels[0] / WIDTH).isGreaterThan(2 * HEIGHT / 3);
        }
    }

    @Test
    void aBallIsADiscWherePerspectivePutsIt() {
        var random = new SplittableRandom(1);
        Vec3 at = Vec3.of(1, -0.7, 1.5);
        try (ParticleRenderer renderer = renderer(BALLS, new Particle(0, at, Vec3.ZERO, Map.of()))) {
            for (int i = 0; i < 40; i++) {
                var camera = new Camera(
                        random.nextDouble(-360, 360), random.nextDouble(-90, 90), random.nextDouble(10, 20), Vec3.ZERO);
                double yaw = Math.toRadians(camera.yaw());
                double pitch = Math.toRadians(camera.pitch());
                // The world is turned back about y and then about x, which puts the eye on the z axis.
                double x = at.x() * Math.cos(yaw) - at.z() * Math.sin(yaw);
                double z = at.x() * Math.sin(yaw) + at.z() * Math.cos(yaw);
                double y = at.y() * Math.cos(pitch) - z * Math.sin(pitch);
                double scale = FOCAL / (camera.distance() - at.y() * Math.sin(pitch) - z * Math.cos(pitch));
                int[] lit = lit(frame(renderer, camera));
                assertThat(Arrays.stream(lit)
                                .mapToDouble(p -> p % WIDTH + 0.5)
                                .average()
                                .orElseThrow())
                        .isCloseTo(WIDTH / 2.0 + x * scale, within(0.25));
                assertThat(Arrays.stream(lit).map(p -> p / WIDTH).average().orElseThrow() + 0.5)
                        .isCloseTo(HEIGHT / 2.0 - y * scale, within(0.25));
                assertThat(Math.sqrt(lit.length / Math.PI)).isCloseTo(0.5 * scale, within(0.2));
            }
        }
    }

    @Test
    void theNearerBallHidesTheOtherAndNothingBehindTheEyeShows() {
        var slow = new Particle(0, Vec3.of(0, 0, 2), Vec3.ZERO, Map.of());
        var fast = new Particle(1, Vec3.of(0, 0, -2), Vec3.of(5, 0, 0), Map.of());
        int middle = HEIGHT / 2 * WIDTH + WIDTH / 2;
        try (ParticleRenderer renderer = renderer(BALLS, slow, fast)) {
            assertThat(hue(frame(renderer, new Camera(0, 0, 10, Vec3.ZERO))[middle]))
                    .isZero();
            assertThat(hue(frame(renderer, new Camera(180, 0, 10, Vec3.ZERO))[middle]))
                    .isEqualTo(19);
            assertThat(hue(frame(renderer, new Camera(0, 0, 1, Vec3.ZERO))[middle]))
                    .isEqualTo(19);
            assertThat(lit(frame(renderer, new Camera(0, 0, 1, Vec3.of(0, 0, -9)))))
                    .isEmpty();
        }
    }

    @Test
    void spritesInOnePixelHaveTheirMeanHue() {
        var young = new Particle(0, Vec3.ZERO, Vec3.ZERO, Map.of("age", 0.5f, "lifetime", 4f, "temperature", 900f));
        var old = new Particle(1, Vec3.ZERO, Vec3.ZERO, Map.of("age", 5f, "lifetime", 8f, "temperature", 900f));
        var cold =
                new Particle(2, Vec3.of(100, 0, 0), Vec3.ZERO, Map.of("age", 0f, "lifetime", 8f, "temperature", 300f));
        var camera = new Camera(0, 0, 1000, Vec3.ZERO);
        try (ParticleRenderer renderer = renderer(Scene.builder().build(), young, old, cold)) {
            assertThat(renderer.colouring()).isEqualTo(ParticleColouring.TEMPERATURE);
            assertThat(renderer.describeColours()).contains("at 300 ", "at 900.");
            byte[] heat = frame(renderer, camera);
            assertThat(Arrays.stream(lit(heat)).map(p -> hue(heat[p]))).containsExactly(19, 0);
            renderer.setColouring(ParticleColouring.AGE);
            byte[] ages = frame(renderer, camera);
            // An eighth and five eighths of 20 hues are hues 2 and 12.
            assertThat(Arrays.stream(lit(ages)).map(p -> hue(ages[p]))).containsExactly(7, 0);
        }
    }

    @Test
    void anEmptySceneShowsItsFloorBelowTheHorizon() {
        Scene floor = Scene.builder()
                .add(new Collider.Plane(Vec3.of(0, -0.2, 0), Vec3.of(0, 1, 0), 1, 0))
                .build();
        try (ParticleRenderer renderer = renderer(floor)) {
            byte[] frame = frame(renderer, new Camera(20, 0, 0.3, Vec3.ZERO));
            assertThat(lit(frame)).isEmpty();
            assertThat(Arrays.copyOf(frame, frame.length / 2)).containsOnly(0);
            assertThat(IntStream.range(0, frame.length)
                            .filter(i -> frame[i] != 0)
                            .count())
                    .isGreaterThan(100);
        }
    }

    @ParameterizedTest
    @CsvSource({"fountain, AOS, 300", "fireworks, FLOAT4, 200", "orbits, SOA, 300", "ball-pit, SOA, 40"})
    void framesEqualThoseOfOneCpuThreadAndSurviveAMove(String name, Layout layout, int steps) {
        Scene scene = Scene.builtIn(name).withCount(5000);
        try (ParticleRenderer renderer =
                        ParticleRenderer.of(Simulation.of(scene, options().withLayout(layout)));
                ParticleRenderer plain = ParticleRenderer.of(
                        Simulation.of(scene, options().withDevice(Device.CPU).withThreads(1)))) {
            Camera camera = plain.fit(WIDTH, HEIGHT);
            for (Device next : List.of(device(), Device.CPU, device())) {
                renderer.moveTo(next);
                assertThat(renderer.simulation().device()).isEqualTo(next);
                assertThat(renderer.advance(steps / 2, Monitor.NONE)).isTrue();
                plain.advance(steps / 2, Monitor.NONE);
                assertThat(renderer.simulation().digest())
                        .isEqualTo(plain.simulation().digest());
                for (ParticleColouring colouring : ParticleColouring.values()) {
                    renderer.setColouring(colouring);
                    plain.setColouring(colouring);
                    for (Camera view : List.of(camera, camera.orbited(70, 25).zoomed(2.5), camera.zoomed(20))) {
                        assertThat(Arrays.mismatch(frame(renderer, view), frame(plain, view)))
                                .isEqualTo(-1);
                    }
                }
                assertThat(lit(frame(renderer, camera))).hasSizeGreaterThan(50);
            }
        }
    }
}

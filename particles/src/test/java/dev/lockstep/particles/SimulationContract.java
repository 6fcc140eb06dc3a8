package dev.lockstep.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lockstep.particles.state.Vec;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Sampled;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a simulation must do on every device. Each run is also verified against the scalar reference. */
abstract class SimulationContract extends DeviceContract {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})
    @Sampled(oneIn = 3)
    void randomScenesMatchTheReferenceInEveryLayoutAndHoweverStepsAreGrouped(int seed) {
        Scene scene = RandomScenes.of(seed);
        var outcomes = new HashSet<List<Long>>();
        int run = 0;
        for (Layout layout : Layout.values()) {
            int stride = List.of(42, 1, 7).get((seed + run++) % 3);
            var how = options().withLayout(layout).withThreads(run).withVerification(run == 1);
            try (var simulation = Simulation.of(scene, how)) {
                for (int step = 0; step < 42; step += stride) {
                    simulation.advance(stride);
                }
                assertThat(simulation.alive()).isGreaterThan(100);
                outcomes.add(List.of(simulation.digest(), simulation.alive(), simulation.dropped()));
            }
        }
        assertThat(outcomes).hasSize(1);
    }

    @Test
    void freeFallFollowsItsClosedForm() {
        Particle end = run(
                        Scene.builder().dt(0.01).add(Force.Gravity.EARTH),
                        100,
                        new Particle(0, Vec3.of(1, 50, 3), Vec3.of(2, 4, -1)))
                .getFirst();
        // After n steps of v += g·dt, x += v·dt, the fall is g·dt²·n(n + 1)/2.
        assertThat((double) end.position().y()).isCloseTo(50 + 4 - 9.81 * 1e-4 * 5050, within(1e-3));
        assertThat((double) end.velocity().y()).isCloseTo(4 - 9.81, within(1e-4));
        assertThat(end.position().x()).isCloseTo(3, within(1e-4f));
        assertThat(end.position().z()).isCloseTo(2, within(1e-4f));
    }

    @Test
    void aBounceReachesTheHeightTimesTheSquareOfTheRestitution() {
        for (Collider floor : List.of(
                new Collider.Plane(Vec3.ZERO, UP, 0.8f, 0),
                new Collider.Sphere(Vec3.of(0, -2, 0), 2, false, 0.8f, 0),
                new Collider.Sphere(Vec3.of(0, 9, 0), 9, true, 0.8f, 0),
                new Collider.Box(Vec3.of(-1, -1, -1), Vec3.of(1, 0, 1), false, 0.8f, 0),
                new Collider.Box(Vec3.of(-1, 0, -1), Vec3.of(1, 9, 1), true, 0.8f, 0))) {
            // The fall of 5 takes a second, and the rise 0.8.
            Scene.Builder scene =
                    Scene.builder().dt(0.001).gravity(Vec3.of(0, -10, 0)).add(floor);
            Particle top = run(scene, 1800, new Particle(0, Vec3.of(0, 5, 0), Vec3.ZERO))
                    .getFirst();
            assertThat(top.position().y()).as("%s", floor).isCloseTo(5 * 0.64f, within(0.02f));
        }
    }

    @Test
    void aSlidingParticleStopsWhereCoulombsLawSays() {
        Scene.Builder scene =
                Scene.builder().dt(0.001).gravity(Vec3.of(0, -10, 0)).add(new Collider.Plane(Vec3.ZERO, UP, 0, 0.5f));
        Particle end =
                run(scene, 1500, new Particle(0, Vec3.ZERO, Vec3.of(5, 0, 0))).getFirst();
        assertThat(end.position().x()).isCloseTo(25 / (2 * 0.5f * 10), within(0.01f));
        assertThat(end.velocity().length()).isZero();
    }

    @Test
    void dragWindAndCoolingReachTheirClosedForms() {
        Particle start = new Particle(0, Vec3.ZERO, Vec3.ZERO)
                .withAttribute(Particle.MASS, 2)
                .withAttribute(Particle.TEMPERATURE, 100);
        Scene.Builder falling = Scene.builder().gravity(Vec3.of(0, -10, 0)).add(new Force.Drag(1, 1));
        // At a speed of 4, the drag (1 + 4)·4 carries the weight of 20.
        assertThat(run(falling, 1000, start).getFirst().velocity().y()).isCloseTo(-4, within(1e-3f));
        Scene.Builder blown = Scene.builder()
                .dt(0.001)
                .add(new Force.Wind(Vec3.of(3, 0, 0), 2))
                .add(new Force.Cooling(20, 2));
        Particle end = run(blown, 1000, start).getFirst();
        assertThat((double) end.velocity().x()).isCloseTo(3 * (1 - Math.exp(-1)), within(2e-3));
        assertThat((double) end.temperature()).isCloseTo(20 + 80 * Math.exp(-2), within(2e-3));
    }

    @Test
    void anOrbitClosesAfterKeplersPeriodAndAVortexTurnsAnticlockwise() {
        Scene.Builder star = Scene.builder().dt(2 * Math.PI / 2000).add(new Force.Attractor(Vec3.ZERO, 8, 0));
        Vec3 back = run(star, 2000, new Particle(0, Vec3.of(2, 0, 0), Vec3.of(0, 2, 0)))
                .getFirst()
                .position();
        assertThat(Math.hypot(back.x() - 2, back.y())).isLessThan(1e-3);
        Scene.Builder whirl = Scene.builder().dt(1).add(new Force.Vortex(Vec3.ZERO, Vec3.of(0, 0, 5), 10, 1));
        assertThat(run(whirl, 1, new Particle(0, Vec3.of(2, 0, 7), Vec3.ZERO))
                        .getFirst()
                        .velocity()
                        .y())
                .isEqualTo(4);
    }

    @Test
    void brownianKicksAddTheStatedVariance() {
        Scene.Builder scene = Scene.builder()
                .add(Emitter.of(new Shape.Point()).withBurst(10_000))
                .add(new Force.Brownian(3));
        List<Particle> end = run(scene, 25);
        assertThat(mean(end, p -> Math.pow(p.velocity().x(), 2))).isCloseTo(9 * 0.25, withinPercentage(6));
        assertThat(mean(end, p -> p.velocity().x() * p.velocity().z())).isCloseTo(0, within(0.1));
    }

    @Test
    void twoIdenticalEmittersAreUncorrelated() {
        Emitter emitter =
                Emitter.of(new Shape.Point()).withSpread(Vec3.of(1, 1, 1)).withBurst(10_000);
        List<Particle> all = run(Scene.builder().add(emitter).add(emitter), 1);
        double covariance = IntStream.range(0, 10_000)
                .mapToDouble(i -> all.get(i).velocity().x()
                        * all.get(10_000 + i).velocity().x())
                .average()
                .orElseThrow();
        // Each has a variance of a third, and a correlation has a standard error of 0.01.
        assertThat(mean(all, p -> Math.pow(p.velocity().x(), 2))).isCloseTo(1 / 3.0, withinPercentage(3));
        assertThat(3 * covariance).isCloseTo(0, within(0.04));
    }

    @Test
    void shapesAreFilledEvenly() {
        Function<Shape, List<Particle>> born = shape -> run(
                Scene.builder()
                        .dt(1e-9)
                        .add(Emitter.of(shape).withSpeed(Range.of(2)).withBurst(8000)),
                1);
        List<Particle> ball = born.apply(new Shape.Sphere(2));
        assertThat(mean(ball, p -> p.position().length() < 1 ? 1 : 0)).isCloseTo(0.125, within(0.015));
        assertThat(mean(ball, p -> Math.pow(p.velocity().z(), 2))).isCloseTo(4 / 3.0, within(0.06));
        assertThat(ball)
                .allMatch(p ->
                        p.position().length() <= 2.0001 && Math.abs(p.velocity().length() - 2) < 1e-5);
        List<Particle> cone = born.apply(new Shape.Cone(Vec3.of(3, 0, 0), 60));
        assertThat(cone).allMatch(p -> p.velocity().x() > 0.9999);
        assertThat(mean(cone, p -> p.velocity().x())).isCloseTo(1.5, within(0.015));
        assertThat(mean(cone, p -> p.velocity().y())).isCloseTo(0, within(0.04));
        assertThat(mean(
                        born.apply(new Shape.Box(Vec3.of(6, 1, 1))),
                        p -> Math.pow(p.position().x(), 2)))
                .isCloseTo(3, within(0.12));
        assertThat(born.apply(new Shape.Lattice(Vec3.of(20, 20, 20))).stream()
                        .map(p -> List.of(
                                Math.floor(p.position().x()),
                                Math.floor(p.position().y()),
                                Math.floor(p.position().z())))
                        .distinct())
                .hasSize(8000);
    }

    @Test
    void particlesDieAtTheirLifetimeAndTheRestKeepTheirIds() {
        Emitter emitter = Emitter.of(new Shape.Point()).withRate(8000).withAttribute(Particle.LIFETIME, Range.of(1));
        // 1,000 are born in each step of an eighth of a second, and die in their eighth step.
        assertThat(run(Scene.builder().dt(0.125).add(emitter), 20))
                .extracting(Particle::id)
                .isEqualTo(LongStream.range(13_000, 20_000).boxed().toList());
    }

    @Test
    void birthsPastTheCapacityAreDroppedAndCounted() {
        Scene scene = Scene.builder()
                .dt(0.125)
                .capacity(2500)
                .add(Emitter.of(new Shape.Point()).withRate(8000))
                .build();
        try (var simulation = Simulation.of(scene, options())) {
            simulation.advance(10);
            assertThat(simulation.alive()).isEqualTo(2500);
            assertThat(simulation.dropped()).isEqualTo(7500);
        }
    }

    @Test
    void twoBallsPartWithTheirRestitution() {
        List<Particle> end = run(
                Scene.builder().dt(0.001).collisions(new Collisions(0.5f, 0.7f, 60)),
                300,
                new Particle(0, Vec3.of(-0.6, 0, 0), Vec3.of(2, 0, 0)).withAttribute(Particle.MASS, 3),
                new Particle(1, Vec3.of(0.6, 0, 0), Vec3.ZERO));
        // Their centre of mass moves at 1.5, and they part at 1.4.
        assertThat(end.get(0).velocity().x()).isCloseTo(1.5f - 1.4f / 4, within(0.01f));
        assertThat(end.get(1).velocity().x()).isCloseTo(1.5f + 1.4f * 3 / 4, within(0.02f));
    }

    private static List<Particle> crowd(int count, double centre, double speed) {
        var random = new SplittableRandom(count);
        DoubleFunction<Vec3> near = at ->
                Vec3.of(at + random.nextDouble(-2, 2), at + random.nextDouble(-2, 2), at + random.nextDouble(-2, 2));
        return IntStream.range(0, count)
                .mapToObj(id -> new Particle(id, near.apply(centre), speed == 0 ? Vec3.ZERO : near.apply(speed))
                        .withAttribute(Particle.MASS, speed == 0 ? 1 : random.nextDouble(0.5, 4)))
                .toList();
    }

    @Test
    void collisionsKeepMomentum() {
        List<Particle> start = crowd(1500, 0, 1);
        Scene.Builder scene = Scene.builder()
                .collisions(new Collisions(0.15f, 0.5f))
                .periodic(new PeriodicBox(Vec3.of(-2, -2, -2), Vec3.of(2, 2, 2)));
        List<Particle> end = run(scene, 40, start);
        for (ToDoubleFunction<Vec3> axis : List.<ToDoubleFunction<Vec3>>of(Vec3::x, Vec3::y, Vec3::z)) {
            ToDoubleFunction<Particle> momentum = p -> p.mass() * axis.applyAsDouble(p.velocity());
            assertThat(mean(end, momentum)).isCloseTo(mean(start, momentum), within(1e-5));
        }
        assertThat(mean(end, p -> p.velocity().equals(start.get((int) p.id()).velocity()) ? 0 : 1))
                .isGreaterThan(0.9);
    }

    @ParameterizedTest
    @CsvSource({"0, false, 0.2", "0, true, 0.2", "-5000, false, 0.2", "100, true, 0.6"})
    void theGridFindsTheNeighboursThatBruteForceFinds(double centre, boolean periodic, float radius) {
        List<Particle> start = crowd(600, centre, 0);
        Scene.Builder scene = Scene.builder().dt(1).collisions(new Collisions(radius, 1, 120));
        if (periodic) {
            scene.periodic(new PeriodicBox(
                    Vec3.of(centre - 2, centre - 2, centre - 2), Vec3.of(centre + 2, centre + 2, centre + 2)));
        }
        List<Particle> end = run(scene, 1, start);
        // From rest, each neighbour adds half the overlap times the stiffness of a 120-step half period. Such soft
        // balls stay too slow for impacts.
        double stiffness = 2 - 2 * Math.cos(Math.PI / 120);
        for (Particle self : start) {
            double[] expected = new double[3];
            for (Particle other : start) {
                Vec a = Vec.of(self.position());
                Vec b = Vec.of(other.position());
                double[] d = {a.x() - b.x(), a.y() - b.y(), a.z() - b.z()};
                Arrays.setAll(d, i -> periodic ? Math.IEEEremainder(d[i], 4) : d[i]);
                double distance = Math.sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
                if (distance > 0 && distance < 2 * radius) {
                    Arrays.setAll(
                            expected, i -> expected[i] + stiffness * (2 * radius - distance) / 2 * d[i] / distance);
                }
            }
            Vec3 found = end.get((int) self.id()).velocity();
            assertThat(new double[] {found.x(), found.y(), found.z()}).containsExactly(expected, within(2e-9));
        }
    }

    @Test
    void periodicBoundsBringBackWhatLeaves() {
        Scene.Builder scene = Scene.builder().dt(1).periodic(new PeriodicBox(Vec3.of(-1, 0, 0), Vec3.of(1, 1, 1)));
        assertThat(run(scene, 1, new Particle(0, Vec3.ZERO, Vec3.of(7.5, -0.25, -1e-20)))
                        .getFirst()
                        .position())
                .isEqualTo(Vec3.of(-0.5, 0.75, 0));
    }

    @Test
    void aBlowUpNamesItsFirstStepAndParticleAndTheDeadCauseNone() {
        var particles = new ArrayList<>(crowd(3000, 0, 1));
        particles.set(5, new Particle(5, Vec3.ZERO, Vec3.of(1e38, 0, 0)).withAttribute(Particle.LIFETIME, 2));
        particles.set(9, new Particle(9, Vec3.ZERO, Vec3.of(1e37, 0, 0)));
        particles.set(2500, new Particle(2500, Vec3.ZERO, Vec3.of(0, 0, -5e37)));
        particles.set(2900, new Particle(2900, Vec3.ZERO, Vec3.of(0, 5e37, 0)));
        // The largest float is 3.4e38, which 5e37 a step passes in step 7.
        assertThatThrownBy(() -> run(Scene.builder().dt(1), 50, particles))
                .isInstanceOfSatisfying(BlowUpException.class, blowUp -> {
                    assertThat(blowUp.step()).isEqualTo(7);
                    assertThat(blowUp.particle()).isEqualTo(2500);
                })
                .hasMessageContaining("step 7: particle 2500 ");
    }

    @Test
    void aHeapOfBallsInOnePlaceEndsTheRun() {
        Scene.Builder scene = Scene.builder()
                .collisions(new Collisions(1, 1))
                .add(Emitter.of(new Shape.Point()).withBurst(130));
        assertThatThrownBy(() -> run(scene, 5)).hasMessageContaining("step 2: particle 0 touches more than 128");
    }

    @Test
    void recordsAreReadAndWrittenById() {
        Particle far = new Particle(1L << 40, UP, Vec3.ZERO).withAttribute("charge", 2);
        try (var start = Snapshot.of(List.of(far, new Particle(3, UP, UP)));
                var simulation = Simulation.of(
                        Scene.builder().dt(1).build(), start, options().withLayout(Layout.FLOAT4))) {
            simulation.set(new Particle(far.id(), Vec3.ZERO, Vec3.of(1, 2, 3)));
            simulation.advance(2);
            assertThat(simulation.particle(far.id()))
                    .contains(new Particle(far.id(), Vec3.of(2, 4, 6), Vec3.of(1, 2, 3)).withAttribute("charge", 2));
            assertThat(simulation.particle(4)).isEmpty();
            assertThatThrownBy(() -> simulation.set(far.withAttribute("spin", 1)))
                    .hasMessageContaining("no attribute spin");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 9, 15})
    void aCheckpointResumesToTheSameBitsOnTheCpu(int seed, @TempDir Path folder) throws IOException {
        Path file = folder.resolve(seed == 0 ? "run.ckpt.gz" : "run.ckpt");
        try (var whole = Simulation.of(RandomScenes.of(seed), options().withVerification(false))) {
            whole.advance(20);
            try (var half = whole.snapshot()) {
                half.write(file);
            }
            whole.advance(20);
            try (var resumed = Simulation.resume(
                    file, SimulationOptions.DEFAULT.withDevice(Device.CPU).withLayout(Layout.AOS))) {
                resumed.advance(20);
                assertThat(List.of(resumed.steps(), resumed.dropped(), resumed.digest()))
                        .isEqualTo(List.of(40L, whole.dropped(), whole.digest()));
            }
        }
    }
}

package dev.lockstep.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lockstep.particles.state.Vec;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks rounding, drag and the times of births against closed forms. */
abstract class PrecisionContract extends DeviceContract {
    private static Particle resting(int id, double mass) {
        return new Particle(id, Vec3.ZERO, Vec3.ZERO).withAttribute(Particle.MASS, mass);
    }

    @Test
    void slowMotionFarFromTheOriginIsKept() {
        List<Double> starts = List.of(1000.0, 5000.0, -6.4e6);
        List<Particle> end = run(
                Scene.builder().dt(0.001),
                100_000,
                many(3, id -> new Particle(id, Vec3.of(starts.get(id), 0, 0), Vec3.of(0.1, 0, 0))));
        for (Particle particle : end) {
            assertThat(particle.position().preciseX() - starts.get((int) particle.id()))
                    .isCloseTo(10, within(1e-4));
        }
    }

    @Test
    void aTinyAccelerationOfALargeVelocityAndSlowCoolingAddUp() {
        Scene.Builder scene =
                Scene.builder().dt(0.001).gravity(Vec3.of(1e-3, 0, 0)).add(new Force.Cooling(0, 1e-6f));
        Particle end = run(
                        scene,
                        20_000,
                        new Particle(0, Vec3.ZERO, Vec3.of(3e4, 0, 0)).withAttribute(Particle.TEMPERATURE, 5000))
                .getFirst();
        assertThat(end.velocity().preciseX()).isCloseTo(3e4 + 0.02, within(1e-6));
        assertThat(end.preciseAttributes().get(Particle.TEMPERATURE)).isCloseTo(5000 * Math.exp(-2e-5), within(1e-6));
    }

    @Test
    void aSceneFarFromTheOriginDoesWhatItDoesAtTheOrigin() {
        double far = 7e6 + 0.123;
        List<Particle> near = run(shifted(0), 60);
        List<Particle> away = run(shifted(far), 60);
        assertThat(away).hasSize(64);
        for (int i = 0; i < away.size(); i++) {
            Vec offset = Vec.of(away.get(i).position())
                    .shifted(-far)
                    .minus(Vec.of(near.get(i).position()));
            assertThat(offset.length()).isLessThan(1e-4);
        }
    }

    private static Scene.Builder shifted(double by) {
        Function<Vec3, Vec3> at = point -> Vec.of(point).shifted(by).checked();
        return Scene.builder()
                .add(Emitter.of(new Shape.Lattice(Vec3.of(1, 1, 1)))
                        .withPosition(at.apply(UP))
                        .withSpeed(Range.of(1))
                        .withBurst(64))
                .add(Force.Gravity.EARTH)
                .add(new Force.Attractor(at.apply(Vec3.of(0.3, 0, 0)), 1, 0.5f))
                .add(new Force.Vortex(at.apply(Vec3.ZERO), UP, 1, 1))
                .add(new Collider.Plane(at.apply(Vec3.ZERO), UP, 0.5f, 0.1f))
                .add(new Collider.Sphere(at.apply(Vec3.ZERO), 0.3, false, 0.5f, 0))
                .periodic(new PeriodicBox(at.apply(Vec3.of(-0.7, -1, -0.7)), at.apply(Vec3.of(0.7, 3, 0.7))))
                .collisions(new Collisions(0.05f, 0.5f));
    }

    @ParameterizedTest
    @CsvSource({"0.001, 40000, 39999.9, 100", "0.1, 1, 0, 10", "0.3, 0.9, 0, 3", "0.01, 0.075, 0, 8"})
    void aParticleDiesInTheStepThatReachesItsLifetime(double dt, double lifetime, double age, int steps) {
        Particle start =
                resting(0, 1).withAttribute(Particle.LIFETIME, lifetime).withAttribute(Particle.AGE, age);
        List<List<Particle>> states = history(Scene.builder().dt(dt), steps, 1, List.of(start));
        assertThat(states.get(steps - 2)).hasSize(1);
        assertThat(states.get(steps - 1)).isEmpty();
    }

    @Test
    void anAgeDoesNotDrift() {
        Particle end = run(Scene.builder().dt(0.001), 200_000, resting(0, 1).withAttribute(Particle.AGE, 0))
                .getFirst();
        assertThat(end.preciseAttributes()).containsEntry(Particle.AGE, 200.0);
    }

    @Test
    void linearDragAndWindFollowTheirExponentialForAnyMass() {
        Scene.Builder scene = Scene.builder()
                .add(Force.Gravity.EARTH)
                .add(new Force.Drag(1, 0))
                .add(new Force.Wind(Vec3.of(3, 0, 0), 0.5f))
                .add(new Force.Wind(Vec3.of(-1, 0, 0), 0.5f));
        for (Particle end : run(scene, 3, many(40, id -> resting(id, Math.pow(0.4, id - 3))))) {
            double relaxation = end.preciseAttributes().get(Particle.MASS) / 2;
            double settled = -Math.expm1(-0.03 / relaxation);
            assertThat(end.velocity().preciseY()).isCloseTo(-9.81 * relaxation * settled, withinPercentage(1e-3));
            assertThat(end.velocity().preciseX()).isCloseTo(0.5 * settled, withinPercentage(1e-3));
            assertThat(end.position().preciseX())
                    .isCloseTo(0.5 * (0.03 - relaxation * settled), withinPercentage(1e-3));
        }
    }

    @Test
    void quadraticDragFollowsItsTanhForAnyMass() {
        Scene.Builder scene = Scene.builder().add(Force.Gravity.EARTH).add(new Force.Drag(0, 2));
        for (Particle end : run(scene, 3, many(40, id -> resting(id, Math.pow(0.4, id))))) {
            double terminal = Math.sqrt(9.81 * end.preciseAttributes().get(Particle.MASS) / 2);
            assertThat(end.velocity().preciseY())
                    .isCloseTo(-terminal * Math.tanh(9.81 * 0.03 / terminal), withinPercentage(1e-3));
            double scaled = 9.81 * 0.03 / terminal;
            double logCosh = scaled + Math.log1p(Math.expm1(-2 * scaled) / 2);
            assertThat(end.position().preciseY())
                    .isCloseTo(-terminal * terminal / 9.81 * logCosh, withinPercentage(0.1));
        }
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 0.5f})
    void aFastParticleGetsAsFarAsQuadraticDragLetsIt(float linear) {
        List<Particle> start = many(
                40,
                id -> new Particle(id, Vec3.ZERO, Vec3.of(1000, 0, 0))
                        .withAttribute(Particle.MASS, 1000 * Math.pow(0.5, id)));
        for (Particle end : run(Scene.builder().add(new Force.Drag(linear, 1)), 100, start)) {
            // The integral over a second of m·dv/dt = −linear·v − v².
            double mass = end.preciseAttributes().get(Particle.MASS);
            double time = linear == 0 ? 1 : -Math.expm1(-linear / mass) * mass / linear;
            assertThat(end.position().preciseX())
                    .isCloseTo(mass * Math.log1p(1000 * time / mass), withinPercentage(0.01));
        }
    }

    @Test
    void underAllKindsOfDragALightParticleSettlesWhereTheForcesBalance() {
        var random = new SplittableRandom(1);
        Scene.Builder scene = Scene.builder()
                .add(Force.Gravity.EARTH)
                .add(new Force.Drag(0.25f, 40))
                .add(new Force.Wind(Vec3.of(3, 0, 1), 0.5f));
        List<Particle> start = many(
                50,
                id -> new Particle(id, Vec3.ZERO, any(random, 100))
                        .withAttribute(Particle.MASS, Math.pow(0.6, id + 3)));
        for (Particle end : run(scene, 200, start)) {
            Vec v = Vec.of(end.velocity());
            Vec force = new Vec(1.5, -9.81 * end.mass(), 0.5).addScaled(-0.75 - 40 * v.length(), v);
            assertThat(force.length()).isLessThan(1e-6);
        }
    }

    @Test
    void weakDragLetsAnOrbitDecayAtItsTrueRate() {
        Scene.Builder scene =
                Scene.builder().add(new Force.Attractor(Vec3.ZERO, 1, 0)).add(new Force.Drag(1e-4f, 0));
        Particle end = run(scene, 20_000, new Particle(0, Vec3.of(1, 0, 0), UP)).getFirst();
        // A circular orbit's radius falls as exp(−2·rate·t), and its energy is −1 / (2·radius).
        double energy = Vec.of(end.velocity()).square() / 2 - 1 / end.position().length();
        assertThat(-0.5 / energy).isCloseTo(Math.exp(-0.04), within(1e-3));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.01, 1e-5})
    void aBrownianParticleUnderStrongDragHasItsTrueTemperatureAndDiffusion(double mass) {
        Scene.Builder scene = Scene.builder().add(new Force.Brownian(2)).add(new Force.Drag(1, 0));
        List<Particle> end = run(scene, 60, many(2000, id -> resting(id, mass)));
        // These are the Ornstein-Uhlenbeck variances summed over three axes. Here the relaxation time equals the mass.
        assertThat(mean(end, p -> Vec.of(p.velocity()).square())).isCloseTo(3 * 4 * mass / 2, withinPercentage(6));
        assertThat(mean(end, p -> Vec.of(p.position()).square()))
                .isCloseTo(3 * 4 * mass * mass * (0.6 - 1.5 * mass), withinPercentage(6));
    }

    @ParameterizedTest
    @CsvSource({
        "0, 1, 0.001, 0, Infinity, 1000",
        "0, 3, 0.015, 0, Infinity, 201",
        "0, 1, 0.07, 0.3, Infinity, 10",
        "0, 1, 0.001, 0.013, 0.017, 4",
        "1000, 0, 1, 0.003, 0.007, 4",
        "1000, 0, 1, 0.004, 0.996, 992"
    })
    void birthsInASecondDoNotDependOnWholeSteps(
            double rate, int burst, double every, double start, double stop, int births) {
        Emitter emitter = Emitter.of(new Shape.Point())
                .withRate(rate)
                .withBurst(burst)
                .withEvery(every)
                .withTimes(start, stop);
        assertThat(run(Scene.builder().add(emitter), 100)).hasSize(births);
    }

    @Test
    void aSceneWithNoCapacityGrowsAndDropsNoBirth() {
        Scene.Builder scene = Scene.builder()
                .dt(1)
                .add(Emitter.of(new Shape.Point()).withVelocity(UP).withRate(300_000));
        var how = options().withVerification(false);
        try (var growing = Simulation.of(scene.build(), how);
                var roomy = Simulation.of(scene.capacity(1_200_000).build(), how)) {
            growing.advance(4);
            roomy.advance(4);
            assertThat(List.of(growing.alive(), growing.dropped(), growing.digest()))
                    .containsExactly(1_200_000L, 0L, roomy.digest());
        }
    }
}

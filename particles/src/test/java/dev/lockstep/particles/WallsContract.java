package dev.lockstep.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.particles.state.Vec;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks particles among colliders against geometry and the conservation of energy. */
abstract class WallsContract extends DeviceContract {
    private static final Vec3 DOWN = Vec3.of(0, -10, 0);

    private static Collider box(double x, double y, double z, double toX, double toY, double toZ, float restitution) {
        return new Collider.Box(Vec3.of(x, y, z), Vec3.of(toX, toY, toZ), false, restitution, 0);
    }

    /** Returns the energy under {@link #DOWN}. A stored velocity is half a step behind its position. */
    private static double energy(Particle particle) {
        return Vec.of(particle.velocity()).addScaled(0.005, Vec.of(DOWN)).square() / 2
                + 10 * particle.position().preciseY();
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 0.5f, 1})
    void nothingLeavesACageOfThinPlatesAtAnySpeed(float restitution) {
        double thin = 1e-9;
        Scene.Builder scene = Scene.builder()
                .gravity(DOWN)
                .add(box(-2, -1 - thin, -2, 0, -1, 2, restitution))
                .add(box(0, -1 - thin, -2, 2, -1, 2, restitution))
                .add(box(-2, 1, -2, 2, 1 + thin, 2, restitution))
                .add(box(-1 - thin, -2, -2, -1, 2, 2, restitution))
                .add(box(1, -2, -2, 1 + thin, 2, 2, restitution))
                .add(box(-2, -2, -1 - thin, 2, 2, -1, restitution))
                .add(box(-2, -2, 1, 2, 2, 1 + thin, restitution))
                .add(new Collider.Sphere(Vec3.of(0.8, -0.9, 0.8), 0.4f, false, restitution, 0.2f));
        var random = new SplittableRandom(2);
        // The first falls on the joint of the floor, and the second flies into a corner.
        List<Particle> start = many(
                150,
                id -> new Particle(
                        id,
                        Vec3.ZERO,
                        id == 0 ? Vec3.ZERO : id == 1 ? Vec3.of(-50, -50, -50) : any(random, Math.pow(1.06, id))));
        for (List<Particle> state : history(scene, 6, 20, start)) {
            assertThat(state)
                    .allMatch(p -> Vec.of(p.position())
                            .clamped(new Vec(-1, -1, -1), new Vec(1, 1, 1))
                            .equals(Vec.of(p.position())));
        }
    }

    @Test
    void aFastParticleIsMirroredWhereItMeetsASmallSphere() {
        Scene.Builder scene = Scene.builder().add(new Collider.Sphere(Vec3.ZERO, 0.01, false, 1, 0));
        double side = 0.01 * Math.sqrt(0.5);
        Particle end = run(scene, 1, new Particle(0, Vec3.of(-4, side, 0), Vec3.of(1000, 0, 0)))
                .getFirst();
        assertThat(Vec.of(end.velocity()).minus(new Vec(0, 1000, 0)).length()).isLessThan(1e-6);
        assertThat(Vec.of(end.position()).minus(new Vec(-side, 6 + 2 * side, 0)).length())
                .isLessThan(1e-8);
    }

    @Test
    void aFastBallMeetsAPlateWithItsSurfaceAndItsEdgeIsRound() {
        Scene.Builder scene =
                Scene.builder().collisions(new Collisions(0.5f, 1)).add(box(-1, -0.001, -1, 0, 0, 1, 1));
        assertThat(run(scene, 1, new Particle(0, Vec3.of(-0.5, 3, 0), Vec3.of(0, -1000, 0)))
                        .getFirst()
                        .position()
                        .preciseY())
                .isCloseTo(0.5 + 7.5, within(1e-9));
        Vec3 glanced = run(scene, 1, new Particle(0, Vec3.of(0.5 * Math.sqrt(0.5), 3, 0), Vec3.of(0, -1000, 0)))
                .getFirst()
                .velocity();
        assertThat(Vec.of(glanced).minus(new Vec(1000, 0, 0)).length()).isLessThan(1e-6);
    }

    @ParameterizedTest
    @CsvSource({"0.1, 0.101, 300, 8.2, -300", "-0.5, 0.5, 300, 8, -300", "0.1, 0.101, 200000, 9, 200000"})
    void aPlateBeyondAPeriodicFaceIsMet(double from, double to, double speed, double x, double vx) {
        Scene.Builder scene = Scene.builder()
                .periodic(new PeriodicBox(Vec3.of(0, -1, -1), Vec3.of(10, 1, 1)))
                .add(box(from, -2, -2, to, 2, 2, 1));
        Particle end = run(scene, 1, new Particle(0, Vec3.of(9, 0, 0), Vec3.of(speed, 0, 0)))
                .getFirst();
        // The fastest particle goes there and back a hundred times, on a path that the plate shortens by 0.002 each
        // time.
        assertThat(end.position().preciseX()).isCloseTo(x + (speed > 300 ? 0.2 : 0), within(1e-6));
        assertThat(end.velocity().preciseX()).isEqualTo(vx);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aRestitutionOfOneKeepsTheEnergyOnEveryCollider(int vessel) {
        Scene.Builder scene = Scene.builder()
                .gravity(DOWN)
                .add(List.of(
                                new Collider.Plane(Vec3.of(0, -3, 0), UP, 1, 0),
                                new Collider.Sphere(Vec3.ZERO, 4, true, 1, 0),
                                new Collider.Box(Vec3.of(-3, -3, -3), Vec3.of(3, 3, 3), true, 1, 0))
                        .get(vessel))
                .add(new Collider.Plane(Vec3.of(2, -2, 0), Vec3.of(-1, 1, 0.3), 1, 0))
                .add(new Collider.Sphere(Vec3.of(0, -2, 1), 0.7f, false, 1, 0))
                .add(box(-2, -2, -2, 0, -1.5, 0, 1));
        var random = new SplittableRandom(vessel);
        List<Particle> start = many(20, id -> new Particle(id, any(random, 1), any(random, 5)));
        for (Particle end : run(scene, 3000, start)) {
            assertThat(energy(end)).isCloseTo(energy(start.get((int) end.id())), within(0.02));
        }
    }

    @Test
    void anElasticBounceStillReachesItsHeightAfterAHundredMore() {
        Scene.Builder scene = Scene.builder().add(Force.Gravity.EARTH).add(new Collider.Plane(Vec3.ZERO, UP, 1, 0));
        Particle late = run(scene, 20_000, new Particle(0, Vec3.of(0, 5, 0), Vec3.of(3, 0, 0)))
                .getFirst();
        assertThat(path(scene, 210, 1, late).stream()
                        .mapToDouble(p -> p.position().y())
                        .max()
                        .orElseThrow())
                .isCloseTo(5, within(0.001));
    }

    @ParameterizedTest
    @CsvSource({"0.3, 0", "0.8, 0", "0.8, 1e-7"})
    void aBounceKeepsTheSquareOfItsRestitutionAndEndsAtRest(float restitution, float drag) {
        Scene.Builder scene =
                Scene.builder().gravity(DOWN).add(new Force.Drag(drag, 0)).add(box(-1, -1, -1, 1, 0.1, 1, restitution));
        List<Particle> path = path(scene, 190, 1, new Particle(0, Vec3.of(0, 5.33, 0), Vec3.ZERO));
        assertThat(path.subList(105, 190).stream()
                        .mapToDouble(p -> p.position().y() - 0.1)
                        .max()
                        .orElseThrow())
                .isCloseTo(5.23 * restitution * restitution, within(0.002));
        Particle end = run(scene, 1500, path.getLast()).getFirst();
        assertThat(end.position().preciseY()).isEqualTo(0.1);
        assertThat(end.velocity().length()).isZero();
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 0.5f})
    void aParticleSlidesInASphereWithoutLosingEnergy(float restitution) {
        Scene.Builder scene =
                Scene.builder().gravity(DOWN).add(new Collider.Sphere(Vec3.ZERO, 5, true, restitution, 0));
        List<Particle> path = path(scene, 200, 10, new Particle(0, Vec3.of(4, -3, 0), Vec3.ZERO));
        assertThat(path.subList(150, 200).stream()
                        .mapToDouble(p -> p.position().y())
                        .max()
                        .orElseThrow())
                .isCloseTo(-3, within(0.02));
    }

    @Test
    void aParticleSlidesAlongAGrooveAndOverTheJointOfTwoBoxes() {
        Scene.Builder groove = Scene.builder()
                .gravity(Vec3.of(0, -10, 2))
                .add(new Collider.Plane(Vec3.ZERO, Vec3.of(5, 1, 0), 0, 0))
                .add(new Collider.Plane(Vec3.ZERO, Vec3.of(-5, 1, 0), 0, 0));
        assertThat(run(groove, 100, new Particle(0, Vec3.ZERO, Vec3.ZERO))
                        .getFirst()
                        .position()
                        .preciseZ())
                .isCloseTo(2 * 1e-4 * 5050, within(1e-6));
        Scene.Builder tiles =
                Scene.builder().gravity(DOWN).add(box(0, -1, -1, 9, 0, 1, 0.5f)).add(box(-9, -1, -1, 0, 0, 1, 0.5f));
        Particle end = run(tiles, 100, new Particle(0, Vec3.of(-1, 0, 0), Vec3.of(4, 0, 0)))
                .getFirst();
        assertThat(Vec.of(end.position()).minus(new Vec(3, 0, 0)).length()).isLessThan(1e-9);
    }
}

package dev.lockstep.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lockstep.particles.state.Vec;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks fast balls and coincident balls against the laws of impact. */
abstract class CollisionsContract extends DeviceContract {
    private static Scene.Builder balls(float restitution) {
        return Scene.builder().collisions(new Collisions(0.05f, restitution));
    }

    private static double minDistance(List<Particle> balls) {
        return balls.stream()
                .flatMapToDouble(ball -> balls.subList(0, (int) ball.id()).stream()
                        .mapToDouble(other -> Vec.of(other.position())
                                .minus(Vec.of(ball.position()))
                                .length()))
                .min()
                .orElseThrow();
    }

    private static double energy(List<Particle> balls) {
        // The remaining energy is in the contact springs, which act on the reduced mass and have a half period of 12
        // steps.
        double stiffness = (2 - 2 * Math.cos(Math.PI / 12)) / 1e-4;
        double sum = 0;
        for (Particle ball : balls) {
            sum += ball.mass() * Vec.of(ball.velocity()).square() / 2;
            for (Particle other : balls.subList(0, (int) ball.id())) {
                double overlap = Math.max(
                        0,
                        0.1
                                - Vec.of(ball.position())
                                        .minus(Vec.of(other.position()))
                                        .length());
                sum += stiffness / (1 / ball.mass() + 1 / other.mass()) * overlap * overlap / 2;
            }
        }
        return sum;
    }

    @ParameterizedTest
    @ValueSource(floats = {0.1f, 0.6f, 1})
    void twoBallsPartWithTheirRestitutionAtAnySpeed(float restitution) {
        for (double speed : new double[] {0.3, 1.2, 1.4, 7, 130, 2000}) {
            List<Particle> end = run(
                    balls(restitution),
                    (int) (30 + 40 / speed),
                    new Particle(0, Vec3.of(-0.437, 0, 0), Vec3.of(speed, 0, 0)).withAttribute(Particle.MASS, 3),
                    new Particle(1, Vec3.ZERO, Vec3.ZERO));
            assertThat(end.get(0).velocity().preciseX() / speed)
                    .as("at %s", speed)
                    .isCloseTo((3 - restitution) / 4.0, within(1e-6));
            assertThat(end.get(1).velocity().preciseX() / speed).isCloseTo(3 * (1 + restitution) / 4.0, within(1e-6));
        }
    }

    @Test
    void aGlancingImpactSendsEqualBallsOffAtRightAngles() {
        List<Particle> end = run(
                balls(1),
                2,
                new Particle(0, Vec3.of(-3, 0.1 * Math.sqrt(0.5), 0), Vec3.of(400, 0, 0)),
                new Particle(1, Vec3.ZERO, Vec3.ZERO));
        assertThat(Vec.of(end.get(0).velocity()).minus(new Vec(200, 200, 0)).length())
                .isLessThan(1e-6);
        assertThat(Vec.of(end.get(1).velocity()).minus(new Vec(200, -200, 0)).length())
                .isLessThan(1e-6);
    }

    @Test
    void newbornBallsMeetInTheirFirstStepAcrossAPeriodicFace() {
        Emitter gun = Emitter.of(new Shape.Point()).withBurst(1).withAttribute(Particle.LIFETIME, Range.of(1));
        Scene.Builder scene = balls(1).periodic(new PeriodicBox(Vec3.of(-5, -5, -5), Vec3.of(5, 5, 5)))
                .add(gun.withPosition(Vec3.of(4, 0, 0)).withVelocity(Vec3.of(300, 0, 0)))
                .add(gun.withPosition(Vec3.of(-4, 0, 0)).withVelocity(Vec3.of(-300, 0, 0)));
        assertThat(run(scene, 1)).extracting(p -> p.velocity().x()).containsExactly(-300f, 300f);
    }

    @Test
    void anImpactRunsThroughARowOfBalls() {
        List<Particle> row = many(
                6,
                id -> new Particle(id, Vec3.of(id == 0 ? -1 : 0.100001 * id, 0, 0), Vec3.of(id == 0 ? 50 : 0, 0, 0)));
        List<Particle> end = run(balls(1), 10, row);
        assertThat(end.getLast().velocity().preciseX()).isCloseTo(50, within(1e-9));
        assertThat(end.subList(0, 5)).allMatch(p -> p.velocity().length() < 1e-9);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.3, 3, 30})
    void anElasticGasInABoxKeepsItsEnergy(double speed) {
        var random = new SplittableRandom(5);
        List<Particle> start = many(
                125,
                id -> new Particle(id, Vec3.of(id % 5 * 0.2, id / 5 % 5 * 0.2, id / 25 % 5 * 0.2), any(random, speed))
                        .withAttribute(Particle.MASS, 1 + id % 3));
        Scene.Builder scene =
                balls(1).add(new Collider.Box(Vec3.of(-0.1, -0.1, -0.1), Vec3.of(0.9, 0.9, 0.9), true, 1, 0));
        List<Particle> end = run(scene, (int) (300 / speed), start);
        assertThat(energy(end)).isCloseTo(energy(start), withinPercentage(2));
        assertThat(mean(
                        end,
                        p -> Math.abs(p.velocity().length()
                                - start.get((int) p.id()).velocity().length())))
                .isGreaterThan(0.1 * speed);
    }

    /** Each ball bounces about a hundred times, at the speeds for which a stepped spring is least accurate. */
    @ParameterizedTest
    @ValueSource(doubles = {0, 10})
    void aDenseElasticGasKeepsItsEnergyOverThousandsOfBounces(double gravity) {
        var random = new SplittableRandom(6);
        List<Particle> start = many(
                48,
                id -> new Particle(
                        id, Vec3.of(id % 4 * 0.15, id / 4 % 4 * 0.15, id / 16 % 3 * 0.15), any(random, 1.5)));
        Scene.Builder scene = balls(1).add(new Force.Gravity(Vec3.of(0, -gravity, 0)))
                .add(new Collider.Box(Vec3.of(-0.075, -0.075, -0.075), Vec3.of(0.525, 0.525, 0.525), true, 1, 0));
        // A stored velocity is half a step behind its position.
        ToDoubleFunction<Particle> energy = ball ->
                Vec.of(ball.velocity()).minus(new Vec(0, gravity * 0.005, 0)).square() / 2
                        + gravity * (ball.position().preciseY() + 0.025);
        assertThat(mean(run(scene, 2000, start), energy)).isCloseTo(mean(start, energy), withinPercentage(0.1));
    }

    @Test
    void elasticBallsAtOnePointPartToo() {
        assertThat(minDistance(run(balls(1), 150, many(3, id -> new Particle(id, UP, Vec3.ZERO)))))
                .isGreaterThan(0.0999);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 30})
    void ballsAtOnePointPartAndKeepTheirMomentum(int count) {
        List<Particle> end = run(balls(0.5f), 150, many(count, id -> new Particle(id, UP, Vec3.ZERO)));
        assertThat(mean(end, p -> p.position().preciseY())).isCloseTo(1, within(1e-9));
        assertThat(minDistance(end)).isGreaterThan(0.0999);
    }

    @ParameterizedTest
    @CsvSource({"1, 8, 1, 0.1, 800", "3, 6, 3, 0.11, 200"})
    void aPileBearsItsOwnWeightAtTheDefaultStep(int across, int layers, int deep, double spacing, int steps) {
        int count = across * layers * deep;
        Scene.Builder scene = balls(0.5f)
                .add(Force.Gravity.EARTH)
                .add(new Collider.Box(Vec3.ZERO, Vec3.of(spacing * across, 9, spacing * deep), true, 0.5f, 0))
                .add(Emitter.of(new Shape.Lattice(Vec3.of(spacing * across, spacing * layers, spacing * deep)))
                        .withPosition(Vec3.of(spacing * across / 2, 0.6, spacing * deep / 2))
                        .withSpread(Vec3.of(0.1, 0, 0.1))
                        .withBurst(count));
        List<Particle> end = run(scene, steps);
        assertThat(mean(end, ball -> ball.velocity().length())).isLessThan(0.05);
        assertThat(minDistance(end)).isGreaterThan(0.085);
    }

    @Test
    void aBallThatIsTooFastToFollowEndsTheRun() {
        assertThatThrownBy(() -> run(
                        balls(1), 1, new Particle(4, Vec3.ZERO, Vec3.ZERO), new Particle(7, UP, Vec3.of(1e9, 0, 0))))
                .isInstanceOf(BlowUpException.class)
                .hasMessageContaining("step 1: particle 7 moves more than 16384 of its radii");
    }
}

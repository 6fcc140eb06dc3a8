package dev.lockstep.particles;

import java.util.List;
import java.util.SplittableRandom;

/** Generates seeded scenes that mix every kind of emitter, force and collider, and that stay finite. */
public final class RandomScenes {
    private final SplittableRandom random;

    private RandomScenes(long seed) {
        random = new SplittableRandom(seed);
    }

    /** The seed's low bits choose deaths, collisions, periodic bounds and a tight capacity, so 16 seeds cover all. */
    public static Scene of(int seed) {
        return new RandomScenes(seed).scene((seed & 1) != 0, (seed & 2) != 0, (seed & 4) != 0, (seed & 8) != 0);
    }

    private Scene scene(boolean mortal, boolean colliding, boolean periodic, boolean tight) {
        Scene.Builder scene = Scene.builder().dt(0.01);
        for (Shape shape : List.of(
                new Shape.Point(),
                new Shape.Box(Vec3.of(4, 3, 5)),
                new Shape.Sphere(2),
                new Shape.Cone(vector(1), real(90)),
                new Shape.Lattice(Vec3.of(3, 4, 2)))) {
            scene.add(emitter(shape, mortal));
        }
        for (Force force : List.of(
                new Force.Gravity(random.nextBoolean() ? vector(9) : Vec3.of(0, -9, 0)),
                new Force.Drag(real(1), random.nextBoolean() ? 0 : real(0.1)),
                new Force.Wind(vector(3), real(1)),
                new Force.Attractor(vector(2), real(9), 0.5f),
                new Force.Vortex(vector(2), vector(1), real(9), 0.5f),
                new Force.Brownian(real(2)),
                new Force.Cooling(real(9), real(2)))) {
            if (random.nextInt(3) > 0) {
                scene.add(force);
            }
        }
        for (Collider collider : List.of(
                new Collider.Plane(Vec3.of(0, -2, 0), Vec3.of(real(0.3), 1, 0), real(1), real(1)),
                new Collider.Sphere(vector(2), 1, false, real(1), real(1)),
                new Collider.Sphere(Vec3.ZERO, 4, true, real(1), real(1)),
                new Collider.Box(Vec3.of(-1, -1, 0), Vec3.of(1, 0, 2), false, real(1), real(1)),
                new Collider.Box(Vec3.of(-3, -3, -3), Vec3.of(3, 4, 3), true, real(1), 0))) {
            if (random.nextInt(3) > 0) {
                scene.add(collider);
            }
        }
        for (int i = random.nextInt(7); i > 0; i--) {
            scene.attribute("own \"" + i + "\" <é>", real(5));
        }
        if (colliding) {
            scene.collisions(new Collisions(0.08f, 0.3f + real(0.7)));
        }
        if (periodic) {
            scene.periodic(new PeriodicBox(Vec3.of(-2, -2.5, -1.5), Vec3.of(2.25, 2, 2)));
        }
        return (tight ? scene.capacity(1500 + random.nextInt(100)) : scene).build();
    }

    private Emitter emitter(Shape shape, boolean mortal) {
        boolean spacious =
                shape instanceof Shape.Box || shape instanceof Shape.Sphere || shape instanceof Shape.Lattice;
        Emitter emitter = Emitter.of(shape)
                .withPosition(vector(1))
                .withScatter(Vec3.of(0.5, 0.5, 0))
                .withVelocity(vector(2))
                .withSpread(Vec3.of(real(1), 0, real(1)))
                .withSpeed(Range.of(1, 5))
                .withRate(shape instanceof Shape.Lattice ? 0 : real(700))
                .withBurst(random.nextInt(spacious ? 900 : 9))
                .withEvery(0.15 + real(0.2))
                .withTimes(real(0.1), 0.3 + real(0.3));
        if (random.nextInt(4) == 0) {
            emitter = emitter.withAttribute(Particle.MASS, Range.of(0.5, 2)).withAttribute("charge", Range.of(-1, 1));
        }
        return mortal ? emitter.withAttribute(Particle.LIFETIME, Range.of(0.005, 0.05 + real(0.6))) : emitter;
    }

    private float real(double most) {
        return (float) random.nextDouble(most);
    }

    private Vec3 vector(double most) {
        return Vec3.of(random.nextDouble(-most, most), random.nextDouble(-most, most), random.nextDouble(-most, most));
    }
}

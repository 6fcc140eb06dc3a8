package dev.lockstep.bench.particles;

import dev.lockstep.bench.measure.Stopwatch;
import dev.lockstep.runtime.host.HostMemory;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The baseline that the engines are compared with: an array of objects, allocated in order, with a loop over them for
 * each step.
 */
final class PlainParticles {
    private static final int BYTES_EACH = 72;

    static final class Ball {
        double x;
        double y;
        double z;
        double vx;
        double vy;
        double vz;
    }

    private final Ball[] balls;

    private PlainParticles(int count) {
        var random = new SplittableRandom(1);
        balls = new Ball[count];
        Arrays.setAll(balls, _ -> {
            var ball = new Ball();
            ball.vx = random.nextDouble();
            ball.vy = random.nextDouble();
            ball.vz = random.nextDouble();
            return ball;
        });
    }

    /** Returns the particle updates per second. */
    static double rate(int count) {
        HostMemory.requireHeap("the array of objects", (long) count * BYTES_EACH);
        var particles = new PlainParticles(count);
        return count / Stopwatch.onCpu(() -> particles.step(-9.81, 0.01));
    }

    private void step(double gravity, double dt) {
        for (Ball ball : balls) {
            ball.vy += gravity * dt;
            ball.x += ball.vx * dt;
            ball.y += ball.vy * dt;
            ball.z += ball.vz * dt;
        }
    }
}
